#pragma once

// What the two harnesses share.

#include "engine/runner/run_plan.hpp"

#include <gesso/engine/testing/harness.hpp>

namespace gesso {

RunPlan planForTest(detail::GameFactory makeGame, const RunOptions& options, const HarnessOptions& harnessOptions);
/// The key itself, or an action's first. It stops the program if there is none.
Key keyOf(Control control, const Input& bindings);
/// The same for a seat, or for -1.
Key keyOf(Control control, const Simulation& simulation, int player);
/// The saves that the test gave, with any that `writer` has made.
std::vector<std::pair<std::string, std::string>> savesOf(const RunPlan& plan, const Simulation* writer);

}  // namespace gesso
