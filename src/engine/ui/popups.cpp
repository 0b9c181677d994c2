#include <gesso/engine/ui/popups.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>

namespace gesso {

void Popups::add(std::string text, Vec2 start, const PopupOptions& options) {
  const bool finite =
      isFinite(start) && isFinite(options.travel) && isFinite(options.scale) && isFinite(options.duration);
  if (!expect(finite && options.scale > 0 && options.duration > 0,
              "Popups: one is left out, as its numbers must be finite, and its scale and duration above 0"))
    return;
  popups_.push_back({std::move(text), start, options});
  if (std::ssize(popups_) <= limit_) return;
  popups_.erase(std::ranges::min_element(popups_, {}, [](const PopupText& popup) { return popup.options.scale; }));
}

void Popups::update(double dt) {
  if (!checkStep(dt, "Popups")) return;
  latestDt_ = dt;
  for (PopupText& popup : popups_) popup.age += dt;
  std::erase_if(popups_, [](const PopupText& popup) { return popup.age >= popup.options.duration; });
}

void drawPopups(Canvas& canvas, const Popups& popups, const Frame& frame, const PopupLook& look) {
  canvas.save();
  canvas.setTextAlign(TextAlign::Center);
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  canvas.setLineJoin(LineJoin::Round);
  canvas.setStrokeStyle(look.outline);
  const double alpha = canvas.globalAlpha();
  const Transform transform = canvas.getTransform();
  for (const PopupText& popup : popups.all()) {
    if (look.view && !look.view->contains(popup.start)) continue;
    const PopupOptions& options = popup.options;
    const double age = std::max(0.0, popup.age - (1 - frame.alpha) * popups.latestDt_);
    const double left = 1 - age / options.duration;
    const Vec2 at = popup.start + options.travel * (1 - left * left * left);
    canvas.setTransform(transform * Transform::translation(at) * Transform::scaling({options.scale, options.scale}));
    canvas.setGlobalAlpha(alpha * std::min(1.0, 4 * left));
    if (look.outlineWidth > 0) {
      canvas.setLineWidth(2 * look.outlineWidth);
      canvas.strokeText(popup.text, 0, 0);
    }
    canvas.setFillStyle(options.color);
    canvas.fillText(popup.text, 0, 0);
  }
  canvas.restore();
}

}  // namespace gesso
