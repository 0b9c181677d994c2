#include <gesso/engine/ui/loading_screen.hpp>

#include <gesso/engine/ui/hud.hpp>

#include <algorithm>

namespace gesso {

void drawImage(Canvas& canvas, const Assets& assets, std::string_view name, Vec2 at, std::optional<Vec2> size) {
  const Image image = assets.image(name);
  if (image.empty()) return;
  if (!size) return canvas.drawImage(image, at.x, at.y);
  if (size->x != 0 && size->y != 0) canvas.drawImage(image, at.x, at.y, size->x, size->y);
}

void drawLoadingScreen(Canvas& canvas, const Assets& assets, const LoadingScreenLook& look) {
  const double width = canvas.width();
  const Vec2 middle{width / 2, canvas.height() / 2.0};
  canvas.save();
  canvas.resetTransform();
  canvas.setFillStyle(look.background);
  canvas.fillRect(0, 0, width, canvas.height());
  drawLabel(canvas, look.title, middle - Vec2{0, 20}, {.size = 24, .color = look.text, .align = TextAlign::Center});
  drawProgressBar(canvas, Rect::fromCenter(middle, {std::min(320.0, 0.7 * width), 8}), assets.progress(), look.bar);

  constexpr std::size_t mostShown = 5;
  const std::vector<AssetFailure> failures = assets.failures();
  canvas.setFont("12px sans-serif");
  canvas.setTextAlign(TextAlign::Center);
  canvas.setFillStyle(Color{255, 107, 107});
  for (std::size_t i = 0; i < std::min(failures.size(), mostShown); ++i) {
    canvas.fillText(failures[i].reason, middle.x, middle.y + 32 + 18.0 * i, 0.95 * width);
  }
  canvas.restore();
}

}  // namespace gesso
