#include <gmock/gmock.h>
#include <gesso/canvas/context/canvas.hpp>

#include "support/warning_log.hpp"

namespace gesso {
namespace {

class TextDrawing : public testing::Test {
 protected:
  TextDrawing() { canvas.setFont("40px 'Liberation Sans'"); }

  /// What was drawn since the last call.
  ImageData take() {
    ImageData pixels = canvas.getImageData(0, 0, canvas.width(), canvas.height());
    canvas.clearRect(-1e4, -1e4, 2e4, 2e4);
    return pixels;
  }

  /// The box of the pixels that are at least a quarter covered.
  Rect takeInk() {
    const ImageData pixels = take();
    Vec2 least{1e9, 1e9};
    Vec2 most;
    for (int y = 0; y < pixels.height(); ++y) {
      for (int x = 0; x < pixels.width(); ++x) {
        if (pixels.pixel(x, y).a < 64) continue;
        least = {std::min<double>(least.x, x), std::min<double>(least.y, y)};
        most = {std::max(most.x, x + 1.0), std::max(most.y, y + 1.0)};
      }
    }
    return most == Vec2{} ? Rect{} : Rect{least.x, least.y, most.x - least.x, most.y - least.y};
  }

  Canvas canvas{600, 160};
};

TEST_F(TextDrawing, InkFillsTheMeasuredBoxForEveryAlignmentAndBaseline) {
  for (const char* align : {"left", "center", "right"}) {
    for (const char* baseline : {"top", "hanging", "middle", "alphabetic", "ideographic", "bottom"}) {
      SCOPED_TRACE(std::string(align) + ' ' + baseline);
      canvas.setTextAlign(align);
      canvas.setTextBaseline(baseline);
      const TextMetrics m = canvas.measureText("Hgj 日本");
      canvas.fillText("Hgj 日本", 300, 80);
      const Rect ink = takeInk();
      EXPECT_NEAR(ink.x, 300 - m.actualBoundingBoxLeft, 1.5);
      EXPECT_NEAR(ink.right(), 300 + m.actualBoundingBoxRight, 1.5);
      EXPECT_NEAR(ink.y, 80 - m.actualBoundingBoxAscent, 1.5);
      EXPECT_NEAR(ink.bottom(), 80 + m.actualBoundingBoxDescent, 1.5);
    }
  }
}

TEST_F(TextDrawing, TheMeasuredWidthOfMixedScriptsIsTheDistanceDrawn) {
  const std::string text = "Go سلام عليكم 日本 🙂";
  canvas.fillText(text + "|", 10, 80);
  const ImageData together = take();
  canvas.fillText(text, 10, 80);
  canvas.fillText("|", 10 + canvas.measureText(text).width, 80);
  EXPECT_EQ(take(), together);
}

TEST_F(TextDrawing, MaxWidthSqueezesButNeverStretches) {
  canvas.fillText("HHHH", 0, 80);
  const Rect natural = takeInk();
  canvas.fillText("HHHH", 0, 80, 500);
  EXPECT_EQ(takeInk(), natural);
  canvas.fillText("HHHH", 0, 80, canvas.measureText("HHHH").width / 2);
  const Rect squeezed = takeInk();
  EXPECT_NEAR(squeezed.width, natural.width / 2, 1.5);
  EXPECT_EQ(squeezed.height, natural.height);
  canvas.fillText("HHHH", 0, 80, 0);
  EXPECT_EQ(takeInk(), Rect{});
}

TEST_F(TextDrawing, AStrokeStraddlesTheOutline) {
  canvas.setFont("bold 140px 'Liberation Sans'");
  canvas.fillText("I", 50, 130);
  const Rect filled = takeInk();
  canvas.setLineWidth(6);
  canvas.strokeText("I", 50, 130);
  EXPECT_EQ(canvas.getImageData(filled.center().x, filled.center().y, 1, 1).pixel(0, 0).a, 0);
  EXPECT_EQ(takeInk(), filled.grown(3));
}

TEST_F(TextDrawing, AnEmojiKeepsItsColoursAndTakesTheAlpha) {
  canvas.setFillStyle("blue");
  canvas.setGlobalAlpha(0.5);
  canvas.fillText("🟥", 0, 80);
  const Color center = take().pixel(25, 66);
  EXPECT_GT(center.r, 200);
  EXPECT_LT(center.b, 100);
  EXPECT_NEAR(center.a, 128, 1);
}

TEST_F(TextDrawing, AParagraphIsItsLinesUpToTheBottomOfItsBox) {
  canvas.setFont("20px 'Liberation Mono'");
  canvas.setTextAlign("center");
  EXPECT_EQ(canvas.fillParagraph("one two three 你好，世界。", {100, 10, 90, 70}, 1.5), 120);
  const ImageData paragraph = take();
  EXPECT_EQ(canvas.textBaseline(), TextBaseline::Alphabetic);
  canvas.setTextBaseline("middle");
  canvas.fillText("one two", 145, 25);
  canvas.fillText("three", 145, 55);
  EXPECT_EQ(take(), paragraph);
}

TEST_F(TextDrawing, AParagraphShowsItsFirstLineHoweverLowItsBox) {
  canvas.fillParagraph("one", {0, 0, 90, 70});
  const ImageData roomy = take();
  canvas.fillParagraph("one", {0, 0, 90, 10});
  EXPECT_EQ(take(), roomy);
}

TEST_F(TextDrawing, ABadFontIsIgnoredAndHugeTextIsDrawn) {
  const test::WarningLog log;
  canvas.setFont("large");
  EXPECT_EQ(canvas.font(), "40px \"Liberation Sans\"");
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("setFont")));

  canvas.setFont("1e30px 'DejaVu Sans'");
  canvas.fillText(std::string(60000, 'W'), -1e300, 1e300);
  EXPECT_EQ(takeInk(), Rect{});
  canvas.fillText("█", -1000, 1000);
  EXPECT_EQ(takeInk(), (Rect{0, 0, 600, 160}));
}

TEST_F(TextDrawing, AnEmojiTakesTheGlobalAlphaUnderAGradient) {
  CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 99, 0);
  gradient.addColorStop(0, "red");
  canvas.setFillStyle(gradient);
  canvas.setGlobalAlpha(0.25);
  canvas.fillText("🟩", 10, 50);
  EXPECT_EQ(take().pixel(35, 36).a, 64);
}

TEST_F(TextDrawing, MaxWidthSqueezesThePenToo) {
  canvas.setLineWidth(20);
  canvas.strokeText("H", 100, 80, canvas.measureText("H").width / 4);
  const Rect squeezed = takeInk();
  canvas.strokeText("H", 100, 80);
  const Rect plain = takeInk();
  EXPECT_NEAR(squeezed.width, plain.width / 4, 1.5);
  EXPECT_EQ(squeezed.height, plain.height);
}

TEST_F(TextDrawing, TheBaselinesOfATinyFontAreNotRounded) {
  canvas.setFont("1px 'Liberation Sans'");
  EXPECT_NEAR(canvas.measureText("H").hangingBaseline, 0.724, 0.001);
  EXPECT_NEAR(canvas.measureText("H").ideographicBaseline, -0.212, 0.001);
}

TEST_F(TextDrawing, TheLanguageChoosesAFontsOwnForms) {
  const auto drawn = [&](const char* language) {
    canvas.setLang(language);
    canvas.fillText("б", 10, 80);  // Serbian has a form of its own.
    return take();
  };
  canvas.setFont("60px 'DejaVu Sans'");
  EXPECT_TRUE(drawn("ru") == drawn("inherit"));
  const ImageData serbian = drawn("sr");
  EXPECT_FALSE(serbian == drawn("ru"));
  const test::WarningLog log;
  canvas.setLang("no such; tag");
  EXPECT_EQ(canvas.lang(), "ru");
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso
