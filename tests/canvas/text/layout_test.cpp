#include <gmock/gmock.h>

#include <thread>

#include "canvas/text/native/face.hpp"
#include "support/warning_log.hpp"

namespace gesso::text {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Style styled(std::string_view font = "100px 'Liberation Sans'") {
  Style style;
  style.font = parseFont(font);
  return style;
}

double widthOf(std::string_view text, const Style& style = styled()) { return shape(text, style)->width; }

using GlyphIds = std::vector<std::pair<const Face*, std::uint32_t>>;

/// The glyphs of each piece shaped alone, one piece after another from left to right.
GlyphIds glyphsOf(std::initializer_list<std::string_view> pieces, const Style& style = styled()) {
  GlyphIds ids;
  for (const std::string_view piece : pieces) {
    const auto line = shape(piece, style);
    for (const Glyph& glyph : line->glyphs) ids.emplace_back(glyph.face, glyph.id);
  }
  return ids;
}

TEST(Shaping, KernsUnlessToldNotTo) {
  Style style = styled();
  const double apart = widthOf("A") + widthOf("V");
  EXPECT_LT(widthOf("AV", style), apart - 5);
  style.kerning = FontKerning::None;
  EXPECT_EQ(widthOf("AV", style), apart);
}

TEST(Shaping, MixedScriptsKeepTheirOrderAndJoining) {
  const std::string_view text = "Go سلام عليكم 日本 🙂";
  EXPECT_EQ(glyphsOf({text}), glyphsOf({"Go ", "عليكم", " ", "سلام", " ", "日本", " ", "🙂"}));
  EXPECT_NE(glyphsOf({"سلام"}).back(), glyphsOf({"س"}).back());
  EXPECT_EQ(glyphsOf({"سلام"}).size(), 3);  // Lam and alef make one ligature.

  const auto line = shape(text, styled());
  for (const Glyph& glyph : line->glyphs) EXPECT_NE(glyph.id, 0);
  EXPECT_TRUE(std::ranges::is_sorted(line->glyphs, {}, &Glyph::x));
  EXPECT_NEAR(measure(text, styled()).width, line->glyphs.back().x + widthOf("🙂"), 1e-3);
}

TEST(Shaping, DevanagariReordersVowelsAndFormsConjuncts) {
  const GlyphIds syllable = glyphsOf({"कि"});
  ASSERT_EQ(syllable.size(), 2);
  EXPECT_EQ(syllable[1], glyphsOf({"क"}).at(0));  // The vowel sign is written first.
  EXPECT_EQ(glyphsOf({"क्ष"}).size(), 1);
}

TEST(Shaping, DirectionDecidesWhereNeutralsGo) {
  Style style = styled();
  EXPECT_EQ(glyphsOf({"א 12 ב"}, style), glyphsOf({"ב", " ", "12", " ", "א"}));
  style.direction = TextDirection::Rtl;
  EXPECT_EQ(glyphsOf({"ab!"}, style), glyphsOf({"!ab"}));
  EXPECT_EQ(glyphsOf({"(א"}, style), glyphsOf({"א", ")"}));
}

TEST(Shaping, AMissingCharacterTakesOneBox) {
  const GlyphIds ids = glyphsOf({"\U0010fffd"});
  ASSERT_EQ(ids.size(), 1);
  EXPECT_EQ(ids[0].second, 0);
  EXPECT_GT(widthOf("\U0010fffd"), 0);
}

TEST(Shaping, BrokenUtf8AndLineEndsAreReplaced) {
  EXPECT_EQ(glyphsOf({"a\xe6\x97z\xff"}), glyphsOf({"a\ufffdz\ufffd"}));
  EXPECT_EQ(glyphsOf({"\xed\xa0\x80"}), glyphsOf({"\ufffd\ufffd\ufffd"}));
  EXPECT_EQ(glyphsOf({"a\tb\nc"}), glyphsOf({"a b c"}));
}

TEST(Shaping, AnAccentStaysInItsLettersFace) {
  EXPECT_EQ(glyphsOf({"e\u0301"}), glyphsOf({"é"}));
  const GlyphIds ids = glyphsOf({"x\u20d7"});
  ASSERT_EQ(ids.size(), 2);
  EXPECT_EQ(ids[0].first, ids[1].first);
  EXPECT_NE(ids[1].second, 0);
}

TEST(Shaping, EmojiSequencesAreOneColourPicture) {
  for (const char* emoji : {"🙂", "✌", "❤\ufe0f", "👍🏽", "👨\u200d👩\u200d👧", "🇯🇵", "1\ufe0f\u20e3"}) {
    const auto line = shape(emoji, styled("100px 'DejaVu Sans'"));
    const Glyph glyph = line->glyphs.at(0);
    EXPECT_TRUE(glyph.colored) << emoji;
    EXPECT_NEAR(line->width, 124.6, 0.5) << emoji;
    const GlyphPicture picture = glyphPicture(*glyph.face, glyph.id);
    EXPECT_FALSE(picture.image.empty()) << emoji;
    EXPECT_NEAR(picture.toEms.f, -0.93, 0.01) << emoji;
  }
  for (const char* text : {"❤", "1", "☕\ufe0e"}) EXPECT_FALSE(shape(text, styled())->glyphs.at(0).colored) << text;
}

TEST(Shaping, SpacingIsAddedPerClusterAndPerSpace) {
  Style style = styled();
  style.letterSpacing = {0.1, "em"};
  style.wordSpacing = {7};
  EXPECT_DOUBLE_EQ(widthOf("a b", style), widthOf("a b") + 37);
  EXPECT_DOUBLE_EQ(widthOf("x\u20d7\u200b", style), widthOf("x\u20d7") + 10);
  EXPECT_EQ(glyphsOf({"fi"}, style), glyphsOf({"f", "i"}));
  EXPECT_EQ(widthOf("سلام", style), widthOf("سلام"));
  EXPECT_DOUBLE_EQ(widthOf(" سلام🙂", style), widthOf(" سلام🙂") + 20);
}

TEST(Shaping, SmallCapsAreShrunkCapitalsWhenAFaceHasNone) {
  Style style = styled();
  style.caps = FontVariantCaps::SmallCaps;
  EXPECT_EQ(glyphsOf({"Hé жωłß"}, style), glyphsOf({"HÉ ЖΩŁSS"}));
  EXPECT_DOUBLE_EQ(widthOf("Hh", style), widthOf("H") * 1.7);
  style.caps = FontVariantCaps::AllSmallCaps;
  EXPECT_DOUBLE_EQ(widthOf("Hh", style), widthOf("H") * 1.4);
}

TEST(Shaping, TwoThousandLinesThatComeAgainStayCached) {
  std::vector<std::shared_ptr<const Line>> first;
  const auto label = [](int i) { return "Player " + std::to_string(i) + " scored again"; };
  first.reserve(2000);
  for (int i = 0; i < 2000; ++i) shape(label(i), styled());
  for (int i = 0; i < 2000; ++i) first.push_back(shape(label(i), styled()));
  for (int i = 0; i < 2000; ++i) ASSERT_EQ(shape(label(i), styled()), first[i]);
}

TEST(Shaping, AnOverlongLineIsRefused) {
  const test::WarningLog log;
  EXPECT_EQ(shape(std::string(65536, 'a'), styled())->glyphs.size(), 65536);
  EXPECT_THAT(shape(std::string(65537, 'a'), styled())->glyphs, IsEmpty());
  EXPECT_THAT(log.messages(), ElementsAre(testing::HasSubstr("65,536 bytes")));
}

TEST(Shaping, ThreadsGetTheSameResults) {
  double widths[4] = {};
  {
    std::vector<std::jthread> threads;
    for (double& sum : widths) {
      threads.emplace_back([&sum] {
        for (int i = 1; i < 100; ++i)
          sum += widthOf("日本 " + std::to_string(i), styled(std::to_string(i) + "px serif"));
      });
    }
  }
  EXPECT_GT(widths[0], 0);
  EXPECT_THAT(widths, testing::Each(widths[0]));
}

// The expected figures are Chromium's, which rounds each glyph's box out to whole pixels.
TEST(Metrics, MatchABrowser) {
  const TextMetrics m = measure("Hamb AV1", styled());
  EXPECT_NEAR(m.width, 470.61, 0.01);
  EXPECT_NEAR(widthOf("سلام عليكم", styled("bold 26px 'WenQuanYi Micro Hei'")), 123.78, 0.01);
  EXPECT_NEAR(m.actualBoundingBoxLeft, -8, 1);
  EXPECT_NEAR(m.actualBoundingBoxRight, 465.99, 1);
  EXPECT_NEAR(m.actualBoundingBoxAscent, 73, 1);
  EXPECT_NEAR(m.actualBoundingBoxDescent, 1, 1);
  EXPECT_EQ(m.fontBoundingBoxAscent, 90);
  EXPECT_EQ(m.fontBoundingBoxDescent, 22);
  EXPECT_EQ(m.emHeightAscent + m.emHeightDescent, 100);

  Style style = styled();
  for (const auto& [baseline, down] : {std::pair{TextBaseline::Top, 77.58},
                                       {TextBaseline::Hanging, 72},
                                       {TextBaseline::Middle, 27.58},
                                       {TextBaseline::Ideographic, -22},
                                       {TextBaseline::Bottom, -22.42}}) {
    style.baseline = baseline;
    EXPECT_NEAR(lineOrigin(0, style).y, down, 0.01);
    EXPECT_NEAR(measure("x", style).alphabeticBaseline, -down, 0.01);
  }
}

TEST(Metrics, AreTakenFromTheAlignmentPoint) {
  Style style = styled();
  const TextMetrics fromLeft = measure("Hi", style);
  style.align = TextAlign::Center;
  EXPECT_DOUBLE_EQ(measure("Hi", style).actualBoundingBoxLeft, fromLeft.actualBoundingBoxLeft + fromLeft.width / 2);
  style.direction = TextDirection::Rtl;
  for (const auto& [align, x] :
       {std::pair{TextAlign::Start, -8}, {TextAlign::End, 0}, {TextAlign::Left, 0}, {TextAlign::Right, -8}}) {
    style.align = align;
    EXPECT_EQ(lineOrigin(8, style).x, x);
  }
  EXPECT_EQ(measure("", styled()).actualBoundingBoxRight, 0);
}

/// Wraps where a Latin letter is just over 6 wide and a Chinese character is 10.
std::vector<std::string_view> wrapped(std::string_view text, double width) {
  return wrap(text, width, styled("10px 'Liberation Mono'"));
}

TEST(Wrapping, BreaksAfterSpacesAndHyphens) {
  EXPECT_THAT(wrapped("one two   three well-known", 43), ElementsAre("one two", "three", "well-", "known"));
  EXPECT_THAT(wrapped("a\u00a0b c\u00a0d", 31), ElementsAre("a\u00a0b", "c\u00a0d"));
}

TEST(Wrapping, KeepsTheAuthorsLineEnds) {
  EXPECT_THAT(wrapped("a\r\n\n  b\n", 100), ElementsAre("a", "", "  b"));
  EXPECT_THAT(wrapped("", 100), IsEmpty());
}

TEST(Wrapping, ChineseBreaksAnywhereButNotBeforeClosingOrAfterOpeningMarks) {
  EXPECT_THAT(wrapped("你好吗，世界「和平」。", 41), ElementsAre("你好吗，", "世界「和", "平」。"));
  EXPECT_THAT(wrapped("你好吗，世界「和", 31), ElementsAre("你好", "吗，世", "界「和"));
}

TEST(Wrapping, BreaksBetweenEmojiButNotInsideAFlag) {
  EXPECT_THAT(wrapped("a🇯🇵🙂🇫🇷🇧🇷", 32), ElementsAre("a🇯🇵🙂", "🇫🇷🇧🇷"));
}

TEST(Wrapping, AWordTooWideIsSplitBetweenClusters) {
  EXPECT_THAT(wrapped("abcdefg h", 19), ElementsAre("abc", "def", "g h"));
  EXPECT_THAT(wrapped("e\u0301👨\u200d👩\u200d👧 z", 0), ElementsAre("e\u0301", "👨\u200d👩\u200d👧", "z"));
}

}  // namespace
}  // namespace gesso::text
