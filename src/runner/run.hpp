#pragma once

#include "replay/recorder.hpp"
#include "runner/command_line.hpp"
#include "runner/frame_tracer.hpp"
#include "runner/history.hpp"
#include "runner/plan.hpp"
#include "runner/stage.hpp"

namespace gesso {

/// A running game and the files that its command line asks for. Headless and windowed runs differ only in their pace.
class Run {
 public:
  static Result<std::unique_ptr<Run>> start(Plan plan, CommandLine line,
                                            const std::shared_ptr<Device>& device = nullptr);

  const Plan& plan() const { return plan_; }
  const CommandLine& line() const { return line_; }
  const Session& session() const { return session_; }
  Stage& stage() { return stage_; }

  /// Runs, records and verifies the next step. `input` becomes all that entered it.
  Result<void> step(StepInput& input, Loading loading);
  /// Puts another moment of this run in place of the present. The recording goes on from there at the next step.
  void travelTo(Session moment);
  /// Goes one step along the way that was already played.
  void repeatStep(const History& history);
  void draw(const Frame& frame, double scale);
  /// Whether the picture is from the present step and at this scale.
  bool hasDrawn(double scale) const { return drawn_.steps == session_.steps() && drawn_.scale == scale; }
  /// The width and height that `--scale` asks for. A film keeps those that it began with.
  std::pair<int, int> outputSize() const;
  /// The picture at that size, after a `draw`.
  const Canvas& outputPicture();
  /// A whole replay file of what `--record` has seen, while the recording goes on.
  Result<std::vector<std::uint8_t>> recordingSoFar();

  bool isRecording() const { return recorder_.has_value(); }
  /// Makes the recording whole. It is worth having even when the run has failed.
  Result<void> closeRecording();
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

  Run(Plan plan, CommandLine line);
  void checkpoint();
  void noteSaves();
  Result<void> writeSaves();

  Plan plan_;
  CommandLine line_;
  Session session_;
  std::optional<FrameTracer> tracer_;
  Stage stage_;
  Drawn drawn_;
  std::optional<Recorder> recorder_;
  std::int64_t recordedSteps_ = 0;
  Saves unwritten_;  ///< Null for a slot to remove.
};

}  // namespace gesso
