#pragma once

// Cameras with viewports. A page follows only one camera, so that a game need not download the code that clips.

#include "engine/devtools/state_shapes.hpp"

namespace gesso::overlay {

/// Nothing unless `camera` is a `Camera` that has one.
std::optional<Rect> viewportOf(detail::StateView camera);

/// Clips to where one of `views` shows. The canvas is scaled by `gameScale`.
void clipToView(Canvas& canvas, const CameraView& view, std::span<const CameraView> views, double gameScale);

}  // namespace gesso::overlay
