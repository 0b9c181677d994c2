#include <gesso/canvas/path/path_measure.hpp>

#include "support/picture.hpp"
#include "support/step_rates.hpp"

namespace gesso::test {
namespace {

TEST(PathMeasure, WalksLinesAndSkipsTheGapsBetweenSubpaths) {
  const PathMeasure measure(Path2D("M0 0h30v40zM500 0M100 100v10"));
  EXPECT_EQ(measure.length(), 130);
  EXPECT_TRUE(isNear(measure.at(50).position, {30, 20}));
  EXPECT_TRUE(isNear(measure.at(95).direction, {-0.6, -0.8}));
  EXPECT_TRUE(isNear(measure.at(121).position, {100, 101}));
  EXPECT_TRUE(isNear(measure.at(50).transform().map({5, 1}), {29, 25}));
  EXPECT_EQ(measure.at(1e9).position, (Vec2{100, 110}));
  EXPECT_EQ(measure.at(NAN).position, Vec2{});
}

TEST(PathMeasure, GoesRoundACircleAtAnEvenSpeed) {
  Path2D circle;
  circle.arc(0, 0, 200, 0, tau);
  const PathMeasure measure(circle);
  EXPECT_NEAR(measure.length(), 200 * tau, 1e-3);
  for (int tenth = 0; tenth < 62; ++tenth) {
    const PathPoint point = measure.at(20 * tenth);
    EXPECT_TRUE(isNear(point.position, fromPolar(tenth / 10.0, 200), 1e-3));
    EXPECT_TRUE(isNear(point.direction, fromPolar(tenth / 10.0 + pi / 2), 1e-4));
  }
}

TEST(PathMeasure, MatchesTheClosedFormsOfAParabolaAndOfACurveThatDoublesBack) {
  EXPECT_NEAR(PathMeasure(Path2D("M0 0Q50 0 100 100")).length(), 50 * std::sqrt(5) + 25 * std::asinh(2), 1e-6);
  // x = 200 t (1 - t) + 30 t^2 turns at t = 10 / 17.
  const PathMeasure doubling(Path2D("M0 0Q100 0 30 0"));
  EXPECT_NEAR(doubling.length(), 2 * 1000.0 / 17 - 30, 1e-5);
  EXPECT_NEAR(doubling.at(58.8).position.x, 58.8, 1e-5);
  EXPECT_TRUE(isNear(PathMeasure(Path2D("M0 0C0 0 0 9 0 9")).at(0).direction, {0, 1}));
}

TEST(PathMeasure, APartHasItsOwnLengthAndEnds) {
  const PathMeasure whole(Path2D("M10 10C200 -50 -80 90 90 90h20a30 20 0 0 1 9 40M0 0q50 90 100 0z"));
  Random random;
  for (int trial = 0; trial < 100; ++trial) {
    const double from = random.between(0, whole.length());
    const double to = random.between(from, whole.length());
    const PathMeasure part(whole.part(from, to));
    EXPECT_NEAR(part.length(), to - from, 1e-4);
    EXPECT_TRUE(isNear(part.at(0).position, whole.at(from).position));
    EXPECT_TRUE(isNear(part.at(1e9).position, whole.at(to).position));
  }
  EXPECT_EQ(PathMeasure(whole.part(50, 20)).length(), 0);
}

TEST(PathMeasure, OnlyAWholeClosedSubpathIsJoinedAtItsStart) {
  const PathMeasure square(Path2D("M10 10h20v20h-20z"));
  for (const double end : {79.9, 80.0}) {
    Canvas canvas(40, 40);
    canvas.setLineWidth(8);
    canvas.stroke(square.part(0, end));
    EXPECT_EQ(alphaAt(canvas, 7, 7), end == 80 ? 255 : 0);
  }
}

TEST(PathMeasure, EmptyAndEnormousPathsStayFinite) {
  EXPECT_EQ(PathMeasure().at(5).position, Vec2{});
  EXPECT_EQ(PathMeasure(Path2D("M3 4z")).at(5).position, (Vec2{3, 4}));
  Path2D huge;
  huge.moveTo(-1e308, 0);
  huge.bezierCurveTo(1e308, 0, -1e308, 0, 1e308, 0);
  EXPECT_EQ(PathMeasure(huge).length(), 0);
}

}  // namespace
}  // namespace gesso::test
