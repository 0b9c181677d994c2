#include <gmock/gmock.h>

#include "canvas/lettering/slices.hpp"
#include "support/picture.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;

Canvas lettered(const char* font = "40px 'Liberation Sans'") {
  Canvas canvas(500, 200);
  canvas.setFont(font);
  canvas.setTextRendering("geometricPrecision");
  return canvas;
}

std::vector<std::string> textsOf(const std::vector<TextShape>& shapes) {
  std::vector<std::string> texts;
  texts.reserve(shapes.size());
  for (const TextShape& shape : shapes) texts.push_back(shape.text);
  return texts;
}

TEST(TextShapes, DrawWhatFillTextDraws) {
  for (const char* align : {"left", "center", "right"}) {
    const char* const text = "AV سلام 日本 🙂";
    Canvas expected = lettered();
    Canvas whole = lettered();
    Canvas apart = lettered();
    for (Canvas* canvas : {&expected, &whole, &apart}) {
      canvas->setTextAlign(align);
      canvas->setTextBaseline("top");
    }
    expected.fillText(text, 250.3, 60.6);
    const TextShapes shapes = whole.textShapes(text, {250.3, 60.6});
    whole.fillText(shapes);
    for (const TextShape& word : shapes.words) apart.fillText(word);
    EXPECT_GT(inkOf(expected), 1000);
    EXPECT_LE(largestDifference(whole, expected), 2) << align;
    EXPECT_LE(largestDifference(apart, expected), 2) << align;
  }
}

TEST(TextShapes, ClustersAreKernedAndFillTheLine) {
  const Canvas canvas = lettered();
  const TextShapes shapes = canvas.textShapes("AV a", {10, 50});
  ASSERT_THAT(textsOf(shapes.clusters), ElementsAre("A", "V", "a"));
  EXPECT_NEAR(shapes.clusters[1].origin.x, 10 + canvas.measureText("AV").width - canvas.measureText("V").width, 1e-6);
  EXPECT_LT(shapes.clusters[0].box.width, canvas.measureText("A").width - 2);
  const TextMetrics metrics = canvas.measureText("AV a");
  EXPECT_TRUE(isNear(shapes.box.position(), {10, 50 - metrics.fontBoundingBoxAscent}));
  EXPECT_TRUE(
      isNear(shapes.box.size(), {metrics.width, metrics.fontBoundingBoxAscent + metrics.fontBoundingBoxDescent}));
  EXPECT_NEAR(shapes.outline.bounds().y, 50 - metrics.actualBoundingBoxAscent, 0.05);
  EXPECT_EQ(shapes.origin, (Vec2{10, 50}));
}

TEST(TextShapes, LigaturesMarksAndEmojiAreOneClusterEach) {
  const TextShapes shapes = lettered("40px 'DejaVu Serif'").textShapes("fin e\u0301 👨‍👩‍👧");
  ASSERT_THAT(textsOf(shapes.clusters), ElementsAre("fi", "n", "e\u0301", "👨‍👩‍👧"));
  EXPECT_TRUE(shapes.clusters[3].outline.empty());
  EXPECT_EQ(shapes.clusters[3].pictures.size(), 1);
}

TEST(TextShapes, ArabicComesInReadingOrderAndJoined) {
  const Canvas canvas = lettered("40px 'DejaVu Sans'");
  const TextShapes shapes = canvas.textShapes("Go سلام عل");
  ASSERT_THAT(textsOf(shapes.clusters), ElementsAre("G", "o", "س", "لا", "م", "ع", "ل"));
  EXPECT_THAT(textsOf(shapes.words), ElementsAre("Go", "سلام", "عل"));
  EXPECT_NEAR(shapes.clusters[3].box.right(), shapes.clusters[2].box.x, 1e-6);
  EXPECT_LT(shapes.words[2].box.right(), shapes.words[1].box.x);
  EXPECT_EQ(shapes.words[1].origin, shapes.clusters[4].origin);
  EXPECT_LT(shapes.clusters[2].box.width, canvas.measureText("س").width - 5);
}

TEST(TextShapes, ChineseWordsKeepTheirPunctuation) {
  const TextShapes shapes = lettered().textShapes("你好，世界");
  EXPECT_THAT(textsOf(shapes.words), ElementsAre("你", "好，", "世", "界"));
  ASSERT_EQ(shapes.clusters.size(), 5);
  EXPECT_EQ(shapes.clusters[2].word, 1);
}

TEST(TextShapes, AParagraphIsWrappedAsFillParagraphWrapsIt) {
  const char* const text = "One two three four\n\nfive six seven eight nine ten";
  const Rect box{20, 10, 260, 190};
  Canvas expected = lettered();
  Canvas actual = lettered();
  for (Canvas* canvas : {&expected, &actual}) canvas->setTextAlign("center");
  expected.fillParagraph(text, box, 1.1);
  const TextShapes shapes = actual.paragraphShapes(text, box, 1.1);
  for (const TextShape& line : shapes.lines) actual.fillText(line);
  EXPECT_LE(largestDifference(actual, expected), 2);
  EXPECT_THAT(textsOf(shapes.lines), ElementsAre("One two three", "four", "five six seven"));
  EXPECT_EQ(shapes.text, "One two three\nfour\nfive six seven");
  EXPECT_EQ(shapes.clusters.back().line, 2);
  EXPECT_EQ(shapes.clusters.back().word, 6);
}

TEST(TextShapes, FollowAPathAndStopAtItsEnds) {
  const Canvas canvas = lettered();
  const TextShapes straight = canvas.textShapes("abc");
  const TextShapes down = canvas.textShapesAlong("abc", PathMeasure(Path2D("M100 0v55")), 10);
  ASSERT_THAT(textsOf(down.clusters), ElementsAre("a", "b"));
  EXPECT_TRUE(isNear(down.clusters[1].origin, {100, 10 + straight.clusters[1].origin.x}));
  EXPECT_NEAR(down.clusters[1].rotation, pi / 2, 1e-9);
  EXPECT_NEAR(down.clusters[1].outline.bounds().width, straight.clusters[1].outline.bounds().height, 1e-9);
}

TEST(TextShapes, GoRoundAClosedPath) {
  Canvas canvas = lettered();
  canvas.setTextAlign("center");
  Path2D circle;
  circle.arc(0, 0, 100, 0, tau);
  const TextShapes shapes = canvas.textShapesAlong("HH", PathMeasure(circle));
  ASSERT_EQ(shapes.clusters.size(), 2);
  const double turn = canvas.measureText("H").width / 2 / 100;
  EXPECT_NEAR(shapes.clusters[0].rotation, pi / 2 - turn, 1e-3);
  EXPECT_NEAR(shapes.clusters[1].rotation, pi / 2 + turn, 1e-3);
}

TEST(TextShapes, InADryRunDoNotDependOnFonts) {
  Canvas canvas = lettered();
  CanvasAccess::setDryRun(canvas, true);
  const TextShapes shapes = canvas.textShapes("iW 日");
  EXPECT_THAT(textsOf(shapes.words), ElementsAre("iW", "日"));
  EXPECT_EQ(shapes.outline.bounds(), (Rect{0, -32, 120, 32}));
}

TEST(TextShapes, MendBadTextAndReportBadArguments) {
  const Canvas canvas = lettered();
  const WarningLog log;
  EXPECT_EQ(canvas.textShapes("a\xff\tb").text, "a\ufffd b");
  EXPECT_TRUE(canvas.textShapes("").clusters.empty());
  EXPECT_TRUE(canvas.textShapesAlong("a", PathMeasure()).clusters.empty());
  EXPECT_EQ(canvas.textShapes(std::string(16384, 'i')).clusters.size(), 16384);
  EXPECT_TRUE(log.messages().empty());
  EXPECT_TRUE(canvas.textShapes(std::string(16385, 'i')).clusters.empty());
  EXPECT_TRUE(canvas.textShapes("a", {NAN, 0}).clusters.empty());
  EXPECT_TRUE(canvas.paragraphShapes("a", {0, 0, 99, 99}, 0).clusters.empty());
  EXPECT_EQ(log.messages().size(), 3);
}

TEST(TracedLine, IsCutOnlyWhereLettersJoin) {
  std::vector<lettering::Cluster> clusters{
      {.left = 20, .right = 30}, {.left = 10, .right = 20}, {.left = 0, .right = 10}};
  // Two joined letters with a hole across the joint, a letter that overhangs, and a dot over the first.
  const Path2D line("M11 0h18v9h-18zM18 2v2h4v-2zM1 10h12v2h-12zM21 -5h2v2h-2z");
  lettering::shareOut(PathAccess::view(line), clusters);
  EXPECT_EQ(clusters[0].outline.bounds(), (Rect{20, -5, 9, 14}));
  EXPECT_EQ(clusters[1].outline.bounds(), (Rect{11, 0, 9, 9}));
  EXPECT_EQ(clusters[2].outline.bounds(), (Rect{1, 10, 12, 2}));
  Canvas canvas(40, 20);
  canvas.fill(clusters[1].outline);
  EXPECT_NEAR(inkOf(canvas), 81 - 4, 0.1);
}

Vec2 centerOfInk(const Canvas& canvas) {
  const PixelView view = CanvasAccess::pixels(canvas);
  Vec2 sum;
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) sum += Vec2{x + 0.5, y + 0.5} * (view.pixels[y * view.stride + x] >> 24);
  }
  return sum / (255 * inkOf(canvas));
}

TEST(MovingText, GlidesWithGeometricPrecisionAndOtherwiseSitsOnPixels) {
  const auto centerAt = [](const char* rendering, double shift, double zoom) {
    Canvas canvas = lettered("18px 'Liberation Sans'");
    canvas.setTextRendering(rendering);
    canvas.scale(zoom, zoom);
    canvas.fillText("Gliding along", 20 + shift, 100 + shift);
    return centerOfInk(canvas);
  };
  const Vec2 still = centerAt("geometricPrecision", 0, 1);
  for (int i = 1; i < 10; ++i) {
    EXPECT_TRUE(isNear(centerAt("geometricPrecision", i / 10.0, 1), still + Vec2{i / 10.0, i / 10.0}, 0.05));
    EXPECT_TRUE(isNear(centerAt("geometricPrecision", 0, 1 + i / 1000.0), still * (1 + i / 1000.0), 0.05));
  }
  EXPECT_NEAR(centerAt("auto", 0.4, 1).y, centerAt("auto", 0, 1).y, 0.02);
}

}  // namespace
}  // namespace gesso::test
