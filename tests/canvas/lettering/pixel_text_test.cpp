#include <gmock/gmock.h>
#include <gesso/canvas.hpp>

#include "canvas/lettering/pixel_art.hpp"
#include "support/picture.hpp"
#include "support/pixel_font.hpp"

namespace gesso::test {
namespace {

bool hasOnlyHardPixels(const Canvas& canvas) {
  return std::ranges::all_of(bytesOf(canvas), [](std::uint8_t byte) { return byte == 0 || byte == 255; });
}

TEST(PixelText, LandsOnWholePixelsWhereverItIsPut) {
  const Rows expected = {"..........", ".#..###.#.", ".#...#....", ".##..#..#.", "........#."};
  for (const Vec2 at : {Vec2{1, 1}, Vec2{0.6, 1.4}, Vec2{1.49, 0.5}}) {
    Canvas canvas = canvasWith(tinyFont(), 10, 5);
    canvas.fillText("LTj", at);
    EXPECT_EQ(rowsOf(canvas), expected);
  }
  Canvas canvas = canvasWith(tinyFont(), 10, 5);
  canvas.setTextAlign("center");
  canvas.setTextBaseline("alphabetic");
  canvas.fillText("LTj", 5, 4);
  EXPECT_EQ(rowsOf(canvas), expected);
  EXPECT_EQ(canvas.measureText("LTj").actualBoundingBoxLeft, 4);
}

TEST(PixelText, IsEnlargedWithoutSmoothingBySizeTransformOrScale) {
  const Rows expected = {"##..", "##..", "##..", "##..", "####", "####"};
  Canvas bySize = canvasWith(tinyFont(), 4, 6);
  bySize.setFont(tinyFont().css(8));
  Canvas byTransform = canvasWith(tinyFont(), 4, 6);
  byTransform.scale(2, 2);
  Canvas byScale = canvasWith(tinyFont(), 2, 3, {.scale = 2});
  for (Canvas* canvas : {&bySize, &byTransform, &byScale}) {
    canvas->fillText("L", 0.3, 0.3);
    EXPECT_EQ(rowsOf(*canvas), expected);
    EXPECT_TRUE(canvas->imageSmoothingEnabled());
  }
}

TEST(PixelText, FollowsSpacingAndWrapsAsAParagraph) {
  Canvas canvas = canvasWith(tinyFont(), 8, 8);
  EXPECT_EQ(canvas.fillParagraph("L L T", {0, 0, 8, 8}, 1), 8);
  EXPECT_EQ(rowsOf(canvas),
            (Rows{"#....#..", "#....#..", "##...##.", "........", "###.....", ".#......", ".#......", "........"}));
  canvas.setLetterSpacing("1px");
  canvas.setWordSpacing("10px");
  EXPECT_EQ(canvas.measureText("L T").width, 3 + 2 + 4 + 3 * 1 + 10);
}

TEST(PixelText, AStrokeIsABorderOfWholePixels) {
  for (const bool square : {true, false}) {
    Canvas canvas = canvasWith(tinyFont(), 4, 5);
    canvas.setLineWidth(2);
    canvas.setLineJoin(square ? "miter" : "round");
    canvas.strokeText("L", 1, 1);
    canvas.fillText("L", 1, 1);
    EXPECT_EQ(rowsOf(canvas),
              square ? (Rows{"kkk.", "k#k.", "k#kk", "k##k", "kkkk"}) : (Rows{".k..", "k#k.", "k#k.", "k##k", ".kk."}));
  }
}

TEST(PixelText, HasOneShadowBehindAllOfIt) {
  Canvas canvas = canvasWith(tinyFont(), 7, 3);
  canvas.setShadowColor("red");
  canvas.setShadowOffsetX(-3);
  canvas.fillText("LT", 0, 0);
  EXPECT_EQ(rowsOf(canvas), (Rows{"#rr###.", "#r..#..", "##..#.."}));
}

TEST(PixelText, GradientsAndShapesCoverTheSamePixels) {
  Canvas plain = canvasWith(tinyFont(), 16, 5);
  plain.fillText("oj LT", 0.4, 0.6);
  Canvas shapes = canvasWith(tinyFont(), 16, 5);
  shapes.fillText(shapes.textShapes("oj LT", {0.4, 0.6}));
  EXPECT_EQ(rowsOf(shapes), rowsOf(plain));
  CanvasGradient white = Canvas::createLinearGradient(0, 0, 9, 0);
  white.addColorStop(0, "white");
  Canvas graded = canvasWith(tinyFont(), 16, 5);
  graded.setFillStyle(white);
  graded.fillText("oj LT", 0.4, 0.6);
  EXPECT_EQ(rowsOf(graded), rowsOf(plain));
}

TEST(PixelText, TheTracedShapeOfAnyPixelsFillsExactlyThem) {
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    Rows rows(7, std::string(9, '.'));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return random.next() % 2 == 0 ? 'k' : '.'; });
    Canvas canvas(9, 7);
    canvas.fill(lettering::traceShape(Image(pixelsOfRows(rows))));
    EXPECT_EQ(rowsOf(canvas), rows);
  }
}

TEST(PixelText, WhatTheFontLacksComesFromAnotherInPixels) {
  Canvas canvas = canvasWith(tinyFont(), 60, 30);
  canvas.setFont(tinyFont().css(16));
  canvas.fillText("L", 0, 8);
  const double alone = inkOf(canvas);
  canvas.fillText("L語", 0, 8);
  EXPECT_GT(inkOf(canvas), alone);
  EXPECT_TRUE(hasOnlyHardPixels(canvas));
  EXPECT_EQ(canvas.measureText("L語T").width, 4 * 3 + 16 + 4 * 4);
}

TEST(PixelText, AnyFontCanBePixelatedAndLosesNoThinStroke) {
  for (int size = 8; size <= 24; ++size) {
    Canvas canvas(300, 40);
    canvas.setFont(std::to_string(size) + "px 'Liberation Serif'");
    canvas.setTextRendering("pixelated");
    canvas.fillText("Hamburg سلام", 20.3, 30.4);
    EXPECT_TRUE(hasOnlyHardPixels(canvas)) << size;
    const double width = canvas.measureText("Hamburg").width;
    EXPECT_EQ(width, std::round(width));
    // Its stem is a twentieth of an em wide.
    canvas.fillText("|", 5, 30);
    for (int y = 30 - size / 2; y < 30; ++y) EXPECT_LT(rowsOf(canvas)[y].find('k'), 12) << size;
  }
}

TEST(PixelText, APixelatedFKeepsItsBarAtTheHeightOfAnX) {
  for (int size = 11; size <= 20; ++size) {
    Canvas canvas(40, 20);
    canvas.setFont(std::to_string(size) + "px 'Liberation Sans'");
    canvas.setTextRendering("pixelated");
    canvas.fillText("f", 10, 20);
    const auto top = static_cast<int>(20 - canvas.measureText("x").actualBoundingBoxAscent);
    const Rows rows = rowsOf(canvas);
    EXPECT_GT(std::ranges::count(rows[top], 'k'), std::ranges::count(rows[19], 'k')) << size;
  }
}

TEST(PixelText, TracesAndSvgShowItWithoutTheFont) {
  const auto draw = [](Canvas& canvas) {
    canvas.setFont(tinyFont().css(8));
    canvas.setLineWidth(4);
    canvas.strokeText("LoT", 3, 9);
    canvas.setFillStyle("red");
    canvas.fillText("LoT", 3, 9);
    canvas.fillParagraph({"j", {"T", "blue"}, Image(pixelsOfRows({"gg"}))}, {0, 12, 30, 10}, 1);
  };
  const TempFolder folder;
  Canvas traced(30, 22);
  Result<TraceRecorder> recorder = TraceRecorder::start(traced, folder / "text.json");
  draw(traced);
  ASSERT_TRUE(recorder->finish());
  EXPECT_THAT(folder.read("text.json"), testing::Not(testing::HasSubstr("fillText")));
  Canvas played(30, 22);
  loadTrace(folder / "text.json")->play(played);
  EXPECT_EQ(rowsOf(played), rowsOf(traced));

  Canvas exported(30, 22);
  SvgRecorder svg(exported);
  draw(exported);
  Canvas shown(30, 22);
  decodeSvg(svg.text(), "text.svg")->draw(shown);
  EXPECT_EQ(rowsOf(shown), rowsOf(traced));
}

}  // namespace
}  // namespace gesso::test
