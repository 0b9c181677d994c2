#pragma once

// The parts of a game loop. `run` uses them; they are public for loops of your own.
// None reads a clock: timestamps are seconds from any origin.

#include <optional>

namespace gesso {

/// Turns the timestamps of frames into the time between them.
class FrameClock {
 public:
  /// A frame that takes longer than `maxDt` seconds counts as that long.
  explicit FrameClock(double maxDt = 0.1) : maxDt_(maxDt) {}

  /// Seconds since the previous tick, at most `maxDt`. 0 on the first tick after a start, while stopped, and for a
  /// timestamp that is not finite or has gone backwards.
  double tick(double timestamp);
  /// A new clock is running. Starting a running clock does nothing.
  void start() { running_ = true; }
  /// The time until the next `start` is not counted.
  void stop();
  /// False between `stop` and `start`.
  bool running() const { return running_; }

 private:
  double maxDt_;
  std::optional<double> previous_;
  bool running_ = true;
};

/// The rate of a `FixedStep`, and how much it catches up.
struct FixedStepOptions {
  double rate = 60;            ///< Steps per second; above 0.
  double maxFrameTime = 0.25;  ///< Seconds taken from one frame; the rest of a longer stall is dropped.
};

/// Spends frame time in steps of equal length.
class FixedStep {
 public:
  /// With no time unspent.
  explicit FixedStep(const FixedStepOptions& options = {});

  /// How many steps to run for a frame that took `frameTime` seconds.
  int advance(double frameTime);
  /// The seconds in one step.
  double dt() const { return 1 / options_.rate; }
  /// The time not yet spent, as a fraction of a step, in [0, 1).
  double alpha() const { return unspent_ > 0 ? unspent_ : 0; }

 private:
  FixedStepOptions options_;
  double unspent_ = 0;  ///< In steps.
};

/// Lets through at most `rate` frames a second, on a display of any rate.
class FrameCap {
 public:
  /// `rate` is in frames a second.
  explicit FrameCap(double rate = 60);

  /// Whether to draw the frame at `timestamp`.
  bool accept(double timestamp);
  /// Seconds until `accept` would agree.
  double wait(double timestamp) const;

 private:
  double interval_;
  std::optional<double> due_;
};

/// Measures the frame rate.
class FpsMeter {
 public:
  /// Call it once for each frame that is drawn.
  void countFrame(double timestamp);
  /// Frames over the real time they took, refreshed once a second; 0 before the first reading.
  double fps() const { return fps_; }

 private:
  std::optional<double> start_;
  int frames_ = 0;
  double fps_ = 0;
};

}  // namespace gesso
