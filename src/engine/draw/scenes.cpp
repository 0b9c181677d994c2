#include <gesso/engine/draw/scenes.hpp>

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

namespace gesso {

void detail::beginView(Canvas& canvas, const Camera& camera, const Frame& frame) {
  const Vec2 size{static_cast<double>(canvas.width()), static_cast<double>(canvas.height())};
  if (!camera.hasOwnSize() && camera.size() != size) {
    warnOnce("drawThrough: the camera has its default size, 800 x 600, which is not the canvas's; give it `.size`");
  }
  canvas.save();
  if (const std::optional<Rect> viewport = camera.viewport()) {
    Path2D outline;  // Not the canvas's own path, which is the caller's.
    outline.rect(viewport->x, viewport->y, viewport->width, viewport->height);
    canvas.clip(outline);
  }
  canvas.transform(camera.viewTransform(frame));
}

void drawTransition(Canvas& canvas, const Transition& transition, double cover) {
  if (!(cover > 0)) return;
  const Vec2 size{static_cast<double>(canvas.width()), static_cast<double>(canvas.height())};
  const double eased = smoothstep(0, 1, cover);
  canvas.save();
  canvas.resetTransform();
  canvas.setFillStyle(transition.color);
  switch (transition.style) {
    case TransitionStyle::Fade:
      canvas.setGlobalAlpha(clamp(cover, 0, 1));
      canvas.fillRect(0, 0, size.x, size.y);
      break;
    case TransitionStyle::Wipe: canvas.fillRect(0, 0, size.x * eased, size.y); break;
    case TransitionStyle::Iris:
      canvas.beginPath();
      canvas.arc(size.x / 2, size.y / 2, length(size) / 2 * (1 - eased), 0, tau);
      canvas.rect(0, 0, size.x, size.y);
      canvas.clip(FillRule::EvenOdd);
      canvas.fillRect(0, 0, size.x, size.y);
      break;
  }
  canvas.restore();
}

}  // namespace gesso
