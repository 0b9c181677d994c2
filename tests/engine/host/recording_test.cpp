// What a watched run records and saves, through rewinds and changes to the game.

#include <gmock/gmock.h>

#include <functional>

#include "engine/host/watched.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

namespace gesso::test::recordings {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Recordings : public testing::Test {
 protected:
  Recordings() { line.record = folder / "a.replay"; }

  /// Pauses, goes back a second, and plays on.
  template <typename Game>
  static void rewind(Watched<Game>& run) {
    for (const Key key : {Key::F6, Key::BracketLeft, Key::F6}) run.tap(key);
    run.frames(1);
  }

  TempFolder folder;
  CommandLine line;
  WarningLog log;
};

struct Diarist {
  std::string text{};
  bool hasOther = false;

  void update(Step& step) {
    step.captureText();
    text += step.input().text();
    if (!step.input().text().empty()) step.save("last", std::string(step.input().text()));
    if (step.input().pressed(Key::F1)) text += *step.load<std::string>("read");
    hasOther = step.hasSave("unread");
    if (step.input().pressed(Key::F2)) step.keepRecording("../bug");
    if (step.input().pressed(Key::F8)) step.startRecording("all.replay");
  }
  void draw(Canvas& /*canvas*/) const {}
};

void type(Watched<Diarist>& run, const char* text, int frames) {
  run.loop.handle({.type = InputEvent::Type::Text, .text = text});
  run.frames(frames);
}

TEST_F(Recordings, HoldOnlyTheSlotsThatWereRead) {
  line.saves = folder.path();
  for (const char* slot : {"read", "unread", "untouched"}) {
    folder.write(slot + std::string(".save"), serializeState(std::string("text of ") + slot));
  }
  Watched<Diarist> run({}, line);
  run.tap(Key::F1);
  run.frames(5);
  ASSERT_TRUE(run.loop.finish());
  EXPECT_THAT(folder.read("a.replay"), Not(HasSubstr("text of un")));
  Harness<Diarist> replay;
  ASSERT_TRUE(replay.verifyReplay(line.record));
  EXPECT_EQ(replay.game().text, "text of read");
  EXPECT_TRUE(replay.game().hasOther);
}

TEST_F(Recordings, LoseWhatWasRewoundAwayAndTheDiskFollowsTheNewSaves) {
  line.saves = folder.path();
  Watched<Diarist> run({}, line);
  run.frames(1);
  type(run, "a", 70);
  type(run, "hunter2", 20);
  EXPECT_THAT(folder.read("a.replay"), HasSubstr("hunter2"));
  rewind(run);
  type(run, "a", 1);
  EXPECT_EQ(run.game().text, "aa");
  EXPECT_THAT(folder.read("a.replay"), Not(HasSubstr("hunter2")));
  EXPECT_EQ(folder.read("last.save"), serializeState(std::string("a")));
}

TEST_F(Recordings, AGameCanKeepOneFromItsBeginningAndReplacesNoOlderOne) {
  line.record.clear();
  line.saves = folder.path();
  folder.write("%2E.%2Fbug.replay", "from yesterday");
  Watched<Diarist> run({}, line);
  run.frames(1);
  type(run, "early", 100);
  run.tap(Key::F2);
  run.tap(Key::F8);
  run.frames(1);
  type(run, " late", 10);
  EXPECT_EQ(folder.read("%2E.%2Fbug.replay.backup"), "from yesterday");

  Harness<Diarist> replay;
  ASSERT_TRUE(replay.verifyReplay(folder / "%2E.%2Fbug.replay"));
  EXPECT_EQ(replay.game().text, "early");
  EXPECT_EQ(replay.steps(), 102);
  ASSERT_TRUE(replay.verifyReplay(folder / "all.replay"));
  EXPECT_EQ(replay.game().text, "early late");
}

struct Counter {
  int steps = 0;
  void update(Step& /*step*/) { ++steps; }
  void draw(Canvas& /*canvas*/) const {}
};

struct FixedCounter {
  int steps = 0;
  void update(Step& step) { steps += step.index() < 70 ? 1 : 2; }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Recordings, OfAChangedGameAreWatchedToTheirEndAndCanBeRenewedInPlace) {
  Watched<Counter> before({}, line);
  before.frames(200);
  ASSERT_TRUE(before.loop.finish());
  const std::string old = folder.read("a.replay");
  EXPECT_THAT(Harness<FixedCounter>().verifyReplay(line.record).error().message, HasSubstr("at step 120"));

  line.replay = line.record;
  Watched<FixedCounter> after({}, line);
  after.frames(300);
  ASSERT_TRUE(after.loop.finish());
  EXPECT_EQ(after.simulation().steps(), 200);
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("at step 120; it was still equal at step 60; playing on")));
  EXPECT_TRUE(Harness<FixedCounter>().verifyReplay(line.record));
  EXPECT_EQ(folder.read("a.replay.backup"), old);
}

struct Sharing {
  std::shared_ptr<int> steps = std::make_shared<int>();
  void update(Step& /*step*/) const { ++*steps; }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Recordings, AGameThatSharesStateWithItsCopiesIsNotRewound) {
  Watched<Sharing> run({}, line);
  run.frames(100);
  rewind(run);
  run.frames(50);
  ASSERT_TRUE(run.loop.finish());
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("cannot be rewound")));
  EXPECT_EQ(*run.game().steps, 150);
  EXPECT_TRUE(Harness<Sharing>().verifyReplay(line.record));
}

/// What its copies share is in no hash.
struct Hiding {
  std::function<int()> next = [count = std::make_shared<int>()] { return ++*count; };
  int latest = 0;
  void update(Step& /*step*/) { latest = next(); }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Recordings, StayRightWhenTheSharingIsHidden) {
  Watched<Hiding> run({}, line);
  run.frames(100);
  rewind(run);
  run.frames(100);
  ASSERT_TRUE(run.loop.finish());
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("copies share something")));
  EXPECT_EQ(run.game().latest, 140);
  EXPECT_TRUE(Harness<Hiding>().verifyReplay(line.record));
}

struct SelfCapturing {
  int steps = 0;
  std::function<void()> count{};
  void start(Step& /*step*/) {
    count = [this] { ++steps; };
  }
  void update(Step& /*step*/) const { count(); }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Recordings, ALambdaThatCapturesTheGameSurvivesARewind) {
  Watched<SelfCapturing> run({}, line);
  run.frames(100);
  rewind(run);
  run.frames(5);
  EXPECT_EQ(run.game().steps, 45);
  EXPECT_TRUE(log.messages().empty());
}

struct Watcher {
  int best = 0;
  void update(Step& step) {
    if (step.saveChanged("best")) best = *step.load<int>("best");
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Recordings, HoldWhatAnotherWindowSaved) {
  line.saves = folder.path();
  Watched<Watcher> run({}, line);
  run.frames(10);
  folder.write("best.save", serializeState(900));
  run.frames(60);
  EXPECT_EQ(run.game().best, 900);
  ASSERT_TRUE(run.loop.finish());
  Harness<Watcher> replay;
  ASSERT_TRUE(replay.verifyReplay(line.record));
  EXPECT_EQ(replay.game().best, 900);
  replay.changeSave("best", serializeState(950));
  replay.step();
  EXPECT_EQ(replay.game().best, 950);
}

}  // namespace gesso::test::recordings
