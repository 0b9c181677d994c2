#include "sim/physics/rigid_support.hpp"

namespace gesso::test {
namespace {

Body bodyOf(const Shape& shape) { return Body({.shape = shape, .density = 1, .turns = true}); }

std::vector<Vec2> randomStar(Random& random, int count, double least, double most, Vec2 center = {}) {
  std::vector<Vec2> points;
  points.reserve(count);
  for (int i = 0; i < count; ++i) points.push_back(center + fromPolar(tau * i / count, random.between(least, most)));
  return points;
}

double areaOf(const std::vector<Vec2>& outline) {
  double sum = 0;
  for (std::size_t i = 0; i < outline.size(); ++i) sum += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
  return sum;
}

TEST(Shape, MassAndInertiaAreThoseOfTheTextbook) {
  const Body triangle = bodyOf(Shape::polygon({{0, 0}, {0, 30}, {60, 0}}));
  EXPECT_NEAR(triangle.mass, 900, 1e-9);
  EXPECT_TRUE(isNear(triangle.centerOfMass(), {20, 10}));
  EXPECT_NEAR(triangle.inertia(), 900 * (30 * 30 + 60 * 60) / 18.0, 1e-6);

  const Body capsule = bodyOf(Shape::capsule({-20, 0}, {20, 0}, 5));
  const double caps = pi * 25;
  EXPECT_NEAR(capsule.mass, 400 + caps, 1e-9);
  EXPECT_NEAR(capsule.inertia(), 400 * (1600 + 100) / 12.0 + caps * (12.5 + 400 + 2 * 20 * 4 * 5 / (3 * pi)), 1e-6);

  const Body dumbbell({.shape = {Circle{{-30, 0}, 10}, Circle{{30, 0}, 10}}, .density = 1, .turns = true});
  EXPECT_NEAR(dumbbell.inertia(), 2 * pi * 100 * (50 + 900), 1e-6);
}

TEST(Shape, AnyOutlineWithHolesIsFilledExactly) {
  Random random(7);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<std::vector<Vec2>> outlines{randomStar(random, 8 + trial, 60, 100)};
    double area = areaOf(outlines[0]);
    for (int hole = 0; hole < trial % 5; ++hole) {
      outlines.push_back(randomStar(random, 4 + trial % 9, 8, 18, fromPolar(hole * tau / 4, 30)));
      area -= areaOf(outlines.back());
    }
    if (trial % 2 == 0) std::ranges::reverse(outlines[0]);
    const Shape shape = Shape::polygons(outlines);
    ASSERT_NEAR(bodyOf(shape).mass, area, 1e-6) << trial;
    ASSERT_EQ(overlaps(Vec2{30.1, 0.2}, shape), trial % 5 == 0) << trial;
  }
  const Shape frame = Shape::polygons(
      {{{0, 0}, {15, 0}, {30, 0}, {30, 30}, {0, 30}, {0, 0}}, {{10, 10}, {20, 10}, {20, 20}, {10, 20}}});
  EXPECT_NEAR(bodyOf(frame).mass, 800, 1e-9);
}

TEST(Shape, OneThatCannotBeMadeIsReportedAndIsAPoint) {
  const std::vector<Vec2> outlines[] = {{},
                                        {{0, 0}, {5, 5}, {9, 9}},
                                        {{0, 0}, {9, 9}, {9, 0}, {0, 9}},
                                        {{0, 0}, {9, 0}, {std::nan(""), 9}},
                                        std::vector<Vec2>(5000)};
  for (const std::vector<Vec2>& outline : outlines) {
    const WarningLog log;
    EXPECT_FALSE(Shape::polygon(outline).parts);
    EXPECT_EQ(log.messages().size(), 1U);
  }
}

TEST(Shape, ASweepOfAnyTwoAgreesWithSteppingFinely) {
  Random random(8);
  const auto any = [&] {
    const Shape kinds[] = {Circle{{}, 8}, Rect{0, 0, 20, 6}, Shape::capsule({}, {15, 0}, 3),
                           Shape::polygon(randomStar(random, 7, 4, 15)), Shape::chain({{0, 0}, {10, 5}, {20, 0}})};
    const Vec2 place = random.inside({0, 0, 60, 60});
    const double angle = random.between(0, tau);
    return kinds[random.integer(0, 4)].placed(place, angle);
  };
  int hits = 0;
  for (int trial = 0; trial < 800; ++trial) {
    const Shape a = any();
    const Shape b = any();
    const Vec2 move = random.inside({-80, -80, 160, 160});
    const std::optional<SweepHit> hit = sweep(a, move, b);
    for (int i = 0; i < 50 && (!hit || i / 50.0 < hit->time); ++i)
      ASSERT_FALSE(overlaps(a.placed(move * (i / 50.0)), b)) << trial;
    if (!hit || hit->time == 0) continue;
    ++hits;
    ASSERT_TRUE(overlaps(a.placed(move * (hit->time + 1e-7)), b)) << trial;
    ASSERT_TRUE(overlaps(Circle{hit->point, 1e-5}, b) && dot(hit->normal, move) < 0) << trial;
  }
  EXPECT_GT(hits, 80);
}

}  // namespace
}  // namespace gesso::test
