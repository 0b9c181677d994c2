#include "engine/devtools/split_screen.hpp"

#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/state/describe.hpp>

namespace gesso::overlay {

std::optional<Rect> viewportOf(detail::StateView camera) {
  if (camera.type != &detail::typeOf<Camera>()) return std::nullopt;
  return static_cast<const Camera*>(camera.object)->viewport();
}

void clipToView(Canvas& canvas, const CameraView& view, std::span<const CameraView> views, double gameScale) {
  const auto add = [&](const Rect& box) { canvas.rect(box.x, box.y, box.width, box.height); };
  if (view.viewport) {
    canvas.beginPath();
    add(*view.viewport);
    return canvas.clip();
  }
  for (const CameraView& other : views) {
    if (!other.viewport) continue;
    canvas.beginPath();
    add({0, 0, canvas.width() / gameScale, canvas.height() / gameScale});
    add(*other.viewport);
    canvas.clip(FillRule::EvenOdd);
  }
}

}  // namespace gesso::overlay
