#include <gesso/canvas/path/path2d.hpp>

#include <gesso/canvas/path/path_measure.hpp>

#include "support/picture.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

void expectBounds(const Path2D& path, const Rect& expected, double tolerance = 1e-9) {
  EXPECT_TRUE(isNear(path.bounds().position(), expected.position(), tolerance));
  EXPECT_TRUE(isNear(path.bounds().size(), expected.size(), tolerance));
}

TEST(PathSegments, AreTheCallsThatMadeThePathAndMakeItAgain) {
  using enum PathSegment::Kind;
  const Path2D path("M1 2L3 4Q5 6 7 8C9 10 11 12 13 14Z");
  const std::vector<PathSegment> expected{{Move, {1, 2}, {1, 2}, {1, 2}, {1, 2}},
                                          {Line, {1, 2}, {1, 2}, {3, 4}, {3, 4}},
                                          {Quadratic, {3, 4}, {5, 6}, {5, 6}, {7, 8}},
                                          {Cubic, {7, 8}, {9, 10}, {11, 12}, {13, 14}},
                                          {Close, {13, 14}, {13, 14}, {1, 2}, {1, 2}}};
  EXPECT_EQ(path.segments(), expected);
  Path2D copy;
  EXPECT_TRUE(copy.empty());
  for (const PathSegment& segment : expected) copy.add(segment);
  EXPECT_FALSE(copy.empty());
  EXPECT_EQ(copy.segments(), expected);
}

TEST(PathSegments, FollowAnArcToAHundredthOfAPixel) {
  Path2D circle;
  circle.arc(0, 0, 500, 1, 6);
  Path2D copy;
  for (const PathSegment& segment : circle.segments()) copy.add(segment);
  const PathMeasure measure(copy);
  EXPECT_NEAR(measure.length(), 2500, 0.05);
  for (int along = 0; along < 2500; along += 7) EXPECT_NEAR(length(measure.at(along).position), 500, 0.01);
}

TEST(PathBounds, HugCurvesAndLeaveOutLoneMoves) {
  expectBounds(Path2D(), {});
  expectBounds(Path2D("M5 5"), {});
  expectBounds(Path2D("M2 3h10M90 90"), {2, 3, 10, 0});
  expectBounds(Path2D("M0 0Q50 100 100 0"), {0, 0, 100, 50});
  expectBounds(Path2D("M0 0C0 -100 100 -100 100 0"), {0, -75, 100, 75});
  Path2D ellipse;
  ellipse.ellipse(0, 0, 40, 20, pi / 4, 0, tau);
  const double reach = std::sqrt((40 * 40 + 20 * 20) / 2.0);
  expectBounds(ellipse, {-reach, -reach, 2 * reach, 2 * reach});
}

TEST(PathBounds, AgreeWithPointsAlongAnyCurve) {
  Random random;
  for (int round = 0; round < 100; ++round) {
    std::array<double, 6> n{};
    for (double& each : n) each = random.between(-9, 9);
    Path2D path;
    if (round % 2 == 0) path.ellipse(0, 0, 10 + n[0], 10 + n[1], n[2], n[3], n[4], n[5] > 0);
    if (round % 2 == 1) path.bezierCurveTo(n[0], n[1], n[2], n[3], n[4], n[5]);
    if (round % 4 == 1) path.bezierCurveTo(n[5], n[3], n[1], n[0], n[2], n[4]);
    const PathMeasure measure(path);
    Path2D polygon;
    for (int i = 0; i <= 2000; ++i) polygon.lineTo(measure.at(measure.length() * i / 2000).position);
    expectBounds(path, polygon.bounds(), 0.02);
  }
}

TEST(PathTransform, GivesAMovedCopy) {
  Path2D circle;
  circle.arc(10, 0, 5, 0, tau);
  expectBounds(circle.transformed(Transform::scaling({2, 3}) * Transform::rotation(pi / 2)), {-10, 15, 20, 30});
  const WarningLog log;
  EXPECT_TRUE(circle.transformed(Transform::scaling({NAN, 1})).empty());
  EXPECT_EQ(log.messages().size(), 1);
}

}  // namespace
}  // namespace gesso::test
