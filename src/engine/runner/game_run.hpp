#pragma once

#include "engine/runner/command_line.hpp"
#include "engine/runner/frame_renderer.hpp"
#include "engine/runner/frame_tracer.hpp"
#include "engine/runner/run_plan.hpp"
#include "engine/runner/run_recorder.hpp"

namespace gesso {

/// A running game and the files that its command line asks for. Headless and windowed runs differ only in their pace.
class GameRun {
 public:
  static Result<std::unique_ptr<GameRun>> start(RunPlan plan, CommandLine line,
                                                const std::shared_ptr<Device>& device = nullptr);

  const RunPlan& plan() const { return plan_; }
  const CommandLine& line() const { return line_; }
  const Simulation& simulation() const { return simulation_; }
  FrameRenderer& frameRenderer() { return frameRenderer_; }
  RunRecorder& recorder() { return recorder_; }
  const RunRecorder& recorder() const { return recorder_; }

  /// Runs, records and verifies the next step. `input` becomes all that entered it.
  Result<void> step(StepInput& input, Loading loading);
  /// The two halves of that. Nothing of the step but its input leaves before the second, so it can still be taken back.
  Result<void> beginStep(StepInput& input, Loading loading);
  Result<void> endStep();
  /// Runs and records a step whose input is from a run that has been played. Nothing leaves the game a second time.
  Result<void> redoStep(StepInput& input);
  /// As if the game had called `Step::keepRecording`.
  void keepRecording(const std::string& name) { recorder_.keep(simulation_, {name}); }
  /// Puts another moment of this run in place of the present. The recording goes on from there at the next step.
  void travelTo(const Simulation& moment);
  /// The same for the run's beginning, with a new game.
  void restart();
  /// Begins a new game and a new recording, with these tweaks and what the saves hold now.
  void startOver(TweakValues tweaks);
  /// Ends the run's recording, and begins a new game with what the saves hold now.
  Result<void> beginAnew();
  /// Goes one step along the way that was already played. Nothing leaves the game.
  void repeatStep(StepInput& input, SaveSource* saves = nullptr) { simulation_.step(input, {.saves = saves}); }
  void draw(const Frame& frame, double scale);
  /// Whether the picture is from the present step and at this scale.
  bool hasDrawn(double scale) const { return drawn_.steps == simulation_.steps() && drawn_.scale == scale; }
  /// The width and height that `--scale` asks for. A film keeps those that it began with.
  std::pair<int, int> outputSize() const;
  /// The picture at that size, after a `draw`. Fails if a shader has been left out of any picture of the run.
  Result<const Canvas*> outputPicture();

  /// Whether a replay has come to another state than it recorded. Unless it is being verified, it plays on.
  bool hasDiverged() const { return diverged_; }
  /// Ends a run that has failed. Its recording is still worth having.
  void abandon() { recorder_.abandon(simulation_); }
  /// Writes what was asked for about the end of the run.
  Result<void> finish();

 private:
  /// The latest frame.
  struct Drawn {
    double time = 0;
    double scale = 0;
    std::int64_t steps = -1;
    bool blended = false;
  };

  GameRun(RunPlan plan, CommandLine line);
  Result<void> verify();
  void leavePresent();
  void addNewsOfSaves(StepInput& input) const;
  Result<void> finishSaves() const;

  RunPlan plan_;
  CommandLine line_;
  RunRecorder recorder_;
  StepInput startAnswers_;
  Simulation simulation_;
  std::optional<FrameTracer> tracer_;
  FrameRenderer frameRenderer_;
  Drawn drawn_;
  bool diverged_ = false;
};

}  // namespace gesso
