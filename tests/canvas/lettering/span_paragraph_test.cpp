#include <gmock/gmock.h>

#include "support/picture.hpp"
#include "support/pixel_font.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

Rows paragraphRows(std::initializer_list<TextSpan> spans, int width, int height, int letters = allLetters) {
  Canvas canvas = canvasWith(tinyFont(), width, height);
  canvas.fillParagraph(spans, {0, 0, 1.0 * width, 1.0 * height}, 1, letters);
  EXPECT_EQ(std::get<Color>(canvas.fillStyle()), Color("white"));
  return rowsOf(canvas);
}

TEST(SpanParagraph, HasColoursAndIcons) {
  const TextSpan icon(Image(pixelsOfRows({"bgg", "bgg"})), {1, 0, 2, 2});
  EXPECT_EQ(paragraphRows({"L", icon, {"T", "red"}, "L"}, 13, 4),
            (Rows{"#.....rrr.#..", "#..gg..r..#..", "##.gg..r..##.", "............."}));
}

TEST(SpanParagraph, AnIconThatIsFarTooTallIsShrunkToTheFont) {
  const Image tall(pixelsOfRows(Rows(12, "gggggg")));
  EXPECT_EQ(paragraphRows({tall, "L"}, 6, 4), (Rows{"gg.#..", "gg.#..", "gg.##.", "gg...."}));
}

TEST(SpanParagraph, AnIconTakesItsRoomWhenLinesAreWrapped) {
  const Image wide(pixelsOfRows({"ggggg", "ggggg"}));
  EXPECT_EQ(paragraphRows({"L ", wide}, 11, 8)[1], "#....ggggg.");
  EXPECT_EQ(paragraphRows({"L ", wide}, 10, 8)[5], "ggggg.....");
}

TEST(SpanParagraph, AWordIsRevealedOnTheLineWhereItWillEnd) {
  // "L T" would fit on the first line.
  EXPECT_EQ(paragraphRows({"L T", "T"}, 9, 8, 3), (Rows{"#........", "#........", "##.......", ".........",  //
                                                        "###......", ".#.......", ".#.......", "........."}));
  EXPECT_EQ(paragraphRows({"L"}, 3, 1, 0), Rows{"..."});
  EXPECT_EQ(paragraphRows({"L"}, 3, 1, -5), Rows{"..."});
}

TEST(SpanParagraph, EachLetterAddsInkAndMovesNoneInAnyScript) {
  const std::vector<TextSpan> spans = {"Ae\u0301", {"سلم", "red"}, Image(pixelsOfRows({"g"})), "日👍🏽", "\xff"};
  constexpr int letters = 2 + 3 + 1 + 2 + 1;
  for (const char* rendering : {"auto", "pixelated"}) {
    std::vector<std::uint8_t> before;
    double inkBefore = 0;
    for (int shown = 1; shown <= letters + 1; ++shown) {
      Canvas canvas(100, 100);
      canvas.setFont("24px 'Liberation Sans'");
      canvas.setTextAlign("center");
      canvas.setTextRendering(rendering);
      canvas.fillParagraph(spans, {0, 0, 100, 100}, 1.3, shown);
      const std::vector<std::uint8_t> now = bytesOf(canvas);
      int lost = 0;
      for (std::size_t alpha = 3; alpha < before.size(); alpha += 4) lost = std::max(lost, before[alpha] - now[alpha]);
      EXPECT_LE(lost, 1) << rendering << shown;
      EXPECT_EQ(inkOf(canvas) > inkBefore, shown <= letters) << rendering << shown;
      before = now;
      inkBefore = inkOf(canvas);
    }
  }
}

TEST(SpanParagraph, SpansAreSetAsTheSameTextWithout) {
  Canvas plain(120, 90);
  Canvas spans(120, 90);
  for (Canvas* canvas : {&plain, &spans}) {
    canvas->setFont("20px 'Liberation Sans'");
    canvas->setTextAlign("right");
    canvas->setTextRendering("geometricPrecision");
  }
  const Rect box{0, 0, 120, 60};
  EXPECT_EQ(spans.fillParagraph({"A", "VA <b>", "[red]\n", "{0} and so on and on"}, box),
            plain.fillParagraph("AVA <b>[red]\n{0} and so on and on", box));
  EXPECT_GT(inkOf(plain), 100);
  EXPECT_LE(largestDifference(spans, plain), 1);
}

TEST(SpanParagraph, TooLongATextIsLeftOutAndReported) {
  const WarningLog log;
  Canvas canvas(20, 20);
  EXPECT_EQ(canvas.fillParagraph({std::string(16384, 'a'), "b"}, {0, 0, 20, 20}), 0);
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("16,384 bytes")));
}

}  // namespace
}  // namespace gesso::test
