#pragma once

#include "runner/plan.hpp"

namespace gesso {

/// Looks for anything but `Step` reaching the game, and fails with the first step and field that it changed.
/// `plan` must have an end. `dt` is used if the step is variable. It waits up to 2 s, for slow clocks to move.
Result<std::string> checkDeterminism(const Plan& plan, double dt);

}  // namespace gesso
