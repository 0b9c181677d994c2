#pragma once

// Bringing a new build to the moment that an earlier one showed.

#include "engine/host/interactive_loop.hpp"
#include "engine/workbench/native/dev_protocol.hpp"

#include <functional>

namespace gesso::dev {

/// What an earlier run has left.
struct Legacy {
  Report report{};
  Recording recording{};  ///< Without steps if that run was watching a replay.
  std::string state{};    ///< From `stateForSuccessor`, or empty.
  bool failed = false;    ///< Whether it crashed or hung. That was in its last step, or in drawing it.
  bool ended = false;     ///< Whether it is of an earlier `gesso dev`.
};

/// The state to hand over: that of the present, or of the start of a loop. Empty if the game has none to give.
std::string stateForSuccessor(InteractiveLoop& loop);

/// Gives the plan the earlier run's seed, tweaks and saves. The function that it returns ends the use of those saves.
std::function<void()> beginLike(const Legacy& legacy, RunPlan& plan, const CommandLine& line);

struct Resumption {
  bool byState = false;
  bool tooSlowToReplay = false;
  std::string remark{};  ///< Anything that did not go as asked.
};

/// `loop` has been made from such a plan, and has taken no step. `afterStep` is called for each that is played.
Result<Resumption> resume(InteractiveLoop& loop, const Legacy& legacy, ResumeBy way,
                          const std::function<void()>& afterStep);

}  // namespace gesso::dev
