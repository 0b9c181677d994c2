#include "engine/tweaks/tweak_file.hpp"

#include <gmock/gmock.h>

namespace gesso {
namespace {

using testing::HasSubstr;

std::string refusal(const std::string& text) { return parseTweaks(text, "jump.tweaks").error().message; }

TEST(TweakFile, ReadsTheSameHoweverItWasSaved) {
  const TweakValues expected{{"jump height", "12.5"}, {"sky", "#87ceeb"}};
  for (const char* text : {"jump height = 12.5\nsky = #87ceeb\n", "jump height=12.5\nsky=#87ceeb",
                           "\xEF\xBB\xBFjump height = 12.5\r\nsky = #87ceeb\r\n", "jump height = 12.5\rsky = #87ceeb\r",
                           "# Caf\xE9\n\n\tjump height\t=  12.5  # was 10\n  sky = #87ceeb #pale\n\n",
                           "sky = \"#87ceeb\" # pale\njump height = \"12.5\"\n"}) {
    EXPECT_EQ(*parseTweaks(text, "jump.tweaks"), expected) << text;
  }
}

TEST(TweakFile, AMistakeIsNamedWithItsLine) {
  EXPECT_EQ(refusal("a = 1\r\ngravity 900\r\n"), "jump.tweaks:2: expected NAME = VALUE");
  EXPECT_EQ(refusal("a = 1\n\na = 2\n"), "jump.tweaks:3: \"a\" is given twice");
  EXPECT_EQ(refusal("a = # later"), "jump.tweaks:1: expected a value after the =");
  EXPECT_THAT(refusal(" = 1"), HasSubstr("jump.tweaks:1: expected a name"));
  EXPECT_THAT(refusal(std::string("\xFF\xFE"
                                  "a\0=\0"
                                  "1\0",
                                  8)),
              HasSubstr("jump.tweaks:1: is not UTF-8"));
}

TEST(TweakFile, IsRefusedOnlyPastItsLimits) {
  std::string text;
  for (std::size_t i = 0; i < maxTweaks; ++i) text += "n" + std::to_string(i) + " = 1\n";
  EXPECT_EQ(refusal(text), "");
  EXPECT_EQ(refusal(text + "more = 1"), "jump.tweaks:1001: there are more than 1,000 tweaks");
  EXPECT_EQ(refusal("a = " + std::string(1000, '1')), "");
  EXPECT_THAT(refusal("a = " + std::string(1001, '1')), HasSubstr("limit"));
}

TEST(TweakFile, AnEditKeepsTheOrderCommentsAndLineEnds) {
  EXPECT_EQ(editTweaks("\xEF\xBB\xBF# Jump\r\nz  =  1 # one\r\nb = 2\r\nc = 3 # why\r\nd = 4",
                       {{"z", "10"}, {"b", ""}, {"c", ""}, {"a", "true"}, {"never", ""}}),
            "\xEF\xBB\xBF# Jump\r\nz  =  10 # one\r\n# why\r\nd = 4\r\na = true\r\n");
  EXPECT_EQ(editTweaks("", {{"a", "1"}}), "a = 1\n");
}

}  // namespace
}  // namespace gesso
