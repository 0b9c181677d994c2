#include "runner/time_machine.hpp"

#include <algorithm>

namespace gesso {

TimeMachine::TimeMachine(Run& run)
    : run_(run),
      history_(run.plan().options().debugTools || run.plan().isClip() ? run.plan().options().rewindBytes : 0) {
  history_.restart(run_.session());
}

std::optional<std::int64_t> TimeMachine::clipEnd() const {
  const Session& session = run_.session();
  if (run_.plan().recording() || !run_.plan().isClip()) return std::nullopt;
  if (!run_.plan().options().variableStep) return clipSteps(session, nominalDt());
  // Steps so far had the display's lengths; those that a seek adds have the nominal one.
  const std::optional<std::int64_t> nominal = clipSteps(session, nominalDt());
  if (!nominal) return std::nullopt;
  return session.steps() + *nominal - static_cast<std::int64_t>(session.time() / nominalDt());
}

std::int64_t TimeMachine::last() const {
  if (run_.plan().recording()) return *run_.plan().end();
  return std::min(clipEnd().value_or(history_.last()), run_.plan().end().value_or(maxSteps));
}

Result<void> TimeMachine::step(StepInput input) {
  Result<void> stepped = run_.step(input, Loading::Live);
  history_.add(run_.session(), input);
  return stepped;
}

Result<void> TimeMachine::seek(std::int64_t target, double scale) {
  target = std::clamp(target, first(), std::max(first(), last()));
  const RunOptions& options = run_.plan().options();
  const Session& session = run_.session();
  if (target == session.steps()) return {};

  const auto stretch = static_cast<std::int64_t>(options.persistent ? options.redrawSeconds * options.stepRate : 0);
  const std::int64_t drawFrom = std::max(first(), target - stretch);
  const bool goesOn = session.steps() >= drawFrom && session.steps() < target;
  if (!goesOn) {
    run_.stage().forgetPicture();
    if (drawFrom < history_.first()) {
      run_.travelTo(run_.plan().start());
      history_.restart(session);
    } else if (history_.canRewind()) {
      run_.travelTo(history_.at(std::min(drawFrom, history_.last())));
    }
  }

  while (session.steps() < target && !session.hasQuit()) {
    if (session.steps() < history_.last()) {
      run_.repeatStep(history_);
    } else {
      StepInput input{.dt = options.variableStep ? nominalDt() : 0};
      Result<void> stepped = run_.step(input, Loading::Wait);
      history_.add(session, input);
      if (!stepped) return stepped;
    }
    if (options.persistent && session.steps() > drawFrom)
      run_.draw({.dt = session.dt(), .time = session.time()}, scale);
  }
  return {};
}

}  // namespace gesso
