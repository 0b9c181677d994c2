#include "engine/host/headless.hpp"

#include "engine/host/export_run.hpp"
#include "system/process.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso {

Result<void> stepHeadless(GameRun& run) {
  StepInput input{.dt = run.plan().headlessDt(run.line().frameRate())};
  Result<void> stepped = run.step(input, Loading::Wait);
  if (stepped && os::interrupted()) return Error{"interrupted at step " + std::to_string(run.simulation().steps())};
  return stepped;
}

bool needsDrawing(const GameRun& run) {
  const RunOptions& options = run.plan().options();
  const auto stepsEarly = static_cast<double>(run.line().from - run.simulation().steps());
  const double secondsEarly = stepsEarly * run.plan().headlessDt(run.line().frameRate());
  return stepsEarly < 0 || (options.persistent && secondsEarly < options.redrawSeconds);
}

Error endedBeforeFrom(const GameRun& run) {
  return {"the run ended at step " + std::to_string(run.simulation().steps()) + ", before --from"};
}

Result<void> playUnfilmed(GameRun& run, const std::function<void()>& afterStep) {
  const Simulation& simulation = run.simulation();
  const double fps = run.line().frameRate();
  for (std::int64_t number = 1;; ++number) {
    const double time = static_cast<double>(number) / fps;
    while (simulation.time() < time - sameMoment) {
      if (run.plan().finished(simulation))
        return simulation.steps() < run.line().from ? endedBeforeFrom(run) : Result<void>();
      if (Result<void> stepped = stepHeadless(run); !stepped) return stepped;
      if (afterStep) afterStep();
    }
    if (!needsDrawing(run)) continue;
    const double behind = simulation.time() - time;
    const bool blends = !run.plan().options().variableStep && behind > sameMoment;
    const double alpha = blends ? clamp(1 - behind / simulation.dt(), 0, 1) : 1;
    run.draw({.alpha = alpha, .dt = 1 / fps, .time = blends ? time : simulation.time(), .fps = fps}, run.line().scale);
  }
}

Result<void> playHeadless(GameRun& run) { return run.line().video.empty() ? playUnfilmed(run) : exportRun(run); }

}  // namespace gesso
