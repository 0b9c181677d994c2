#include <gmock/gmock.h>
#include <gesso/engine/ui/typewriter.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/warning_log.hpp"

namespace gesso {
namespace {

/// How many letters show after each tenth of a second, at ten a second and with a pause of two.
std::vector<int> revealOf(const char* text) {
  Typewriter speech({text}, {.lettersPerSecond = 10, .sentencePause = 0.2});
  std::vector<int> counts;
  while (!speech.finished()) {
    speech.update(0.1);
    counts.push_back(speech.shown());
  }
  return counts;
}

TEST(Typewriter, CountsTheGraphemeClustersOfUnicode) {
  for (const char* one : {"a", "e\u0301\u0323", "\r\n", "👍🏽", "👨‍👩‍👧", "🇯🇵", "1\ufe0f\u20e3",
                          "\u1112\u1161\u11ab", "한", "क्षि", "กำ", "\xff"}) {
    EXPECT_EQ(Typewriter({one}).length(), 1) << one;
    EXPECT_EQ(Typewriter({std::string(one) + one + one}).length(), 3) << one;
  }
  EXPECT_EQ(Typewriter({"\u0915\u093f\u094d\u0937"}).length(), 2);  // A spacing mark ends a conjunct.
  EXPECT_EQ(Typewriter({"fi لا"}).length(), 5);
  EXPECT_EQ(Typewriter({"a", Image(ImageData(2, 2)), "", "b"}).length(), 3);
}

TEST(Typewriter, RestsOnlyBetweenSentences) {
  using testing::ElementsAre;
  EXPECT_THAT(revealOf("a. b."), ElementsAre(1, 2, 2, 2, 3, 4, 5));
  EXPECT_THAT(revealOf("3.5"), ElementsAre(1, 2, 3));
  EXPECT_THAT(revealOf("?!\" a"), ElementsAre(1, 2, 3, 3, 3, 4, 5));
  EXPECT_THAT(revealOf("好。好"), ElementsAre(1, 2, 2, 2, 3));
}

TEST(Typewriter, KeepsItsPaceAtAnyStepRateAndThroughASave) {
  const Typewriter start({"One. ", {"Two", "red"}, std::string(100, 'x')}, {.sentencePause = 0.2});
  for (const int rate : {1, 50, 60, 144}) {
    Typewriter speech = start;
    for (int step = 0; step < rate; ++step) speech.update(1.0 / rate);
    speech = *deserializeState<Typewriter>(serializeState(speech), "save");
    for (int step = 0; step < rate; ++step) speech.update(1.0 / rate);
    EXPECT_EQ(speech.shown(), 2 * 30 - 6) << rate;
    EXPECT_EQ(speech.text()[1].color, Color("red"));
  }
}

TEST(Typewriter, KnowsAnyMomentWhereverItIs) {
  Typewriter speech("a. b.", {.lettersPerSecond = 10, .sentencePause = 0.2});
  speech.update(0.25);
  EXPECT_DOUBLE_EQ(speech.duration(), 0.7);
  std::vector<int> counts;
  for (const double time : {-1.0, 0.09, 0.1, 0.49, 0.5, 0.7, 1e300}) counts.push_back(speech.shownAt(time));
  EXPECT_THAT(counts, testing::ElementsAre(0, 0, 1, 2, 3, 5, 5));
  EXPECT_EQ(speech.shown(), 2);
  EXPECT_EQ(Typewriter({{"Hello", "gold"}}).text().at(0).color, Color("gold"));
}

TEST(Typewriter, ReportsLettersAndItsEndOnce) {
  Typewriter speech({"a bc"}, {.lettersPerSecond = 1});
  speech.update(1);
  EXPECT_TRUE(speech.justTyped());
  speech.update(1);
  EXPECT_FALSE(speech.justTyped());
  EXPECT_FALSE(speech.justFinished());
  speech.finish();
  EXPECT_EQ(speech.shown(), 4);
  speech.update(0);
  EXPECT_TRUE(speech.justFinished());
  speech.update(1);
  EXPECT_FALSE(speech.justFinished());
}

TEST(Typewriter, WithNoSpeedItShowsAllAndSaysSo) {
  const test::WarningLog log;
  EXPECT_EQ(Typewriter({"abc"}, {.lettersPerSecond = 0}).shown(), 3);
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("speed above 0")));
}

}  // namespace
}  // namespace gesso
