// Every image, gradient and blur kernel against its formula.

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

constexpr int side = 100;

/// One premultiplied channel of an image, continued beyond its edges by clamping.
class Channel {
 public:
  Channel(const Image& image, int channel) : width_(image.width()), height_(image.height()), channel_(channel) {
    Canvas copy(width_, height_);
    copy.drawImage(image, 0, 0);
    bytes_ = bytesOf(copy);
  }

  double nearest(Vec2 at) const {
    const int x = std::clamp(static_cast<int>(std::floor(at.x)), 0, width_ - 1);
    const int y = std::clamp(static_cast<int>(std::floor(at.y)), 0, height_ - 1);
    return bytes_[(y * width_ + x) * 4 + channel_];
  }

  double linear(Vec2 at) const {
    const Vec2 first = at - Vec2{0.5, 0.5};
    const auto row = [&](double y) {
      return std::lerp(nearest({first.x, y}), nearest({first.x + 1, y}), first.x - std::floor(first.x));
    };
    return std::lerp(row(first.y), row(first.y + 1), first.y - std::floor(first.y));
  }

 private:
  int width_;
  int height_;
  int channel_;
  std::vector<std::uint8_t> bytes_;
};

/// One placement for each kernel: moved by whole pixels or not, scaled up or down, mirrored, turned.
Transform placement(int kind, Random& random) {
  const Vec2 at = random.inside({-10, -10, 60, 60});
  const Vec2 whole{std::floor(at.x), std::floor(at.y)};
  const Vec2 scale = random.inside({0.3, 0.3, 3, 3});
  switch (kind % 7) {
    case 0: return Transform::translation(whole);
    case 1: return Transform::translation(at);
    case 2: return Transform::translation(whole) * Transform::scaling({2, 2});
    case 3: return Transform::translation(at) * Transform::scaling(scale);
    case 4: return Transform::translation(at + Vec2{40, 0}) * Transform::scaling({-1, 1});
    case 5: return Transform::translation(at + Vec2{40, 40}) * Transform::scaling(-scale);
    default:
      return Transform::translation(at + Vec2{30, 30}) * Transform::rotation(random.between(0, tau)) *
             Transform::scaling(scale);
  }
}

TEST(ImageKernels, SampleAndBlendAsTheFormulasSay) {
  Random random(1);
  for (int trial = 0; trial < 84; ++trial) {
    const bool smooth = trial % 2;
    const Image image = noiseImage(37, 29, random, trial % 3 == 0);
    const Transform transform = placement(trial, random);
    const double alpha = trial % 5 ? 1 : 0.6;
    Canvas canvas(side, side);
    canvas.setFillStyle("rgb(100, 100, 100)");
    canvas.fillRect(0, 0, side, side);
    canvas.setImageSmoothingEnabled(smooth);
    canvas.setGlobalAlpha(alpha);
    canvas.setTransform(transform);
    canvas.drawImage(image, 0, 0);

    const std::vector<std::uint8_t> drawn = bytesOf(canvas);
    const Channel color(image, trial % 3);
    const Channel opacity(image, 3);
    const Transform toImage = *transform.inverse();
    const double rim = std::max(length({toImage.a, toImage.c}), length({toImage.b, toImage.d}));
    const auto onTexelEdge = [](double x) { return std::abs(x - std::round(x)) < 0.02; };
    for (int i = 0; i < side * side; ++i) {
      const int row = i / side;
      const Vec2 at = toImage.map({i % side + 0.5, row + 0.5});
      const double depth = std::min({at.x, at.y, 37 - at.x, 29 - at.y});
      if (std::abs(depth) < rim || (!smooth && (onTexelEdge(at.x) || onTexelEdge(at.y)))) continue;
      const auto sample = [&](const Channel& c) {
        return depth < 0 ? 0 : alpha * (smooth ? c.linear(at) : c.nearest(at));
      };
      // Positions are rounded to 1/128 of a texel, which in noise is worth a level on each axis.
      ASSERT_NEAR(drawn[4 * i + trial % 3], sample(color) + 100 * (1 - sample(opacity) / 255), smooth ? 4 : 2)
          << "trial " << trial << " at " << i % side << ", " << row;
      ASSERT_EQ(drawn[4 * i + 3], 255);
    }
  }
}

/// Fills a canvas with `gradient`, given stops that make red a zigzag, and compares that with `positionOf`.
template <typename Position>
void expectGradient(CanvasGradient gradient, int segments, const Position& positionOf) {
  for (int i = 0; i <= segments; ++i) gradient.addColorStop(1.0 * i / segments, i % 2 ? "red" : "black");
  Canvas canvas(side, side);
  canvas.setFillStyle(gradient);
  canvas.fillRect(0, 0, side, side);
  const ImageData pixels = canvas.getImageData(0, 0, side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double along = std::clamp(positionOf(Vec2{x + 0.5, y + 0.5}), 0.0, 1.0) * segments;
      ASSERT_NEAR(pixels.pixel(x, y).r, 255 * (1 - std::abs(std::fmod(along, 2) - 1)), 1.5)
          << segments << " segments, at " << x << ", " << y;
    }
  }
}

TEST(GradientKernels, FollowTheFormulasWithAnyNumberOfStops) {
  for (const int segments : {1, 2, 3, 4, 8, 16, 40}) {
    expectGradient(Canvas::createLinearGradient(10, 20, 90, 80), segments,
                   [](Vec2 p) { return dot(p - Vec2{10, 20}, {80, 60}) / 10000; });
    expectGradient(Canvas::createLinearGradient(0, 90, 0, 10), segments, [](Vec2 p) { return (90 - p.y) / 80; });
    expectGradient(Canvas::createLinearGradient(10, 0, 90, 0), segments, [](Vec2 p) { return (p.x - 10) / 80; });
    expectGradient(Canvas::createRadialGradient(40, 50, 10, 40, 50, 60), segments,
                   [](Vec2 p) { return (length(p - Vec2{40, 50}) - 10) / 50; });
    expectGradient(Canvas::createConicGradient(pi, 50, 50), segments,
                   [](Vec2 p) { return std::atan2(p.y - 50, p.x - 50) / tau + 0.5; });
    // From a point at (30, 50) to a circle of radius 50 about (50, 50): |p - 20 t| = 50 t.
    expectGradient(Canvas::createRadialGradient(30, 50, 0, 50, 50, 50), segments, [](Vec2 p) {
      const Vec2 d = p - Vec2{30, 50};
      return (std::sqrt(400 * d.x * d.x + 2100 * dot(d, d)) - 20 * d.x) / 2100;
    });
  }
}

TEST(GradientKernels, PutAHardStopWhereItWasAskedFor) {
  Canvas canvas(3000, 1);
  CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 3000, 0);
  gradient.addColorStop(1001.0 / 3000, "red");
  gradient.addColorStop(1001.0 / 3000, "blue");
  canvas.setFillStyle(gradient);
  canvas.fillRect(0, 0, 3000, 1);
  EXPECT_EQ(colorAt(canvas, 1000, 0), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 1001, 0), "#0000ff");
}

TEST(Blur, OfAnEdgeIsTheGaussianIntegral) {
  for (const double sigma : {0.8, 1.5, 2.0, 3.3, 7.0, 20.0, 60.0}) {
    for (const int kind : {0, 1, 2}) {
      Canvas canvas(400, 3);
      if (kind == 2) canvas.setFilter("blur(" + std::to_string(sigma) + "px)");
      canvas.setShadowColor(kind == 2 ? "transparent" : "black");
      canvas.setShadowBlur(2 * sigma);
      canvas.setShadowOffsetY(2000);
      canvas.translate(0, kind == 2 ? 0 : -2000);
      kind == 0 ? canvas.fillRect(-500, -500, 700, 1000) : canvas.fill(Path2D("M-900 0L200-500V500z"));
      for (int x = 0; x < 400; ++x) {
        // Three box blurs stand in for the Gaussian, which the filter standard allows to be 3% off.
        ASSERT_NEAR(alphaAt(canvas, x, 1), 127.5 * std::erfc((x - 199.5) / sigma / std::sqrt(2)), 255 * 0.03)
            << "sigma " << sigma << ", kind " << kind << ", x " << x;
      }
    }
  }
}

TEST(Blur, TakesInWhatLiesOffTheCanvas) {
  for (const double blur : {1.0, 9.0}) {
    Canvas canvas(100, 50);
    canvas.setShadowColor("black");
    canvas.setShadowBlur(blur);
    canvas.setShadowOffsetY(500);
    canvas.fill(Path2D("M-300-600H400L50 0z"));
    EXPECT_EQ(inkOf(canvas), 5000) << blur;
  }
}

}  // namespace
}  // namespace gesso::test
