// Arcs, caps, joins, dashes, clips and hit tests, against their areas and the standard's rules.

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

struct Paths : testing::Test {
  Canvas canvas{100, 100};

  /// The area that stroking `svg` covers, on a cleared canvas.
  double strokeArea(const char* svg) {
    canvas.clearRect(-1000, -1000, 2000, 2000);
    canvas.stroke(Path2D(svg));
    return inkOf(canvas);
  }
};

TEST_F(Paths, AFullOrLongerSweepIsOneWholeCircle) {
  for (const auto& [end, counterclockwise] : {std::pair{tau, true}, {1e9, false}, {-tau, true}}) {
    canvas.reset();
    canvas.arc(50, 50, 40, 0, end, counterclockwise);
    canvas.fill(FillRule::EvenOdd);
    EXPECT_NEAR(inkOf(canvas), pi * 1600, 2) << end;
  }
}

TEST_F(Paths, AnArcGoesClockwiseToAnEarlierAngle) {
  canvas.moveTo(50, 50);
  canvas.arc(50, 50, 40, pi / 2, 0);
  canvas.fill();
  EXPECT_NEAR(inkOf(canvas), 0.75 * pi * 1600, 2);
  EXPECT_EQ(alphaAt(canvas, 65, 65), 0);
}

TEST_F(Paths, RoundedCornersLoseTheirShareOfTheArea) {
  canvas.roundRect(10, 10, 80, 60, {20, 0, {10, 5}, 0});
  canvas.fill();
  EXPECT_NEAR(inkOf(canvas), 4800 - (1 - pi / 4) * (400 + 50), 1);
  EXPECT_EQ(alphaAt(canvas, 11, 11), 0);

  canvas.reset();
  canvas.moveTo(10, 10);
  canvas.arcTo(90, 10, 90, 90, 30);
  canvas.lineTo(90, 90);
  canvas.fill();
  EXPECT_NEAR(inkOf(canvas), 3200 - (1 - pi / 4) * 900, 1);
}

TEST_F(Paths, AMirroredRoundRectangleIsLeftFromItsTopLeftCorner) {
  canvas.roundRect(60, 60, -20, -20, {8, 0, 0, 0});
  EXPECT_FALSE(canvas.isPointInPath(59.5, 59.5));
  EXPECT_TRUE(canvas.isPointInPath(40.5, 40.5));
  canvas.lineTo(0, 40);
  EXPECT_TRUE(canvas.isPointInStroke(20, 40));
}

TEST_F(Paths, PointsAreTransformedAsTheyAreAddedAndThePenWhenItStrokes) {
  canvas.moveTo(10, 50);
  canvas.scale(2, 5);
  canvas.lineTo(45, 10);
  canvas.stroke();
  EXPECT_NEAR(inkOf(canvas), 80 * 5, 1);
}

TEST_F(Paths, CapsAddTheirAreas) {
  canvas.setLineWidth(10);
  for (const auto& [cap, extra] : {std::pair{"butt", 0.0}, {"square", 100.0}, {"round", pi * 25}}) {
    canvas.setLineCap(cap);
    EXPECT_NEAR(strokeArea("M20 20h50"), 500 + extra, 1) << cap;
    EXPECT_NEAR(strokeArea("M20 20l30 40"), 500 + extra, 1) << cap;
    EXPECT_NEAR(strokeArea("M20 20l15 20l15 20"), 500 + extra, 1) << cap;
    // Alone, a point draws nothing; beside another subpath it has caps, as in Chromium.
    EXPECT_EQ(strokeArea("M20 20h0"), 0) << cap;
    EXPECT_NEAR(strokeArea("M20 20h0M60 60zM80 80"), 2 * extra, 1) << cap;
  }
}

TEST_F(Paths, JoinsAddTheirAreas) {
  canvas.setLineWidth(10);
  canvas.translate(50, 50);
  for (const double angle : {0.0, 0.4}) {
    canvas.rotate(angle);
    for (const auto& [join, corner] : {std::pair{"miter", 25.0}, {"bevel", 12.5}, {"round", pi * 25 / 4}}) {
      canvas.setLineJoin(join);
      EXPECT_NEAR(strokeArea("M-20-20h40v40"), 775 + corner, 1) << join;
      EXPECT_NEAR(strokeArea("M20 20v-40h-40"), 775 + corner, 1) << join;
      EXPECT_NEAR(strokeArea("M-20-20h40v40h-40z"), 1500 + 4 * corner, 1.5) << join;
    }
  }
}

TEST_F(Paths, AMiterPastItsLimitIsBevelled) {
  canvas.setLineWidth(10);
  canvas.setMiterLimit(1.42);
  EXPECT_NEAR(strokeArea("M20 20h40v40"), 800, 0.5);
  canvas.setMiterLimit(1.41);
  EXPECT_NEAR(strokeArea("M20 20h40v40"), 787.5, 0.5);
}

TEST_F(Paths, AThinLineHasItsInkAtEveryAngleAndAllAlong) {
  for (const double width : {0.1, 0.5, 1.0, 1.5}) {
    for (int degrees = 0; degrees <= 45; degrees += 5) {
      const double angle = degrees * pi / 180;
      canvas.reset();
      canvas.setLineWidth(width);
      canvas.moveTo(0, 5.3);
      canvas.lineTo(90, 5.3 + 90 * std::tan(angle));
      canvas.stroke();
      const ImageData pixels = canvas.getImageData(0, 0, 100, 100);
      for (int x = 5; x < 85; ++x) {
        int column = 0;
        for (int y = 0; y < 100; ++y) column += pixels.pixel(x, y).a;
        ASSERT_NEAR(column, 255 * width / std::cos(angle), 3) << width << " at " << degrees << " degrees";
      }
    }
  }
}

TEST_F(Paths, ALineThereAndBackIsNoDarkerThanOneWay) {
  canvas.setLineWidth(3);
  EXPECT_NEAR(strokeArea("M20 20h50z"), 150, 1);
}

TEST_F(Paths, ATranslucentStrokeDoesNotDarkenWhereItCrossesItself) {
  canvas.setLineWidth(10);
  canvas.setGlobalAlpha(0.5);
  canvas.stroke(Path2D("M10 10L90 90V10L10 90"));
  EXPECT_EQ(alphaAt(canvas, 50, 50), alphaAt(canvas, 25, 25));
}

TEST_F(Paths, APenWiderThanItsCircleLeavesNoHole) {
  canvas.setLineWidth(40);
  canvas.ellipse(50, 50, 10, 10.01, 0, 0, tau);
  canvas.stroke();
  EXPECT_NEAR(inkOf(canvas), pi * 900, 25);
  EXPECT_EQ(alphaAt(canvas, 52, 50), 255);
}

TEST_F(Paths, DashesFollowTheirPatternAndOffset) {
  canvas.setLineWidth(2);
  canvas.setLineDash({10, 5});
  EXPECT_NEAR(strokeArea("M0 50h100"), 2 * 70, 0.1);
  canvas.setLineDashOffset(8);
  EXPECT_NEAR(strokeArea("M0 50h100"), 2 * 65, 0.1);
  EXPECT_EQ(alphaAt(canvas, 1, 50), 255);
  EXPECT_EQ(alphaAt(canvas, 2, 50), 0);

  canvas.setLineDashOffset(0);
  canvas.setLineDash({pi * 4, pi * 4});
  EXPECT_NEAR(strokeArea("M10 50a40 40 0 0 1 80 0a40 40 0 0 1-80 0"), 2 * pi * 40, 1.5);

  canvas.setLineDash({0, 20});
  canvas.setLineCap("round");
  canvas.setLineWidth(8);
  EXPECT_NEAR(strokeArea("M10 50h70"), 4 * pi * 16, 2);
}

TEST_F(Paths, AVeryLongDashedLineKeepsItsPhase) {
  canvas.setLineWidth(4);
  canvas.setLineDash({4, 4});
  for (const char* line : {"M-1e6 50H1e6", "M-1e9 50H1e9"}) {
    strokeArea(line);
    for (const int x : {2, 10}) EXPECT_EQ(alphaAt(canvas, x, 50), 255) << line;
    for (const int x : {6, 14}) EXPECT_EQ(alphaAt(canvas, x, 50), 0) << line;
  }
  canvas.setLineDash({1e-6, 1e-6});
  EXPECT_GE(strokeArea("M-1e6 50H1e6"), 190);
}

TEST_F(Paths, ClipsIntersectAndAreUndoneByRestore) {
  canvas.save();
  canvas.arc(50, 50, 40, 0, tau);
  canvas.clip();
  canvas.clip(Path2D("M0 0H100V50.5H0z"));
  canvas.clip(Path2D("M50-100V200L500 50z"));
  canvas.fillRect(0, 0, 100, 100);
  EXPECT_NEAR(inkOf(canvas), pi * 400 + 20, 1.5);
  canvas.restore();
  canvas.fillRect(0, 0, 100, 100);
  EXPECT_EQ(inkOf(canvas), 10000);

  canvas.beginPath();
  canvas.clip();
  canvas.clearRect(0, 0, 100, 100);
  EXPECT_EQ(inkOf(canvas), 10000);
}

TEST_F(Paths, HitTestsAgreeWithThePixels) {
  const Path2D path("M10 10C120 20 60 130 20 70Q-10 20 80 15L50 95z");
  canvas.setLineWidth(7);
  canvas.setLineDash({30, 12});
  canvas.setTransform(0.9, 0.1, -0.1, 1, 8, -3);
  for (const bool stroked : {false, true}) {
    canvas.clearRect(-100, -100, 400, 400);
    stroked ? canvas.stroke(path) : canvas.fill(path, FillRule::EvenOdd);
    const ImageData pixels = canvas.getImageData(0, 0, 100, 100);
    for (int i = 0; i < 10000; i += 7) {
      const int x = i % 100;
      const int y = i / 100;
      const bool hit = stroked ? canvas.isPointInStroke(path, x + 0.5, y + 0.5)
                               : canvas.isPointInPath(path, x + 0.5, y + 0.5, FillRule::EvenOdd);
      ASSERT_NE(pixels.pixel(x, y).a, hit ? 0 : 255) << x << ", " << y;
    }
  }
}

TEST_F(Paths, APointOnTheEdgeIsInside) {
  canvas.rect(10, 10, 20, 20);
  EXPECT_TRUE(canvas.isPointInPath(10, 10));
  EXPECT_TRUE(canvas.isPointInPath(30, 30));
  EXPECT_FALSE(canvas.isPointInPath(30.01, 20));
}

TEST(StrokeRect, ItsDashesStartAtTheTopLeftWhateverItsSigns) {
  const auto dashed = [](const Rect& rect) {
    Canvas canvas(60, 50);
    canvas.setLineDash({8, 1000});
    canvas.strokeRect(rect.x, rect.y, rect.width, rect.height);
    return canvas;
  };
  for (const Rect& rect : {Rect{50, 10, -40, 30}, {10, 40, 40, -30}, {50, 40, -40, -30}})
    EXPECT_EQ(largestDifference(dashed(rect), dashed({10, 10, 40, 30})), 0);
}

}  // namespace
}  // namespace gesso::test
