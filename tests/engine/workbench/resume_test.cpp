// Each test plays the part of the gesso program, between two builds of a game.

#include "engine/workbench/bench.hpp"
#include "system/user_files.hpp"

namespace gesso::test {
namespace {

using dev::ResumeBy;

class Resume : public testing::Test {
 protected:
  void order(const std::string& run, const dev::Orders& orders) const {
    project.write(run + '/' + dev::ordersFile, serializeState(orders));
  }
  template <typename Game>
  std::unique_ptr<Bench<Game>> begin(const RunOptions& options = {}) {
    order(latest(), {});
    return std::make_unique<Bench<Game>>(project, latest(), options);
  }
  template <typename Game>
  std::unique_ptr<Bench<Game>> follow(dev::Orders orders, const RunOptions& options = {}) {
    orders.predecessor = project / latest();
    ++count_;
    order(latest(), orders);
    return std::make_unique<Bench<Game>>(project, latest(), options);
  }
  template <typename Game, typename Earlier>
  std::unique_ptr<Bench<Game>> rebuild(Bench<Earlier>& earlier, ResumeBy way = ResumeBy::Input,
                                       const RunOptions& options = {}) {
    order(latest(), {.handOver = 1});
    earlier.frames(1);
    return follow<Game>({.resumeBy = way}, options);
  }
  std::string latest() const { return "run-" + std::to_string(count_); }

  TempFolder project;

 private:
  int count_ = 1;
};

/// `Runner`, with one member gone, one new, and the rest in another order.
struct Reshaped {
  int ticks = 1000;
  double luck = 0;
  double x = 0;
  int best = 0;

  void update(Step& step) {
    ++ticks;
    if (step.input().down(Key::ArrowRight)) x += 10;
    if (step.input().pressed("dash")) x += 500;
    luck = step.random().unit();
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST_F(Resume, ByInputTheNewCodePlaysTheSameKeysSeedAndSaves) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 50);
  first->tap(Key::Space);
  first->frames(20);
  const auto second = rebuild<Runner<3>>(*first);
  first->hold(Key::ArrowRight, 5);
  EXPECT_EQ(first->steps(), 71) << "it stands still once it has handed over";
  EXPECT_EQ(second->steps(), 71);
  EXPECT_EQ(second->game().x, 150);
  EXPECT_EQ(second->game().luck, first->game().luck);
  EXPECT_EQ(second->game().best, 0) << "as it was when the first began, not as that has saved it";

  second->tap(Key::Space);
  second->frames(9);
  EXPECT_EQ(second->steps(), 80);
  EXPECT_EQ(os::listFolder(project / "saves"), std::vector<std::string>{"best.save"});
  const auto third = rebuild<Runner<2>>(*second);
  EXPECT_EQ(third->game().x, 100);
  EXPECT_EQ(third->game().jumps, 2);
  EXPECT_EQ(third->game().best, 0);
}

TEST_F(Resume, ByStateTheMembersGoByName) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 50);
  const auto second = rebuild<Reshaped>(*first, ResumeBy::State, {.actions = {{"dash", {Key::KeyX}}}});
  EXPECT_EQ(second->steps(), 51);
  EXPECT_EQ(second->game().x, 50);
  EXPECT_EQ(second->game().ticks, 1000);
  EXPECT_TRUE(knownTweaks().contains("speed")) << "though no step has asked for it yet";
  second->tap(Key::KeyX);
  second->hold(Key::ArrowRight, 2);
  EXPECT_EQ(second->game().x, 570);

  const auto third = rebuild<Runner<1>>(*second);
  EXPECT_EQ(third->game().x, 52) << "the recording is still whole";
  EXPECT_EQ(third->game().luck, second->game().luck);
}

TEST_F(Resume, KeepsAPauseInThePastWithWhatFollowedAndTheOverlay) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 100);
  for (const Key key : {Key::F3, Key::F6, Key::BracketLeft}) first->tap(key);
  for (const ResumeBy way : {ResumeBy::Input, ResumeBy::State}) {
    order("run-1", {.handOver = 1});
    first->frames(1);
    order("next", {.predecessor = project / "run-1", .resumeBy = way});
    Bench<Runner<2>> second(project, "next");
    second.frames(5);
    EXPECT_EQ(second.steps(), 40);
    EXPECT_TRUE(second.loop->overlay().visible());
    second.tap(Key::End);
    EXPECT_EQ(second.game().x, way == ResumeBy::Input ? 200 : 40 + 120);
  }
}

TEST_F(Resume, ALoopGoesOnThroughEachBuild) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 200);
  first->tap(Key::F6);
  first->tap(Key::KeyL);
  first->frames(50);
  const auto second = rebuild<Runner<2>>(*first, ResumeBy::State);
  EXPECT_EQ(second->steps(), 70);
  EXPECT_EQ(second->game().x, 20 + 2 * 50) << "all of the loop is the new code's";
  second->frames(180);
  EXPECT_EQ(second->steps(), 70);
  const auto third = rebuild<Runner<3>>(*second);
  third->frames(180);
  EXPECT_EQ(third->game().x, 3 * 71);
}

TEST_F(Resume, AfterACrashItWaitsBeforeThatStepWithItsInput) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 30);
  first->tap(Key::Space);
  first->frames(1);
  const auto second = follow<Runner<1>>({.predecessorFailed = true});
  second->frames(5);
  EXPECT_EQ(second->steps(), 30);
  EXPECT_EQ(second->game().jumps, 0);
  second->tap(Key::Period);
  EXPECT_EQ(second->game().jumps, 1);
  EXPECT_EQ(second->game().x, 30);
}

struct Quitter : Runner<1> {
  GESSO_FIELDS(x, jumps, best, luck)

  void update(Step& step) {
    Runner::update(step);
    if (x == 10) step.quit();
  }
};

TEST_F(Resume, ABuildThatQuitsEarlyStopsBeforeThatAndLosesNoInput) {
  const auto first = begin<Runner<1>>();
  first->hold(Key::ArrowRight, 30);
  const auto second = rebuild<Quitter>(*first);
  EXPECT_EQ(second->steps(), 9);
  EXPECT_FALSE(second->loop->done());
  EXPECT_THAT(second->link->notice(0).text, testing::HasSubstr("quits in step 10"));
  const auto third = rebuild<Runner<1>>(*second);
  third->tap(Key::End);
  EXPECT_EQ(third->game().x, 30);
}

template <int Seconds>
struct Film {
  int steps = 0;

  void update(Step& /*step*/) { steps += Seconds; }
  void draw(Canvas& /*canvas*/) const {}
  double duration() const { return Seconds; }
};

TEST_F(Resume, AClipKeepsItsPlayheadAndItsPause) {
  const auto first = begin<Film<2>>();
  first->frames(120 + 90);
  first->tap(Key::Space);
  const auto second = rebuild<Film<3>>(*first, ResumeBy::State);
  second->frames(5);
  EXPECT_EQ(second->game().steps, 3 * 90);
  EXPECT_EQ(rebuild<Film<1>>(*second)->steps(), 60);
}

TEST_F(Resume, RStartsAfreshWithTheSavesAsTheyAre) {
  const auto first = begin<Runner<1>>();
  first->tap(Key::Space);
  first->hold(Key::ArrowRight, 30);
  const auto second = rebuild<Runner<1>>(*first);
  second->tap(Key::F6);
  second->tap(Key::KeyR);
  second->frames(4);
  const auto third = rebuild<Runner<1>>(*second);
  EXPECT_EQ(third->steps(), 4);
  EXPECT_EQ(third->game().x, 0);
  EXPECT_EQ(third->game().best, 1);
}

}  // namespace
}  // namespace gesso::test
