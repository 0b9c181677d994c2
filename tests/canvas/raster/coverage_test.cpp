// The general path against geometry, and each fast path against the general one.

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

using Polygon = std::vector<Vec2>;

/// The part of a polygon where `dot(point, normal) >= distance`.
Polygon cut(const Polygon& polygon, Vec2 normal, double distance) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 a = polygon[i];
    const Vec2 b = polygon[(i + 1) % polygon.size()];
    const double depthA = dot(a, normal) - distance;
    const double depthB = dot(b, normal) - distance;
    if (depthA >= 0) kept.push_back(a);
    if ((depthA >= 0) != (depthB >= 0)) kept.push_back(lerp(a, b, depthA / (depthA - depthB)));
  }
  return kept;
}

double areaInPixel(const Polygon& polygon, int x, int y) {
  const Polygon part = cut(cut(cut(cut(polygon, {1, 0}, x), {-1, 0}, -x - 1), {0, 1}, y), {0, -1}, -y - 1);
  double twice = 0;
  for (std::size_t i = 0; i < part.size(); ++i) twice += cross(part[i], part[(i + 1) % part.size()]);
  return std::abs(twice) / 2;
}

void trace(Canvas& canvas, const Polygon& polygon) {
  for (const Vec2 corner : polygon) canvas.lineTo(corner.x, corner.y);
  canvas.closePath();
}

/// A circle that no fast path recognises.
void traceRound(Canvas& canvas, Vec2 center, double radius) {
  canvas.moveTo(center.x + radius, center.y);
  for (int i = 1; i < 720; ++i) {
    const Vec2 corner = center + fromPolar(tau * i / 720, radius);
    canvas.lineTo(corner.x, corner.y);
  }
  canvas.closePath();
}

/// Two canvases with the same noisy backdrop and the same style.
struct Twins {
  Canvas fast{150, 100};
  Canvas general{150, 100};

  explicit Twins(Random& random) {
    const Image backdrop = noiseImage(15, 10, random);
    const Color color = randomColor(random);
    const bool adds = random.chance(0.3);
    const bool clips = random.chance(0.3);
    for (Canvas* canvas : {&fast, &general}) {
      canvas->drawImage(backdrop, 0, 0, 150, 100);
      canvas->setFillStyle(color);
      canvas->setStrokeStyle(color);
      if (adds) canvas->setGlobalCompositeOperation("lighter");
      if (clips) canvas->clip(Path2D("M20 10h111v73H20z"));
    }
  }
};

TEST(Coverage, IsTheExactAreaOfAPolygonInEachPixel) {
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const Vec2 center = random.inside({0, 0, 90, 70});
    Polygon star;
    for (int i = 0; i < 7; ++i) star.push_back(center + fromPolar(tau * i / 7 + trial, random.between(2, 70)));
    Canvas canvas(90, 70);
    trace(canvas, star);
    canvas.fill(trial % 2 ? FillRule::EvenOdd : FillRule::NonZero);
    const ImageData pixels = canvas.getImageData(0, 0, 90, 70);
    for (int y = 0; y < 70; ++y) {
      for (int x = 0; x < 90; ++x)
        ASSERT_NEAR(pixels.pixel(x, y).a, 255 * areaInPixel(star, x, y), 1.6) << trial << " at " << x << ", " << y;
    }
  }
}

TEST(Coverage, FollowsBothFillRules) {
  const Path2D sameWay("M0 0h40v40H0zM10 10h20v20H10z");
  const Path2D opposed("M0 0h40v40H0zM10 10v20h20V10z");
  const auto ink = [](const Path2D& path, const char* rule) {
    Canvas canvas(50, 50);
    canvas.fill(path, rule);
    return inkOf(canvas);
  };
  EXPECT_EQ(ink(sameWay, "nonzero"), 1600);
  EXPECT_EQ(ink(sameWay, "evenodd"), 1200);
  EXPECT_EQ(ink(opposed, "nonzero"), 1200);
}

TEST(Coverage, LeavesNoSeamBetweenPartsOfOnePath) {
  Canvas canvas(60, 60);
  canvas.fill(Path2D("M0 0H60L0 60zM60 0V60H0z"));
  EXPECT_EQ(inkOf(canvas), 3600);
}

TEST(Coverage, OfACurveHasItsArea) {
  for (const double radius : {0.4, 1.0, 2.5, 9.0, 70.0}) {
    Canvas circle(320, 160);
    circle.arc(80.3, 80.6, radius, 0, tau);
    circle.fill();
    const double allowance = 0.1 + radius * 0.05;  // Under a hundredth of a pixel along the rim.
    EXPECT_NEAR(inkOf(circle), pi * radius * radius, allowance) << radius;
    Canvas ellipse(320, 160);
    ellipse.ellipse(160.3, 80.6, 2 * radius, radius, 0.1, 0, tau);
    ellipse.fill();
    EXPECT_NEAR(inkOf(ellipse), 2 * pi * radius * radius, allowance) << radius;
  }
}

// The fast circle ramps across one pixel whatever the angle. A box filter's ramp is wider on a diagonal, and the two
// differ by up to 4.3% there; curvature adds to that at the smallest radii.
constexpr int rimAllowance = 18;

TEST(FastPath, DiscsMatchTheGeneralPath) {
  Random random(2);
  for (int trial = 0; trial < 150; ++trial) {
    Twins twins(random);
    const Vec2 center = random.inside({-5, -5, 160, 110});
    const double radius = 2 * std::pow(50, random.unit());
    twins.fast.arc(center.x, center.y, radius, 0, tau);
    twins.fast.fill();
    traceRound(twins.general, center, radius);
    twins.general.fill();
    ASSERT_LE(largestDifference(twins.fast, twins.general), rimAllowance) << trial << ", radius " << radius;
  }
}

TEST(FastPath, RingsMatchTheGeneralPath) {
  Random random(3);
  for (int trial = 0; trial < 150; ++trial) {
    Twins twins(random);
    const Vec2 center = random.inside({-5, -5, 160, 110});
    const double width = random.between(1.5, 12);
    const double radius = 8 * std::pow(12, random.unit());
    twins.fast.setLineWidth(width);
    twins.fast.arc(center.x, center.y, radius, 0, tau);
    twins.fast.stroke();
    traceRound(twins.general, center, radius + width / 2);
    traceRound(twins.general, center, radius - width / 2);
    twins.general.fill(FillRule::EvenOdd);
    ASSERT_LE(largestDifference(twins.fast, twins.general), rimAllowance) << trial << ", radius " << radius;
  }
}

TEST(FastPath, RectanglesAndUprightLinesMatchTheGeneralPath) {
  Random random(4);
  for (int trial = 0; trial < 200; ++trial) {
    Twins twins(random);
    const Vec2 a = random.inside({-20, -20, 160, 110});
    const double scale = std::pow(160, random.unit());
    const Vec2 size = random.inside({0.1, 0.1, 1, 1}) * scale;
    const Vec2 b = a + size;
    if (trial % 2) {
      twins.fast.fillRect(a.x, a.y, size.x, size.y);
    } else {
      twins.fast.setLineWidth(size.y);
      twins.fast.moveTo(a.x, a.y + size.y / 2);
      twins.fast.lineTo(b.x, a.y + size.y / 2);
      twins.fast.stroke();
    }
    trace(twins.general, {a, {a.x + size.x / 2, a.y}, {b.x, a.y}, b, {b.x - size.x / 2, b.y}, {a.x, b.y}});
    twins.general.fill();
    ASSERT_LE(largestDifference(twins.fast, twins.general), 2) << trial;
  }
}

TEST(FastPath, BulkCirclesMatchSingleOnes) {
  Random random(5);
  for (int trial = 0; trial < 10; ++trial) {
    Twins twins(random);
    std::vector<CircleInstance> circles;
    for (Canvas* canvas : {&twins.fast, &twins.general}) canvas->scale(1.5, trial % 3 ? 1.5 : 1);
    for (int i = 0; i < 100; ++i) {
      const Vec2 at = random.inside({0, 0, 100, 100});
      const auto radius = static_cast<float>(random.between(0.2, 9));
      circles.push_back({static_cast<float>(at.x), static_cast<float>(at.y), radius, randomColor(random)});
      twins.general.setFillStyle(circles.back().color);
      twins.general.beginPath();
      twins.general.arc(circles.back().x, circles.back().y, radius, 0, tau);
      twins.general.fill();
    }
    twins.fast.fillCircles(circles);
    EXPECT_EQ(largestDifference(twins.fast, twins.general), 0) << trial;
  }
}

}  // namespace
}  // namespace gesso::test
