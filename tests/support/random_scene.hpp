#pragma once

#include "support/picture.hpp"

namespace gesso::test {

/// Draws seeded things of every kind that the rasterizer knows, all over a canvas and past its edges.
class RandomScene {
 public:
  RandomScene(Canvas& canvas, std::uint64_t seed)
      : canvas_(canvas),
        random_(seed),
        images_{noiseImage(24, 20, random_), noiseImage(70, 45, random_, true), blob()} {}

  void draw(int things) {
    for (int i = 0; i < things; ++i) {
      canvas_.save();
      place();
      style();
      drawOne();
      canvas_.restore();
    }
  }

 private:
  Image blob() {
    return imageOf(32, 32, [&](int x, int y) {
      return length(Vec2{x - 15.5, y - 15.5}) < 11 ? randomColor(random_, true) : Color{0, 0, 0, 0};
    });
  }

  Vec2 point() { return random_.inside({-60, -60, 120, 120}); }

  void place() {
    const Vec2 at = random_.inside({0, 0, 1.0 * canvas_.width(), 1.0 * canvas_.height()});
    random_.chance(0.3) ? canvas_.translate(std::floor(at.x), std::floor(at.y)) : canvas_.translate(at.x, at.y);
    if (random_.chance(0.25)) canvas_.rotate(random_.between(0, tau));
    const Vec2 scale = random_.inside({0.3, 0.3, 2, 2});
    if (random_.chance(0.3)) canvas_.scale(random_.chance(0.2) ? -scale.x : scale.x, scale.y);
    if (random_.chance(0.1)) canvas_.scale(2, 2);
    if (!random_.chance(0.2)) return;
    const Vec2 corner = point();
    canvas_.beginPath();
    random_.chance(0.5) ? canvas_.rect(corner.x, corner.y, 70, 50) : canvas_.arc(corner.x, corner.y, 50, 0, tau);
    canvas_.clip();
  }

  Paint paint() {
    const Vec2 a = point();
    const Vec2 b = point();
    const int kind = random_.integer(0, 9);
    if (kind > 3) return randomColor(random_);
    if (kind == 3) return Canvas::createPattern(images_[0], static_cast<Repetition>(random_.integer(0, 3)));
    CanvasGradient gradient = kind == 0   ? Canvas::createLinearGradient(a.x, a.y, b.x, b.y)
                              : kind == 1 ? Canvas::createRadialGradient(a.x, a.y, 5, b.x, b.y, 70)
                                          : Canvas::createConicGradient(1, a.x, a.y);
    for (int stops = random_.chance(0.2) ? 20 : 3; stops > 0; --stops) {
      const double offset = random_.unit();
      gradient.addColorStop(offset, randomColor(random_));
    }
    return gradient;
  }

  void style() {
    using enum CompositeOperation;
    constexpr CompositeOperation operations[] = {Lighter, Lighter, Multiply, Xor, SourceAtop, DestinationOver, Hue};
    if (random_.chance(0.3)) canvas_.setGlobalCompositeOperation(random_.pick(operations));
    if (random_.chance(0.3)) canvas_.setGlobalAlpha(random_.unit());
    canvas_.setFillStyle(paint());
    canvas_.setStrokeStyle(paint());
    canvas_.setLineWidth(random_.between(0.3, 12));
    canvas_.setLineCap(static_cast<LineCap>(random_.integer(0, 2)));
    canvas_.setLineJoin(static_cast<LineJoin>(random_.integer(0, 2)));
    if (random_.chance(0.2)) canvas_.setLineDash({9, 5});
    canvas_.setImageSmoothingEnabled(random_.chance(0.7));
    canvas_.setImageSmoothingQuality(static_cast<ImageSmoothingQuality>(random_.integer(0, 2)));
    if (random_.chance(0.03)) canvas_.setFilter("blur(2px) sepia(50%)");
    if (!random_.chance(0.1)) return;
    canvas_.setShadowColor(randomColor(random_));
    canvas_.setShadowBlur(random_.between(0, 20));
  }

  void drawOne() {
    const Vec2 a = point();
    const Vec2 b = point();
    const Vec2 c = point();
    canvas_.beginPath();
    switch (random_.integer(0, 5)) {
      case 0: return canvas_.fillRect(a.x, a.y, b.x, b.y);
      case 1: return canvas_.drawImage(random_.pick(images_), -10, -10);
      case 2: return canvas_.fillText("Gesso 123", 0, 0);
      case 3: canvas_.arc(0, 0, std::abs(a.x * a.y) / 40, 0, tau); break;
      default:
        canvas_.moveTo(a.x, b.y);
        canvas_.lineTo(c.y, a.x);
        canvas_.bezierCurveTo(a.x, a.y, b.x, b.y, c.x, c.y);
    }
    random_.chance(0.5) ? canvas_.stroke() : canvas_.fill(static_cast<FillRule>(random_.integer(0, 1)));
  }

  Canvas& canvas_;
  Random random_;
  Image images_[3];
};

}  // namespace gesso::test
