#include <gesso/canvas/path/path2d.hpp>

#include <gesso/canvas/path/path_measure.hpp>
#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/picture.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

Canvas filledWith(const Path2D& path, FillRule rule = FillRule::NonZero) {
  Canvas canvas(200, 200);
  canvas.fill(path, rule);
  return canvas;
}

/// In square pixels.
double areaBetween(const Canvas& first, const Canvas& second) {
  const std::vector<std::uint8_t> a = bytesOf(first);
  const std::vector<std::uint8_t> b = bytesOf(second);
  double sum = 0;
  for (std::size_t i = 3; i < a.size(); i += 4) sum += std::abs(a[i] - b[i]);
  return sum / 255;
}

std::ptrdiff_t subpathsOf(const Path2D& path) {
  return std::ranges::count(path.segments(), PathSegment::Kind::Move, &PathSegment::kind);
}

Path2D discAt(Vec2 center, double radius, double start = 0, bool counterclockwise = false) {
  Path2D path;
  path.arc(center, radius, start, counterclockwise ? start - tau : start + tau, counterclockwise);
  return path;
}

Path2D joined(Path2D first, const Path2D& second) {
  first.addPath(second);
  return first;
}

std::vector<Path2D> variedShapes() {
  return {Path2D(),
          discAt({100, 100}, 70),
          Path2D("M20 20V180H180V20Z"),
          joined(discAt({100, 100}, 80), discAt({100, 100}, 50, 0, true)),
          joined(discAt({100, 100}, 80, 2, true), discAt({100, 100}, 50, 0, true)),
          Path2D("M30 20H170V60H70V140H170V180H30Z"),
          Path2D("M10 10h180v180h-180zM30 30v60h140v-60zM30 110v60h140v-60zM80 50h40v20h-40z"),
          Path2D("M10 10h80v80h-80zM50 50v80h80v-80zM150 150h30v30h-30z"),
          Path2D("M100 10L150 180L15 70H185L50 180Z"),
          Path2D("M20 100C60 0 140 200 180 100")};
}

TEST(Morph, LeavesAndReachesItsEndsWithoutAJumpUnderEitherRule) {
  const std::vector<Path2D> shapes = variedShapes();
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    for (std::size_t j = 0; j < shapes.size(); ++j) {
      EXPECT_EQ(lerp(shapes[i], shapes[j], 0).segments(), shapes[i].segments());
      EXPECT_EQ(lerp(shapes[i], shapes[j], 1).segments(), shapes[j].segments());
      for (const FillRule rule : {FillRule::NonZero, FillRule::EvenOdd}) {
        const auto at = [&](double t) { return filledWith(lerp(shapes[i], shapes[j], t), rule); };
        // Curves are flattened a little differently once they are cut: a tenth of a pixel along 800 of outline.
        EXPECT_LT(areaBetween(at(0), at(1e-6)), 80) << i << " to " << j;
        EXPECT_LT(areaBetween(at(1), at(1 - 1e-6)), 80) << i << " to " << j;
      }
    }
  }
}

TEST(Morph, DoesNotTwistWhateverTheStartAndDirection) {
  for (const bool counterclockwise : {false, true}) {
    const Path2D halfway = lerp(discAt({60, 100}, 20), discAt({120, 100}, 60, 2.5, counterclockwise), 0.5);
    const PathMeasure measure(halfway);
    for (int along = 0; along < 250; along += 5) EXPECT_NEAR(distance(measure.at(along).position, {90, 100}), 40, 0.05);
  }
  const Path2D square("M20 20H180V180H20Z");
  const Path2D same("M180 70V20H20V180H180Z");
  EXPECT_LT(areaBetween(filledWith(lerp(square, same, 0.5)), filledWith(square)), 1);
}

TEST(Morph, KeepsTheCornersOfShapesThatAreBuiltAlike) {
  const Path2D halfway = lerp(Path2D("M0 0h100v10h-100z"), Path2D("M10 100v-100h-10v100z"), 0.5);
  EXPECT_EQ(halfway.bounds(), (Rect{0, 0, 55, 55}));
  EXPECT_NEAR(inkOf(filledWith(halfway)), 55 * 55, 0.5);
}

TEST(Morph, PairsHolesWithHolesAndNeighboursWithNeighbours) {
  const Path2D from = joined(joined(discAt({50, 50}, 40), discAt({50, 50}, 10, 0, true)), discAt({150, 50}, 30));
  const Path2D to = joined(discAt({150, 150}, 30), joined(discAt({50, 150}, 30), discAt({50, 150}, 40, 1, true)));
  const Path2D halfway = lerp(from, to, 0.5);
  const PathMeasure measure(halfway);
  EXPECT_NEAR(measure.length(), tau * (40 + 20 + 30), 0.1);
  for (int along = 0; along < 565; ++along) {
    const double left = distance(measure.at(along).position, {50, 100});
    const double right = distance(measure.at(along).position, {150, 100});
    EXPECT_LT(std::min({std::abs(left - 40), std::abs(left - 20), std::abs(right - 30)}), 0.05);
  }
  EXPECT_EQ(alphaAt(filledWith(halfway), 50, 100), 0);
  EXPECT_EQ(alphaAt(filledWith(halfway), 80, 100), 255);
}

TEST(Morph, ClosesAHoleBeforeTheOutlineCrossesIt) {
  const Path2D ring = joined(discAt({100, 100}, 80), discAt({100, 100}, 50, 0, true));
  const Path2D letterC("M30 20H170V60H70V140H170V180H30Z");
  for (int tenth = 1; tenth < 10; ++tenth) {
    const Path2D both = lerp(ring, letterC, tenth / 10.0);
    Canvas outside = filledWith(both);
    outside.setGlobalCompositeOperation("destination-out");
    const Path2D outline = lerp(discAt({100, 100}, 80), letterC, tenth / 10.0);
    outside.fill(outline);
    outside.stroke(outline);
    outside.stroke(outline);
    EXPECT_LT(inkOf(outside), 5) << tenth;
  }
  EXPECT_EQ(subpathsOf(lerp(ring, letterC, 0.1)), 2);
}

TEST(Morph, ShrinksWhatHasNoPartnerAndDropsItInAnOvershoot) {
  EXPECT_EQ(lerp(Path2D("M0 0h40v40h-40z"), Path2D(), 0.75).bounds(), (Rect{15, 15, 10, 10}));
  const Path2D two("M0 0h40v40h-40zM100 0h9v9h-9z");
  EXPECT_EQ(subpathsOf(lerp(two, discAt({}, 9), 0.9)), 2);
  EXPECT_EQ(subpathsOf(lerp(two, discAt({}, 9), 1.1)), 1);
}

TEST(Morph, KeepsOpenLinesOpenAndUncrossed) {
  const Path2D halfway = lerp(Path2D("M0 0H100"), Path2D("M100 40H30H0"), 0.5);
  EXPECT_TRUE(isNear(halfway.segments().front().to, {0, 20}));
  EXPECT_TRUE(isNear(halfway.segments().back().to, {100, 20}));
  EXPECT_EQ(halfway.segments().back().kind, PathSegment::Kind::Line);
}

TEST(Morph, TweensAndIsSavedLikeANumber) {
  Tween<Path2D> tween({.from = Path2D("M0 0h10v10z"), .to = discAt({50, 50}, 20), .duration = 2});
  tween.update(0.5);
  const auto copy = *restoreState<Tween<Path2D>>(*snapshotState(tween), "tween");
  EXPECT_EQ(copy.value().segments(), lerp(Path2D("M0 0h10v10z"), discAt({50, 50}, 20), 0.25).segments());
}

TEST(Morph, GivesFinitePointsForDegeneratePaths) {
  const char* const paths[] = {"M1 1z",
                               "M0 0h9z",
                               "M0 0h1e38v1e38z",
                               "M0 0h1e-8v1e-8z",
                               "M0 0C9 9 -9 -9 0 0",
                               "M0 0h9v9zM0 0h9v9zM0 0h9v9z",
                               "M0 0h1e9h1e-5v1z",
                               "M0 0L9 9H0L9 0z"};
  for (const char* from : paths) {
    for (const char* to : paths) {
      for (const double t : {-1e300, 0.5, std::nan(""), HUGE_VAL}) {
        for (const PathSegment& each : lerp(Path2D(from), Path2D(to), t).segments())
          ASSERT_TRUE(std::isfinite(length(each.control1 + each.control2 + each.to))) << from << " to " << to;
      }
    }
  }
}

TEST(Morph, JumpsBeyondItsLimits) {
  Path2D rings;
  for (int i = 1; i <= 1024; ++i) rings.rect(-i, -i, 2 * i, 2 * i);
  const WarningLog log;
  EXPECT_EQ(lerp(rings, rings.transformed(Transform::scaling({3, 3})), 0.5).bounds().width, 4096);
  EXPECT_TRUE(log.messages().empty());
  rings.rect(0, 0, 1, 1);
  EXPECT_EQ(lerp(rings, Path2D(), 0.4).segments(), rings.segments());
  EXPECT_TRUE(lerp(rings, Path2D(), 0.6).empty());
  EXPECT_EQ(log.messages().size(), 1);
}

}  // namespace
}  // namespace gesso::test
