#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "sim/css/color.hpp"
#include "sim/css/filter.hpp"
#include "support/warning_log.hpp"

namespace gesso::css {
namespace {

std::string parsed(std::string_view css) {
  const std::optional<Color> color = Color::parse(css);
  return color ? color->toString() : "invalid";
}

void expectColors(std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [css, expected] : cases) EXPECT_EQ(parsed(css), expected) << css;
}

TEST(Color, ReadsHexAndNames) {
  expectColors({{"#4D7cfF", "#4d7cff"},
                {"#f80", "#ff8800"},
                {"#f803", "rgba(255, 136, 0, 0.2)"},
                {"#01020380", "rgba(1, 2, 3, 0.5)"},
                {"\t#abc\n", "#aabbcc"},
                {"tomato", "#ff6347"},
                {"tan", "#d2b48c"},
                {" RebeccaPurple ", "#663399"},
                {"transparent", "rgba(0, 0, 0, 0)"},
                {"currentColor", "#000000"}});
}

TEST(Color, ReadsRgbInBothSyntaxesAndClamps) {
  expectColors({{"rgb(1,22,133)", "#011685"},
                {"RGBA( 1 , 2 , 3 )", "#010203"},
                {"rgb(1 2 3 / 25%)", "rgba(1, 2, 3, 0.25)"},
                {"rgba(9,9,9,.5)", "rgba(9, 9, 9, 0.5)"},
                {"rgb(999, -5, 1e999)", "#ff00ff"},
                {"rgb(100% 51 none)", "#ff3300"},
                {"rgb(127.5,0.4,2550)", "#8000ff"},
                {"rgba(0,0,0,7)", "#000000"},
                {"rgb(1 /* two */ 2 3", "#010203"},
                {"rgba(0,0,0,0.30000000000000004)", "rgba(0, 0, 0, 0.3)"}});
}

TEST(Color, ReadsHuesInAnyUnitAndTurn) {
  for (const char* css :
       {"hsl(120,100%,25%)", "hsl(120 100% 25%)", "hsla(480deg, 100%, 25%, 1)", "hsl(-240 100 25)",
        "hsl(0.333333turn 200% 25%)", "hsl(2.0944rad 100% 25%)", "hsl(133.333grad 100% 25%)", "hwb(120 0% 50%)"}) {
    EXPECT_EQ(parsed(css), "#008000") << css;
  }
  EXPECT_EQ(parsed("hwb(10 30% 90%)"), "#404040");
}

// The coordinates are those that CSS Color 4 gives for the primaries of sRGB.
TEST(Color, ConvertsOtherSpacesToSrgb) {
  expectColors({{"lab(54.29 80.8 69.89)", "#ff0000"},
                {"lch(29.568% 131.2 301.36)", "#0000ff"},
                {"oklab(0.86644 -0.23389 0.1795)", "#00ff00"},
                {"oklch(45.2% 0.3132 264.05deg)", "#0000ff"},
                {"color(srgb 1 20% 0 / 0.5)", "rgba(255, 51, 0, 0.5)"},
                {"color(srgb-linear 0.21586 0 1)", "#8000ff"},
                {"color(display-p3 0.9175 0.2003 0.1386)", "#ff0000"},
                {"color(xyz 0.95046 1 1.08906)", "#ffffff"},
                {"color(display-p3 0 1 0)", "#00ff00"}});
}

TEST(Color, RejectsWhatABrowserRejects) {
  for (const char* css : {"",
                          "#",
                          "#12",
                          "#12345",
                          "#12345g",
                          "fff",
                          "re",
                          "redd",
                          "red blue",
                          "red;",
                          "\"red\"",
                          "rgb",
                          "rgb()",
                          "rgb(1,2)",
                          "rgb(1,2,3,)",
                          "rgb(1,2,3,4,5)",
                          "rgb (1,2,3)",
                          "rgb(1,2 3)",
                          "rgb(1 2 3 4)",
                          "rgb(1,2,3/4)",
                          "rgb(1%,2,3)",
                          "rgb(none,2,3)",
                          "rgb(1.,2,3)",
                          "rgb(1,2,3))",
                          "rgba(1,2,3,0.)",
                          "rgba(1,2,3,0.x)",
                          "rgb(1px 2 3)",
                          "rgb(NaN,0,0)",
                          "hsl(1,2,3)",
                          "hsl(1%,2%,3%)",
                          "hsl(1 2%,3%)",
                          "hwb(1,2%,3%)",
                          "color(nope 1 1 1)"}) {
    EXPECT_EQ(parsed(css), "invalid") << css;
  }
}

TEST(Color, ShortCutsAgreeWithTheScanner) {
  std::mt19937 random(1);
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto digits = [&](unsigned most) {
    std::string text;
    for (unsigned count = random() % most + 1; count > 0; --count) text += static_cast<char>('0' + random() % 10);
    return text;
  };
  int valid = 0;
  for (int round = 0; round < 20000; ++round) {
    const bool hsl = round % 2 == 0;
    const char* separator = pick({",", ", ", " "});
    std::string css = hsl ? pick({"hsl(", "hsla("}) : pick({"rgb(", "rgba("});
    for (int i = 0; i < 3; ++i) {
      css += digits(hsl && i > 0 ? 2 : 3);
      if (random() % 5 == 0) css += '.' + digits(9);
      css += std::string(hsl && i > 0 ? "%" : "") + (i < 2 ? separator : "");
    }
    if (random() % 2 == 0) {
      css += pick({",0.", ", 0.", ",.", ",", ",1."});
      css += digits(5);
    }
    css += ')';
    if (random() % 4 == 0) css.at(random() % css.size()) = *pick({" ", ",", ".", ")", "0", "x", "%", "-", "\xff", ":"});

    Scanner scanner(css);
    const std::optional<Color> slow = readColor(scanner);
    ASSERT_EQ(parsed(css), slow && scanner.atEnd() ? slow->toString() : "invalid") << css;
    valid += slow.has_value();
  }
  EXPECT_GT(valid, 10000);
}

TEST(Color, EveryAlphaSurvivesBeingWritten) {
  for (int alpha = 0; alpha < 256; ++alpha) {
    const Color color(1, 2, 3, alpha);
    EXPECT_EQ(Color::parse(color.toString()), color) << color.toString();
  }
  EXPECT_EQ(Color(0, 0, 0, 1).toString(), "rgba(0, 0, 0, 0.004)");
}

TEST(Color, NumbersOutOfRangeAreClamped) {
  EXPECT_EQ(Color::hsl(-120, 5, 0.5, 0.5), Color(0, 0, 255, 128));
  EXPECT_EQ(Color::hsl(NAN, 1, 0.5), Color(255, 0, 0));
  EXPECT_EQ(Color(1, 2, 3).withAlpha(NAN).a, 0);
  EXPECT_EQ(Color(1, 2, 3, 4).withAlpha(9).a, 255);
}

TEST(Color, AnInvalidLiteralIsBlackAndReported) {
  const test::WarningLog log;
  EXPECT_EQ(Color("gold"), Color(255, 215, 0));
  EXPECT_EQ(Color("golden"), Color(0, 0, 0));
  EXPECT_EQ(log.messages(), std::vector<std::string>{"\"golden\" is not a CSS colour, so black is used"});
}

TEST(Scanner, TellsAnExponentFromAUnit) {
  Scanner scanner("1e2em -.5E-1% 3ex");
  for (const Numeric& expected : {Numeric{100, "em"}, Numeric{-0.05, "%"}, Numeric{3, "ex"}}) {
    const Numeric found = scanner.numeric().value();
    EXPECT_EQ(found.value, expected.value);
    EXPECT_EQ(found.unit, expected.unit);
  }
  EXPECT_TRUE(scanner.atEnd());
}

TEST(Scanner, ReadsEscapes) {
  EXPECT_EQ(unescape(Scanner(R"('it\'s \4e2d \1F642' x)").string().value()), "it's 中🙂");
  EXPECT_EQ(unescape(Scanner(R"(\31 2\ b c)").identifier()), "12 b");
  EXPECT_FALSE(Scanner("'broken\nline'").string());
}

TEST(Filter, ReadsEachFunctionInOrder) {
  const std::vector<std::pair<FilterKind, double>> expected = {
      {FilterKind::Blur, 4},      {FilterKind::Brightness, 1.5}, {FilterKind::Contrast, 2},
      {FilterKind::Grayscale, 1}, {FilterKind::HueRotate, pi},   {FilterKind::Invert, 1},
      {FilterKind::Opacity, 0.4}, {FilterKind::Saturate, 3},     {FilterKind::Sepia, 0.6}};
  const auto functions = parseFilter(
                             "blur(3pt) brightness(150%)CONTRAST(2) grayscale(7) hue-rotate(0.5turn) invert() "
                             "opacity(.4) saturate( 3 ) sepia(60%")
                             .value();
  ASSERT_EQ(functions.size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(functions[i].kind, expected[i].first);
    EXPECT_DOUBLE_EQ(functions[i].amount, expected[i].second);
  }
  EXPECT_TRUE(parseFilter(" None ").value().empty());
}

TEST(Filter, DropShadowTakesItsColourAtEitherEnd) {
  for (const char* css : {"drop-shadow(1px -2px 3px rgb(255 0 0))", "drop-shadow(red 1px -2px 3px)"}) {
    const FilterFunction shadow = parseFilter(css).value().at(0);
    EXPECT_EQ(shadow.offset, (Vec2{1, -2}));
    EXPECT_EQ(shadow.amount, 3);
    EXPECT_EQ(shadow.color, Color(255, 0, 0));
  }
  EXPECT_EQ(parseFilter("drop-shadow(0 0)").value().at(0).color, Color(0, 0, 0));
}

TEST(Filter, RejectsInvalidValuesAndLongLists) {
  for (const char* css :
       {"", "blur", "blur(3)", "blur(-1px)", "blur(5%)", "sepia(-1)", "sepia(1px)", "hue-rotate(90)", "none blur(1px)",
        "blur(1px), sepia(1)", "drop-shadow(1px)", "drop-shadow(red 1px 1px red)", "url(#a)"}) {
    EXPECT_FALSE(parseFilter(css)) << css;
  }
  std::string many;
  for (int i = 0; i < 64; ++i) many += "invert()";
  EXPECT_TRUE(parseFilter(many));
  EXPECT_FALSE(parseFilter(many + "invert()"));
  std::string blurs;
  for (int i = 0; i < 6; ++i) blurs += "blur(1px) drop-shadow(1px 1px) ";
  EXPECT_TRUE(parseFilter(blurs + "invert()"));
  EXPECT_FALSE(parseFilter(blurs + "blur(1px)"));
}

// The expected colours are Chromium's.
TEST(Colors, MixCalculateAndDeriveFromOthers) {
  for (const auto& [css, expected] : std::initializer_list<std::pair<const char*, Color>>{
           {"color-mix(in srgb, red, blue)", {128, 0, 128}},
           {"color-mix(in oklch, gold 30%, teal)", {49, 165, 124}},
           {"color-mix(in hsl longer hue, red, lime)", {0, 0, 255}},
           {"color-mix(in lab, white, black 20%)", {198, 198, 198}},
           {"color-mix(in hwb, white, #369)", {153, 179, 204}},
           {"rgb(from red b g r)", {0, 0, 255}},
           {"hsl(from teal calc(h + 120) s l)", {128, 0, 128}},
           {"oklch(from #369 calc(l * 1.2) c h)", {80, 132, 185}},
           {"rgb(calc(100 + 100) min(300, 40) 0)", {200, 40, 0}},
           {"hsl(calc(1turn / 3) 100% 50%)", {0, 255, 0}},
           {"color(rec2020 0.5 0.4 0.3)", {154, 112, 87}},
           {"color(a98-rgb 0.5 0.4 0.3)", {137, 102, 74}},
           {"color(prophoto-rgb 0.5 0.4 0.3)", {171, 115, 90}},
           {"color(from orange xyz y x z)", {216, 198, 0}},
           {"LinkText", {0, 0, 238}},
           {"color-mix(in srgb, red 25%, transparent 25%)", {255, 0, 0, 64}}}) {
    EXPECT_EQ(Color::parse(css), expected) << css;
  }
  for (const char* css : {"rgb(calc(1+2) 0 0)", "rgb(calc(10% + 5) 0 0)", "color-mix(in rgb, red, blue)",
                          "color-mix(in srgb, red -1%, blue)", "color-mix(in srgb longer hue, red, blue)",
                          "rgb(from red r, g, b)", "rgb(from red h g b)", "srgb(1 0 0)"}) {
    EXPECT_FALSE(Color::parse(css)) << css;
  }
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += i < 20 ? "rgb(from " : i == 20 ? "rgb(" : "calc(";
  EXPECT_FALSE(Color::parse(deep));
}

}  // namespace
}  // namespace gesso::css
