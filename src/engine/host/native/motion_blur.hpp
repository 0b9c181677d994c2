#pragma once

#include "engine/export/native/exposure.hpp"
#include "engine/runner/game_run.hpp"

namespace gesso {

/// Adds later moments to a film's frame. They are drawn on a canvas of their own, so the run's canvas, its trails and
/// its trace are just as they would be with no blur.
class MotionBlur {
 public:
  explicit MotionBlur(GameRun& run);

  /// Before the run draws the frame.
  void beginFrame();
  /// Takes that picture as the first sample.
  void addFirst(const PixelView& picture) { exposure_.add(picture); }
  Result<void> addSample(const Simulation& simulation, const Frame& frame);
  PixelView endFrame() { return exposure_.develop(); }
  bool hasBlurred() const { return exposure_.hasBlurred(); }

 private:
  GameRun& run_;
  FrameRenderer renderer_;
  FrameRenderer before_;  ///< What the frame before left on a persistent canvas. Every sample is drawn over that.
  Exposure exposure_;
};

}  // namespace gesso
