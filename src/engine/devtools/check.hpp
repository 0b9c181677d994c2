#pragma once

#include "engine/runner/run_plan.hpp"

namespace gesso {

/// Looks for anything but `Step` reaching the game, and fails with the first step and field that it changed.
/// `plan` must have an end. `dt` is used if the step is variable. It waits up to 2 s, for slow clocks to move.
Result<std::string> checkDeterminism(const RunPlan& plan, double dt);

/// A check starts this program again, to play the same input there. In that process, this does so and never returns.
/// Call it once before each check, as a program may run several.
void answerIfSecondProcess(RunPlan plan);

}  // namespace gesso
