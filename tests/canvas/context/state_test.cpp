#include <gmock/gmock.h>

#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

void expectDefaults(const Canvas& canvas) {
  EXPECT_EQ(canvas.getTransform(), Transform{});
  EXPECT_EQ(canvas.globalAlpha(), 1);
  EXPECT_EQ(canvas.globalCompositeOperation(), CompositeOperation::SourceOver);
  EXPECT_EQ(canvas.fillStyle(), Paint(Color("black")));
  EXPECT_EQ(canvas.strokeStyle(), Paint(Color("black")));
  EXPECT_EQ(canvas.lineWidth(), 1);
  EXPECT_EQ(canvas.lineCap(), LineCap::Butt);
  EXPECT_EQ(canvas.lineJoin(), LineJoin::Miter);
  EXPECT_EQ(canvas.miterLimit(), 10);
  EXPECT_THAT(canvas.getLineDash(), ElementsAre());
  EXPECT_EQ(canvas.lineDashOffset(), 0);
  EXPECT_EQ(canvas.shadowColor(), Color("transparent"));
  EXPECT_EQ(canvas.shadowBlur(), 0);
  EXPECT_EQ(canvas.shadowOffsetX(), 0);
  EXPECT_EQ(canvas.shadowOffsetY(), 0);
  EXPECT_EQ(canvas.filter(), "none");
  EXPECT_EQ(canvas.font(), "10px sans-serif");
  EXPECT_TRUE(canvas.imageSmoothingEnabled());
  EXPECT_EQ(canvas.imageSmoothingQuality(), ImageSmoothingQuality::Low);
}

void changeEverything(Canvas& canvas) {
  canvas.setTransform(1, 2, 3, 4, 5, 6);
  canvas.setGlobalAlpha(0.25);
  canvas.setGlobalCompositeOperation("color-dodge");
  canvas.setFillStyle("#123");
  canvas.setStrokeStyle("tomato");
  canvas.setLineWidth(3);
  canvas.setLineCap("square");
  canvas.setLineJoin("bevel");
  canvas.setMiterLimit(2);
  canvas.setLineDash({1, 2, 3});
  canvas.setLineDashOffset(-4);
  canvas.setShadowColor("red");
  canvas.setShadowBlur(5);
  canvas.setShadowOffsetX(6);
  canvas.setShadowOffsetY(7);
  canvas.setFilter("blur(2px)");
  canvas.setFont("20px serif");
  canvas.setImageSmoothingEnabled(false);
  canvas.setImageSmoothingQuality("high");
}

void expectEverythingChanged(const Canvas& canvas) {
  EXPECT_EQ(canvas.getTransform(), (Transform{1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(canvas.globalAlpha(), 0.25);
  EXPECT_EQ(canvas.globalCompositeOperation(), CompositeOperation::ColorDodge);
  EXPECT_EQ(canvas.fillStyle(), Paint(Color(0x11, 0x22, 0x33)));
  EXPECT_EQ(canvas.strokeStyle(), Paint(Color(255, 99, 71)));
  EXPECT_EQ(canvas.lineWidth(), 3);
  EXPECT_EQ(canvas.lineCap(), LineCap::Square);
  EXPECT_EQ(canvas.lineJoin(), LineJoin::Bevel);
  EXPECT_EQ(canvas.miterLimit(), 2);
  EXPECT_THAT(canvas.getLineDash(), ElementsAre(1, 2, 3, 1, 2, 3));
  EXPECT_EQ(canvas.lineDashOffset(), -4);
  EXPECT_EQ(canvas.shadowColor(), Color(255, 0, 0));
  EXPECT_EQ(canvas.shadowBlur(), 5);
  EXPECT_EQ(canvas.shadowOffsetX(), 6);
  EXPECT_EQ(canvas.shadowOffsetY(), 7);
  EXPECT_EQ(canvas.filter(), "blur(2px)");
  EXPECT_EQ(canvas.font(), "20px serif");
  EXPECT_FALSE(canvas.imageSmoothingEnabled());
  EXPECT_EQ(canvas.imageSmoothingQuality(), ImageSmoothingQuality::High);
}

TEST(CanvasState, IsSavedRestoredAndReset) {
  Canvas canvas(10, 10);
  canvas.restore();
  expectDefaults(canvas);
  canvas.fillRect(0, 0, 5, 5);
  canvas.save();
  changeEverything(canvas);
  canvas.save();
  canvas.setLineDash({9, 9});
  canvas.restore();
  expectEverythingChanged(canvas);
  canvas.restore();
  expectDefaults(canvas);

  changeEverything(canvas);
  canvas.save();
  canvas.rect(0, 0, 10, 10);
  canvas.reset();
  canvas.restore();
  canvas.fill();
  expectDefaults(canvas);
  EXPECT_EQ(inkOf(canvas), 0);
}

TEST(CanvasState, IgnoresInvalidValues) {
  const WarningLog log;
  Canvas canvas(10, 10);
  changeEverything(canvas);
  for (const double bad : {nan, infinity, -1.0}) {
    canvas.setGlobalAlpha(bad);
    canvas.setLineWidth(bad);
    canvas.setMiterLimit(bad);
    canvas.setShadowBlur(bad);
    canvas.setLineDash({1, bad});
  }
  canvas.setLineWidth(0);
  canvas.setLineDashOffset(nan);
  canvas.setShadowOffsetX(infinity);
  canvas.translate(nan, 0);
  canvas.setFillStyle("tomatoe");
  canvas.setStrokeStyle(Canvas::createRadialGradient(0, 0, -1, 0, 0, 1));
  canvas.setGlobalCompositeOperation("Multiply");
  canvas.setLineCap("pointy");
  canvas.setFilter("blur(2)");
  canvas.setFont("serif");
  expectEverythingChanged(canvas);
  EXPECT_THAT(log.messages(), testing::Contains(HasSubstr("tomatoe")));
}

TEST(CanvasState, ComposesTransformsInTheOrderOfTheCalls) {
  Canvas canvas(10, 10, {.scale = 2});
  canvas.translate(10, 20);
  canvas.rotate(pi / 2);
  canvas.scale(2, 3);
  EXPECT_EQ(canvas.getTransform(), (Transform{0, 2, -3, 0, 10, 20}));
}

TEST(CanvasState, MatchesEachRestoreWithItsSavePastTheLimit) {
  const WarningLog log;
  Canvas canvas(10, 10);
  canvas.save();
  canvas.setLineWidth(7);
  for (int i = 0; i < 300'000; ++i) canvas.save();
  for (int i = 0; i < 300'000; ++i) canvas.restore();
  EXPECT_EQ(canvas.lineWidth(), 7);
  canvas.restore();
  EXPECT_EQ(canvas.lineWidth(), 1);
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("262,144")));
}

TEST(CanvasScale, DrawsMorePixelsBehindTheSameCoordinates) {
  Canvas canvas(20, 10, {.scale = 2});
  canvas.setShadowColor("black");
  canvas.setShadowOffsetX(10);
  canvas.fillRect(0, 0, 5, 5);
  EXPECT_EQ(canvas.width(), 20);
  EXPECT_EQ(canvas.toImage().width(), 40);
  EXPECT_EQ(inkOf(canvas), 200);
  EXPECT_EQ(alphaAt(canvas, 14, 4), 255);
  EXPECT_EQ(alphaAt(canvas, 15, 4), 0);
}

/// Every drawing call, with `x` in some of its arguments.
void drawEverythingWith(Canvas& canvas, double x, const Image& image) {
  canvas.beginPath();
  canvas.moveTo(5, 5);
  canvas.lineTo(x, 20);
  canvas.quadraticCurveTo(x, -x, 30, 30);
  canvas.bezierCurveTo(x, x, -x, 10, 20, x);
  canvas.arcTo(x, 3, 9, x, x);
  canvas.arc(10, x, x, 0, x);
  canvas.ellipse(10, 10, x, 5, x, x, 0);
  canvas.roundRect(x, 0, -x, x, x);
  canvas.fill();
  canvas.stroke();
  canvas.isPointInStroke(x, 3);
  canvas.beginPath();
  canvas.arc(20, 20, x, 0, tau);
  canvas.fill();
  canvas.stroke();
  canvas.beginPath();
  canvas.moveTo(x, 0);
  canvas.lineTo(-x, 30);
  canvas.stroke();
  canvas.fillRect(-x, 2, x, x);
  canvas.strokeRect(2, x, 30, -x);
  canvas.clearRect(x, x, 4, -x);
  canvas.drawImage(image, 0, 0, x, x);
  canvas.drawImage(image, x, 0, -x, x, 0, 0, 30, 30);
  canvas.fillText("far", x, 20, x);
  canvas.strokeText("far", 3, x);
}

TEST(CanvasLimits, ExtremeNumbersLeaveTheCanvasWorking) {
  const WarningLog quiet;
  Random random(1);
  const Image image = noiseImage(8, 8, random);
  for (const double x : {nan, infinity, -infinity, 1e308, -1e38, 3e9, 1e6, 1e-300, 5e-324, 0.0}) {
    for (int setting = 0; setting < 8; ++setting) {
      Canvas canvas(40, 40);
      canvas.save();
      if (setting == 1) canvas.scale(x, x);
      if (setting == 2) canvas.transform(1, x, 0.5, 1, x, 0);
      if (setting == 3) canvas.setLineWidth(x);
      if (setting == 4) canvas.setLineDash({x, 3});
      if (setting == 5) canvas.setShadowColor("red");
      if (setting == 6) canvas.setFillStyle(Canvas::createPattern(image));
      if (setting >= 6) canvas.rotate(1);
      canvas.setShadowBlur(setting == 5 ? x : 0);
      drawEverythingWith(canvas, x, image);
      if (setting > 0) drawEverythingWith(canvas, 12, image);
      canvas.clip();
      canvas.restore();
      canvas.flush();
      canvas.setFillStyle("lime");
      canvas.fillRect(0, 0, 40, 40);
      ASSERT_EQ(colorAt(canvas, 20, 20), "#00ff00") << x << ", setting " << setting;
    }
  }
}

TEST(CanvasLimits, FarShapesStillCoverWhatTheyShould) {
  for (const double far : {1e4, 1e9, 1e30}) {
    Canvas canvas(40, 40);
    canvas.moveTo(-far, -far);
    canvas.lineTo(far, 20 - far / 1e30);
    canvas.lineTo(-far, 20 - far / 1e30);
    canvas.fill();
    EXPECT_NEAR(inkOf(canvas), 40 * (20 - far / 1e30), 1) << far;
  }
}

TEST(CanvasLimits, DrawsAPathOfAMillionSegments) {
  Canvas canvas(200, 200);
  for (int i = 0; i < 1'000'000; ++i) {
    const Vec2 point = Vec2{100, 100} + fromPolar(tau * i / 1e6, 80);
    canvas.lineTo(point.x, point.y);
  }
  canvas.fill();
  EXPECT_NEAR(inkOf(canvas), pi * 80 * 80, 10);
}

}  // namespace
}  // namespace gesso::test
