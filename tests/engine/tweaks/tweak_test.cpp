#include <gmock/gmock.h>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/tweaks/tweak.hpp>

#include "engine/replay/recorder.hpp"
#include "engine/replay/recording.hpp"
#include "engine/tweaks/game_tweaks.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

namespace gesso {
namespace {

static_assert(std::same_as<decltype(tweak("", 1, 0, 2)), double>);
static_assert(std::same_as<decltype(tweak<int>("", 1, 0, 2)), int>);
static_assert(std::same_as<decltype(tweak("", 9.8, 0, 20)), double>);
static_assert(std::same_as<decltype(tweak("", "red")), Color>);
static_assert(std::same_as<decltype(tweak("", Ease::OutBack)), Easing>);

struct Dials {
  double first = tweak("first", 1.0, 0, 10);
  double number = 0;
  int count = 0;
  bool ghost = false;
  Vec2 sun{};
  double eased = 0;

  void update(Step& /*step*/) {
    number = tweak("number", 0.5, -1, 1);
    count = tweak<int>("count", 3, 1, 9);
    ghost = tweak("ghost", false);
    sun = tweak("sun", Vec2{1, 2}, {0, 0, 100, 50});
    eased = tweak("curve", Ease::Linear)(0.5);
  }
  void draw(Canvas& canvas) const {
    canvas.setFillStyle(tweak("sky", "blue"));
    canvas.fillRect(0, 0, 800, 600);
  }
};

TEST(Tweak, GivesTheCodesValueUntilItIsChangedAndAfterItIsReset) {
  Harness<Dials> run;
  run.step();
  EXPECT_EQ(run.game().number, 0.5);
  EXPECT_EQ(run.picture().pixel(5, 5), Color(0, 0, 255));
  for (const auto& [name, text] : TweakValues{{"number", "-.25"},
                                              {"count", "+7"},
                                              {"ghost", "On"},
                                              {"sun", "(30, 40)"},
                                              {"curve", "Ease::InQuad"},
                                              {"sky", "#102030"}}) {
    run.setTweak(name, text);
  }
  run.step();
  EXPECT_EQ(run.game().number, -0.25);
  EXPECT_EQ(run.game().count, 7);
  EXPECT_TRUE(run.game().ghost);
  EXPECT_EQ(run.game().sun, Vec2(30, 40));
  EXPECT_EQ(run.game().eased, 0.25);
  EXPECT_EQ(run.picture().pixel(5, 5), Color(16, 32, 48));
  run.setTweak("count", "");
  run.step();
  EXPECT_EQ(run.game().count, 3);
}

TEST(Tweak, ACopyOfTheGameKeepsItsOwn) {
  Harness<Dials> run;
  Harness<Dials> copy = run;
  run.setTweak("count", "5");
  run.step();
  copy.step();
  EXPECT_EQ(run.game().count, 5);
  EXPECT_EQ(copy.game().count, 3);
}

TEST(Tweak, AValueThatDoesNotFitIsReportedAndLeavesTheCodes) {
  for (const auto& [name, text] : std::vector<std::pair<std::string, std::string>>{{"number", "0,5"},
                                                                                   {"number", "1.01"},
                                                                                   {"number", "nan"},
                                                                                   {"count", "2.5"},
                                                                                   {"ghost", "perhaps"},
                                                                                   {"sun", "1"},
                                                                                   {"sun", "1, 51"},
                                                                                   {"sun", "1, 2, 3"},
                                                                                   {"curve", "wobbly"}}) {
    const test::WarningLog warnings;
    Harness<Dials> plain;
    Harness<Dials> run;
    run.setTweak(name, text);
    run.step();
    plain.step();
    EXPECT_EQ(run.hash(), plain.hash()) << text;
    EXPECT_THAT(warnings.messages(),
                testing::ElementsAre(testing::AllOf(testing::HasSubstr(name), testing::HasSubstr(text))));
  }
}

TEST(Tweak, AMistakenCallIsReported) {
  const test::WarningLog warnings;
  EXPECT_EQ(tweak("outside", 2, 0, 5), 2);
  const TweakValues values{{"a=b", "3"}, {"backwards", "3"}};
  const TweakScope scope(values, TweakScope::Use::Rules);
  EXPECT_EQ(tweak("a=b", 2, 0, 5), 2);
  EXPECT_EQ(tweak("backwards", 2, 5, 0), 2);
  EXPECT_THAT(warnings.messages(), testing::ElementsAre(testing::HasSubstr("only within a game"),
                                                        testing::HasSubstr("a name"), testing::HasSubstr("its range")));
}

TEST(Tweak, ANameThatWasNeverAskedForIsReported) {
  const test::WarningLog warnings;
  Harness<Dials>().step();
  reportUnusedTweaks({{"count", "2"}});
  reportUnusedTweaks({{"count", "2"}, {"nubmer", "1"}});
  EXPECT_THAT(warnings.messages(), testing::ElementsAre(testing::EndsWith("no tweak spelt \"nubmer\"")));
}

TEST(Tweak, ARecordingHoldsThoseOfTheStartAndEveryChange) {
  const RunOptions options;
  Recorder recorder({.title = options.title, .size = options.size, .tweaks = {{"first", "4"}, {"count", "8"}}});
  recorder.beginStep({.tweaks = {{"count", "2"}}});
  recorder.rewindTo(0);
  recorder.beginStep({});
  recorder.beginStep({.tweaks = {{"count", ""}, {"number", "1"}}});
  const test::TempFolder folder;
  const std::string file = folder.write("run.replay", os::asText(recorder.wholeFile()));

  Harness<Dials> run;
  ASSERT_TRUE(run.verifyReplay(file, 1));
  EXPECT_EQ(run.game().first, 4);
  EXPECT_EQ(run.game().count, 8);
  ASSERT_TRUE(run.verifyReplay(file));
  EXPECT_EQ(run.game().count, 3);
  EXPECT_EQ(run.game().number, 1);
}

TEST(Tweak, ATestCanPlayWithTheProjectsFile) {
  const test::TempFolder project;
  const std::string origin = os::joinPath(os::programFolder(), "dials.tweaks.origin");
  ASSERT_TRUE(os::writeFile(origin, os::asBytes(project / "dials.tweaks")));
  EXPECT_EQ(Harness<Dials>({}, {.tweaksOf = "dials"}).game().first, 1);
  project.write("dials.tweaks", "first = 6\n");
  EXPECT_EQ(Harness<Dials>({}, {.tweaksOf = "dials"}).game().first, 6);
  EXPECT_EQ(Harness<Dials>().game().first, 1);
  EXPECT_TRUE(os::removeFile(origin));
}

}  // namespace
}  // namespace gesso
