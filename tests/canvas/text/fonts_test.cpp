#include <gmock/gmock.h>
#include <gesso/canvas/text/font.hpp>

#include <gesso/sim/state/state.hpp>
#include "canvas/text/cache.hpp"
#include "canvas/text/native/font_library.hpp"
#include "canvas/text/native/system_fonts.hpp"
#include "support/temp_folder.hpp"
#include "system/file.hpp"

namespace gesso::text {
namespace {

using testing::HasSubstr;

std::string written(std::string_view css) {
  const auto font = parseFont(css);
  return font ? serialize(*font) : "invalid";
}

const Face* faceOf(std::string_view css) {
  return facesFor({.font = parseFont(css), .letterSpacing{}, .wordSpacing{}})->at(0);
}

double widthIn(std::string_view css, std::string_view text = "Hamburg") {
  Style style;
  style.font = parseFont(css);
  return shape(text, style)->width;
}

std::string fileOf(std::string_view family, int weight = 400) {
  const SystemFonts system;
  SystemFont newest{.path = "no such font is installed"};
  for (const SystemFont* font : system.family(family)) {
    const bool fits = font->traits.weight == weight && !font->traits.italic && font->traits.width == 100;
    if (fits && font->version >= newest.version) newest = *font;
  }
  return newest.path;
}

// The expected strings are Chromium's.
TEST(FontString, IsWrittenBackAsABrowserWritesIt) {
  EXPECT_EQ(written("italic 700 12pt/2 a  b, \"c d\", 'e', Serif"), "italic bold 16px \"a b\", \"c d\", e, serif");
  EXPECT_EQ(written("italic small-caps 300 condensed 1.23456789px a"), "italic 300 small-caps 1.23457px a");
  EXPECT_EQ(written("normal normal normal normal 12px/normal 微软雅黑"), "12px 微软雅黑");
  EXPECT_EQ(written("bolder 2em 'a\\\"b', 'serif'"), "bold 20px \"a\\\"b\", \"serif\"");
  EXPECT_EQ(written("lighter 150% a"), "100 15px a");
  EXPECT_EQ(written("oblique large initial b"), "italic 18px \"initial b\"");
  EXPECT_EQ(written("1e6px a"), "10000px a");
  EXPECT_EQ(written("0 a"), "0px a");
  EXPECT_EQ(stretchOf(*parseFont("condensed 1px a")), FontStretch::Condensed);
}

TEST(FontString, NeedsASizeAndAFamily) {
  for (const char* css :
       {"", "12px", "serif", "12 a", "-1px a", "12px a,", "12px a;", "12px inherit", "12px a, default", "12px serif x",
        "bold bold 12px a", "12px/ a", "12px 3d", "1001 12px a", "normal normal normal normal normal 1px a"}) {
    EXPECT_EQ(written(css), "invalid") << css;
  }
  EXPECT_EQ(written("12px " + std::string(5000, 'a')), "invalid");
}

TEST(Spacing, IsACssLength) {
  EXPECT_EQ(Spacing::parse("1.50EM").value().toString(), "1.5em");
  EXPECT_EQ(Spacing::parse("0").value().toString(), "0px");
  EXPECT_EQ(toPixels(Spacing::parse("-0.5em").value(), 20), -10);
  for (const char* css : {"", "2", "5%", "1px 2px", "normal"}) EXPECT_FALSE(Spacing::parse(css)) << css;
}

TEST(FontMatching, SkipsUnknownFamiliesAndKnowsStandIns) {
  EXPECT_EQ(faceOf("9px 'No Such Font', 'dejavu SANS', serif"), faceOf("9px 'DejaVu Sans'"));
  EXPECT_NE(faceOf("9px 'DejaVu Sans'"), faceOf("9px serif"));
  EXPECT_EQ(faceOf("9px 'No Such Font'"), faceOf("9px serif"));
  // Arial's advances, in 2048ths of an em.
  for (const char* css : {"2048px Arial", "2048px Helvetica", "2048px sans-serif"})
    EXPECT_EQ(widthIn(css, "Hi"), 1479 + 455);
  EXPECT_EQ(widthIn("10px monospace", "iii"), widthIn("10px monospace", "WWW"));
}

TEST(FontMatching, TakesTheNearestWeight) {
  EXPECT_EQ(faceOf("500 9px Arial"), faceOf("9px Arial"));
  EXPECT_EQ(faceOf("100 9px Arial"), faceOf("9px Arial"));
  EXPECT_EQ(faceOf("600 9px Arial"), faceOf("bold 9px Arial"));
  EXPECT_NE(faceOf("bold 9px Arial"), faceOf("9px Arial"));
  EXPECT_EQ(faceOf("italic bold 9px Arial")->variant(), FaceVariant{});
}

Rect boundsOf(const Path& path) {
  const auto [left, right] = std::ranges::minmax(path.view().points, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(path.view().points, {}, &Vec2::y);
  return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

TEST(FontMatching, ThickensAndSlantsAFaceThatHasNoBoldOrItalic) {
  const auto bar = [](const std::string& look) {
    Style style;
    style.font = parseFont(look + " 9px 'WenQuanYi Micro Hei'");
    const Glyph glyph = shape("|", style)->glyphs.at(0);
    return boundsOf(*glyphOutline(*glyph.face, glyph.id));
  };
  const Rect plain = bar("normal");
  EXPECT_LT(plain.y, -0.6);
  EXPECT_NEAR(bar("bold").width, plain.width + 1.0 / 28, 1e-4);
  EXPECT_NEAR(bar("bold").center().x, plain.center().x, 1e-4);
  EXPECT_NEAR(bar("italic").right(), plain.right() - plain.y / 4, 1e-9);
}

TEST(LoadFont, MakesAFamilyKnownEvenAfterItWasMissed) {
  const double missed = widthIn("20px 'Game UI'");
  const Font font = *loadFont(fileOf("Liberation Mono"), {.family = "Game UI"});
  EXPECT_EQ(font.css(20), "20px \"Game UI\"");
  EXPECT_EQ(widthIn(font.css(20)), widthIn("20px 'Liberation Mono'"));
  EXPECT_NE(widthIn(font.css(20)), missed);
}

TEST(LoadFont, FilesUnderOneNameAreChosenByWeight) {
  ASSERT_TRUE(loadFont(fileOf("Liberation Serif", 700), {.family = "Pair"}));
  ASSERT_TRUE(loadFont(fileOf("Liberation Mono"), {.family = "Pair"}));
  EXPECT_EQ(widthIn("bold 20px Pair"), widthIn("bold 20px 'Liberation Serif'"));
  EXPECT_EQ(widthIn("20px Pair"), widthIn("20px 'Liberation Mono'"));

  const Face* before = faceOf("20px Pair");
  ASSERT_TRUE(loadFont(fileOf("Liberation Mono"), {.family = "Pair"}));
  EXPECT_EQ(faceOf("20px Pair"), before);
}

TEST(LoadFont, ReadsAnyFontOfACollectionFromMemory) {
  const std::vector<std::uint8_t> bytes = *os::readFile(fileOf("WenQuanYi Micro Hei"), 1 << 30);
  EXPECT_EQ(decodeFont(bytes, "wqy", {.index = 1})->family(), "WenQuanYi Micro Hei Mono");
  EXPECT_EQ(decodeFont(bytes, "wqy", {.index = 2}).error().message, "wqy: has no font 2; the last is 1");
}

TEST(LoadFont, SaysWhatIsWrongWithAFile) {
  const std::vector<std::uint8_t> bytes = *os::readFile(fileOf("Liberation Mono"), 1 << 30);
  EXPECT_EQ(decodeFont(std::span(bytes).first(5000), "a.ttf").error().message, "a.ttf: ends early, at byte 5000");
  EXPECT_EQ(decodeFont({}, "a.ttf").error().message, "a.ttf: is not a TTF, OTF or TTC font");
  EXPECT_THAT(decodeFont(os::asBytes("wOF2...."), "a").error().message, HasSubstr("convert it to TTF or OTF"));
  EXPECT_THAT(loadFont("missing.ttf").error().message, HasSubstr("missing.ttf: cannot read"));
}

#ifndef _WIN32  // It always has fonts.
[[noreturn]] void drawWithoutFonts() {
  {
    const test::TempFolder folder;
    setenv("FONTCONFIG_FILE",
           folder.write("fonts.conf", "<fontconfig><cachedir>" + folder.path() + "</cachedir></fontconfig>").c_str(),
           1);
    std::fprintf(stderr, "%g\n", widthIn("9px serif", "a") + widthIn("bold 12px Arial", "日本🙂"));
  }
  std::exit(0);
}

TEST(FontsDeathTest, AMachineWithNoFontsGetsOneWarning) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // A new process, which has not seen the fonts.
  EXPECT_EXIT(drawWithoutFonts(), testing::ExitedWithCode(0), "^gesso: warning: no fonts are installed[^\n]*\n0\n$");
}
#endif

TEST(Cache, KeepsWhatIsUsedAndDropsTheRest) {
  Cache<int> cache(10'000);
  const auto get = [&](int key) {
    return cache.get(bytesOf(key), {}, [&](std::size_t& bytes) {
      bytes += 1000;
      return std::make_shared<const int>(key);
    });
  };
  const std::weak_ptr<const int> used = get(-1);
  const std::weak_ptr<const int> unused = get(-2);
  for (int key = 0; key < 100; ++key) {
    EXPECT_EQ(*get(key), key);
    EXPECT_EQ(get(-1), used.lock());
  }
  EXPECT_TRUE(unused.expired());
}

TEST(LoadFont, EachFileIsReachedByItsOwnCss) {
  const std::tuple<const char*, int, const char*> files[] = {{"Liberation Serif", 400, "9px 'Liberation Serif'"},
                                                             {"Liberation Sans", 700, "bold 9px 'Liberation Sans'"},
                                                             {"Liberation Mono", 400, "9px 'Liberation Mono'"}};
  std::vector<Font> fonts;
  for (const auto& [family, weight, css] : files)
    fonts.push_back(*decodeFont(*os::readFile(fileOf(family, weight), 1 << 24), "a", {.family = "Shared"}));
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(widthIn(fonts[i].css(9)), widthIn(std::get<2>(files[i]))) << i;
    EXPECT_EQ(deserializeState<Font>(serializeState(fonts[i]), "save")->css(9), fonts[i].css(9));
  }
  EXPECT_EQ(fonts[2].css(9), "9px Shared");
}

TEST(Languages, ChineseIsKnownToTheSystemByItsRegion) {
  for (const auto& [tag, regional] :
       {std::pair{"zh", "zh-cn"}, {"zh-Hans-HK", "zh-cn"}, {"zh-Hant", "zh-tw"}, {"zh_HK", "zh-hk"}, {"ja", "ja"}})
    EXPECT_EQ(regionalLanguage(tag), regional);
}

}  // namespace
}  // namespace gesso::text
