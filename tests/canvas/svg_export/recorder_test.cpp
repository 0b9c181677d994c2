// Exports are drawn again by gesso's reader, and by Chromium in scripts/check_svg_export.

#include <gmock/gmock.h>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/canvas/svg_export/svg_recorder.hpp>

#include "support/picture.hpp"
#include "support/sampler_drawing.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SvgOut : public testing::Test {
 protected:
  Canvas redrawn(double scale = 1) {
    Canvas again(canvas.width(), canvas.height(), {.scale = scale});
    decodeSvg(recorder.text(), "out.svg")->draw(again);
    return again;
  }
  int count(std::string_view piece) {
    const std::string text = recorder.text();
    int found = 0;
    for (std::size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++found;
    return found;
  }

  Canvas canvas{100, 100};
  SvgRecorder recorder{canvas};
};

TEST_F(SvgOut, ShapesClipsLayersAndBlendsStayVectors) {
  CanvasGradient gradient = Canvas::createRadialGradient(20, 20, 2, 25, 20, 40);
  gradient.addColorStop(0, "red");
  gradient.addColorStop(1, "#0000ff80");
  canvas.setFillStyle(gradient);
  canvas.fillRect(0, 0, 60, 60);
  canvas.clip(Path2D("M10 10h70v80H10z"));
  canvas.setGlobalCompositeOperation("multiply");
  canvas.setGlobalAlpha(0.5);
  canvas.beginLayer();
  canvas.scale(2, 1);
  canvas.setLineWidth(4);
  canvas.setLineDash({6, 2});
  canvas.setStrokeStyle("lime");
  canvas.strokeRect(10, 30, 40, 40);
  canvas.endLayer();
  EXPECT_EQ(count("<image"), 0);
  EXPECT_LE(largestDifference(redrawn(), canvas), 2);
}

TEST_F(SvgOut, StaysSharpWhenEnlarged) {
  canvas.fillRect(10.25, 10, 20, 20);
  const std::vector<std::uint8_t> bytes = bytesOf(redrawn(4));
  EXPECT_EQ(std::ranges::count(bytes, 255), 80 * 80);
}

TEST_F(SvgOut, PixelsStandOnlyForWhatSvgCannotSay) {
  canvas.setFillStyle("red");
  canvas.fillRect(0, 0, 90, 90);
  canvas.setGlobalCompositeOperation("destination-out");
  canvas.setGlobalAlpha(0.5);
  canvas.fillRect(10, 10, 20, 20);
  canvas.setGlobalCompositeOperation("source-over");
  canvas.fillRect(20, 20, 20, 20);
  EXPECT_THAT(recorder.text(), HasSubstr(R"(<image x="9" y="9" width="22" height="22")"));
  EXPECT_EQ(count("fill=\"#ff0000\""), 2);
  EXPECT_LE(largestDifference(redrawn(), canvas), 1);
}

TEST_F(SvgOut, EveryOperationGivesTheCanvasPicture) {
  for (int operation = 0; operation <= static_cast<int>(CompositeOperation::Luminosity); ++operation) {
    canvas.reset();
    canvas.setFillStyle("#ff8000c0");
    canvas.fillRect(10, 10, 50, 50);
    canvas.clip(Path2D("M0 20h70v70H0z"));
    canvas.setGlobalCompositeOperation(static_cast<CompositeOperation>(operation));
    canvas.setFillStyle("#2080ffc0");
    canvas.fillRect(30, 30, 50, 50);
    EXPECT_LE(largestDifference(redrawn(), canvas), 2) << operation;
  }
}

TEST_F(SvgOut, ALayersOwnFilterIsKeptWithItsReach) {
  canvas.beginLayer({.filter = "blur(3px)"});
  canvas.fillRect(40, 40, 20, 20);
  canvas.endLayer();
  EXPECT_THAT(recorder.text(), HasSubstr(R"(stdDeviation="3")"));
  EXPECT_LE(largestDifference(redrawn(), canvas), 1);
  canvas.beginLayer({.filter = "outline(5px red)"});
  canvas.fillRect(10, 10, 10, 10);
  canvas.endLayer();
  EXPECT_EQ(colorAt(redrawn(), 6, 15), "#ff0000");
}

TEST_F(SvgOut, CrowdsKeepTheirColoursAndPlacesAndShareOneImage) {
  const CircleInstance circles[] = {{20, 20, 9, "red"}, {50, 20, 9, "blue"}};
  canvas.fillCircles(circles);
  const Image image = imageOf(4, 4, [](int, int) { return Color("lime"); });
  const SpriteInstance sprites[] = {{{0, 0, 4, 4}, Transform::translation({10, 60})},
                                    {{0, 0, 4, 4}, Transform::translation({50, 60}), {255, 255, 255, 128}}};
  canvas.drawSprites(image, sprites);
  canvas.fillRect(80, 80, 10, 10);
  const Canvas again = redrawn();
  for (const auto& [x, y] : {std::pair(20, 20), {50, 20}, {11, 61}, {51, 61}, {85, 85}, {1, 1}})
    EXPECT_EQ(colorAt(again, x, y), colorAt(canvas, x, y));
  EXPECT_EQ(count("<image"), 1);
}

TEST_F(SvgOut, TextIsOutlinesAndEscapedText) {
  canvas.setFont("20px 'Liberation Sans'");
  canvas.fillText("</text><b>&\x01\xff", 0, 50);
  EXPECT_THAT(recorder.text(), HasSubstr(">&lt;/text&gt;&lt;b&gt;&amp;\xef\xbf\xbd\xef\xbf\xbd</text>"));
  const WarningLog log;
  EXPECT_NEAR(inkOf(redrawn()), inkOf(canvas), inkOf(canvas) / 10);
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST_F(SvgOut, ForgetsWhatIsWhollyCoveredAndSkipsWhatTheCanvasIgnores) {
  const WarningLog quiet;
  canvas.setFillStyle("#123456");
  canvas.fillRect(0, 0, 10, 10);
  canvas.setFillStyle("white");
  canvas.fillRect(0, 0, 100, 100);
  canvas.fillRect(0, 0, std::nan(""), 5);
  canvas.fillRect(500, 0, 5, 5);
  EXPECT_EQ(count("<path"), 1);
  canvas.clearRect(0, 0, 100, 100);
  EXPECT_EQ(count("<path"), 0);
}

TEST_F(SvgOut, ManyPatchesOfPixelsStayFew) {
  for (int i = 0; i < 500; ++i) {
    canvas.setGlobalCompositeOperation(i % 2 == 0 ? "source-over" : "xor");
    canvas.setFillStyle(Color::hsl(i, 1, 0.5));
    canvas.fillRect(i * 7 % 90, i * 13 % 90, 8, 8);
  }
  EXPECT_LE(count("<image"), 49);
  EXPECT_LE(largestDifference(redrawn(), canvas), 1);
}

TEST(SvgRecorder, KeepsWhatTheCanvasHeldAndItsClip) {
  Canvas canvas(100, 100, {.scale = 2});
  canvas.fillRect(0, 0, 10, 10);
  canvas.save();
  canvas.clip(Path2D("M50 50h10v10H50z"));
  SvgRecorder recorder(canvas);
  canvas.fillRect(0, 0, 100, 100);
  canvas.restore();
  canvas.fillRect(90, 90, 10, 10);
  const Svg picture = *decodeSvg(recorder.text(), "out.svg");
  EXPECT_EQ(picture.size(), (Vec2{100, 100}));
  Canvas again(100, 100, {.scale = 2});
  picture.draw(again);
  EXPECT_EQ(largestDifference(again, canvas), 0);
}

TEST(SvgRecorder, ChangesNoPixelOfTheCanvas) {
  Canvas plain(samplerSize, samplerSize);
  Canvas recorded(samplerSize, samplerSize);
  SvgRecorder recorder(recorded);
  drawSampler(plain);
  drawSampler(recorded);
  EXPECT_LE(largestDifference(plain, recorded), 1);
  EXPECT_THAT(recorder.text(), Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace gesso::test
