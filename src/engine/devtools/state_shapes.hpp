#pragma once

// The things in a state that take up space, and the cameras through which they are seen.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/state/type.hpp>

#include <optional>
#include <vector>

namespace gesso::overlay {

struct StateShape {
  Rect box;
  bool round;
  detail::StateView owner;  ///< Only until the game next changes.
};

struct CameraView {
  Transform toScreen{};
  std::optional<Rect> viewport{};
};

struct StateShapes {
  std::vector<StateShape> shapes{};
  /// At most one has no viewport, and it shows in whatever the others leave.
  std::vector<CameraView> views{};
};

StateShapes findShapes(detail::StateView state, const Frame& frame);

/// Outlines `shapes` once in each view, with the canvas's stroke. `gameScale` is points to one of the game's pixels.
void strokeShapes(Canvas& canvas, std::span<const StateShape> shapes, std::span<const CameraView> views,
                  double gameScale);

}  // namespace gesso::overlay
