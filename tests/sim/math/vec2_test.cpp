#include <gesso/sim/math/vec2.hpp>

#include <gtest/gtest.h>

namespace gesso {
namespace {

TEST(Vec2, DistanceAndDirectionOfAThreeFourFiveTriangle) {
  EXPECT_EQ(distance({1, 2}, {4, 6}), 5);
  EXPECT_EQ(normalized({-3, 4}), (Vec2{-0.6, 0.8}));
  EXPECT_EQ(normalized({0, 0}), Vec2{});
}

TEST(Vec2, ABounceOffTheFloorTurnsOnlyTheFall) { EXPECT_EQ(reflected({3, 4}, {0, -1}), (Vec2{3, -4})); }

TEST(Vec2, AnglesRunClockwiseOnScreen) {
  EXPECT_EQ(angleOf({0, 2}), pi / 2);
  EXPECT_LT(distance(rotated({3, 4}, pi / 2), {-4, 3}), 1e-15);
  EXPECT_LT(distance(rotated(fromPolar(0.25, 2), 0.5), fromPolar(0.75, 2)), 1e-15);
}

}  // namespace
}  // namespace gesso
