// Several players in scripts, in recordings and in a window.

#include <gmock/gmock.h>

#include "engine/game/couch.hpp"
#include "engine/host/watched.hpp"
#include "support/temp_folder.hpp"

#include <gesso/engine/testing/harness.hpp>

namespace gesso::test {
namespace {

using testing::HasSubstr;

Couch& couchOf(const Simulation& simulation) { return static_cast<detail::GameModel<Couch>&>(simulation.game()).game; }

RunPlan planOf(std::string_view script, int players = 0) {
  RunPlan plan(detail::GameModel<Couch>::factory(), Couch::options());
  plan.script = *parseInputScript(script, "keys.txt");
  plan.setup.players = players;
  return plan;
}

Couch playScript(std::string_view script, int steps) {
  const RunPlan plan = planOf(script);
  Simulation simulation = plan.start();
  while (simulation.steps() < steps) plan.step(simulation, {});
  return couchOf(simulation);
}

std::string faultOf(std::string_view text) {
  const Result<InputScript> script = parseInputScript(text, "keys.txt");
  return script ? script->checkAgainst(planOf("").start().input(), 8).error().message : script.error().message;
}

constexpr std::string_view busyScript =
    "0 player 1 join\n0 player 7 join\n"
    "2 player 1 down jump\n3 player 1 up jump\n4 player 1 down Enter\n"
    "2 player 7 axis LeftY 1\n3 player 7 move 12 34\n"
    "8 player 1 leave\n";

TEST(PlayerScripts, ALineNamesAPlayerAndAKeyOrAnAction) {
  const Couch couch = playScript(busyScript, 6);
  EXPECT_EQ(couch.count, 2);
  EXPECT_EQ(couch.seats[1].jumps, 2);
  EXPECT_EQ(couch.seats[1].movement, Vec2{});
  EXPECT_EQ(couch.seats[7].jumps, 0);
  EXPECT_EQ(couch.seats[7].movement, (Vec2{0, 1}));
  EXPECT_EQ(couch.seats[7].pointer, (Vec2{12, 34}));
  EXPECT_EQ(couch.all.jumps, 2);
}

TEST(PlayerScripts, OneWhoLeavesLetsGoOfEverything) {
  const Couch couch = playScript(std::string(busyScript) + "8 player 7 leave", 10);
  EXPECT_EQ(couch.seats[1].leaves, 1);
  EXPECT_FALSE(couch.seats[1].jumping);
  EXPECT_FALSE(couch.all.jumping);
  EXPECT_EQ(couch.all.movement, Vec2{});
}

TEST(PlayerScripts, AnActionWithNoPlayerIsItsFirstKeyForWhoeverHasIt) {
  const Couch couch = playScript("0 down Enter\n1 down KeyW\n2 down jump", 3);
  EXPECT_EQ(couch.seats[0].jumps, 0);
  EXPECT_EQ(couch.seats[1].jumps, 1);
}

TEST(PlayerScripts, AMistakeIsRefusedWithItsLine) {
  EXPECT_THAT(faultOf("0 down jump\n1 player 8 down jump"), HasSubstr("keys.txt:2: this game has no player 8"));
  EXPECT_THAT(faultOf("\n\n1 player 0 down jmup"), testing::AllOf(HasSubstr("keys.txt:3: "), HasSubstr("jmup")));
  EXPECT_THAT(faultOf("1 player -1 join"), HasSubstr("a player's number"));
  EXPECT_THAT(faultOf("1 player down jump"), HasSubstr("a player's number"));
  EXPECT_THAT(faultOf("1 join"), HasSubstr("write `player`"));
}

TEST(PlayerRecordings, DevicesAndScriptedPlayersReplayToTheSameHash) {
  const TempFolder folder;
  CommandLine line;
  line.record = folder / "a.replay";
  const std::unique_ptr<GameRun> run = *GameRun::start(planOf(busyScript, 1), line);
  const std::vector<InputEvent> live{InputEvent::down(Key::PadA, 5),
                                     InputEvent::down(Key::Enter),
                                     InputEvent::tilt(PadAxis::LeftX, -1, 5),
                                     {.type = InputEvent::Type::PadDisconnect, .device = 5},
                                     {.type = InputEvent::Type::Bind, .key = Key::KeyJ, .text = "jump", .player = 7},
                                     {.key = Key::KeyJ, .player = 7}};
  for (std::size_t step = 0; step < 12; ++step) {
    StepInput input;
    if (step < live.size()) input.events = {live[step]};
    ASSERT_TRUE(run->step(input, Loading::Wait));
  }
  ASSERT_TRUE(run->finish());

  Harness<Couch> replay(Couch::options());
  const Result<void> same = replay.verifyReplay(line.record);
  ASSERT_TRUE(same) << same.error().message;
  EXPECT_EQ(hashState(replay.game()), hashState(couchOf(run->simulation())));
  EXPECT_EQ(replay.game().countAtStart, 1);
  EXPECT_EQ(replay.game().seats[7].jumps, 1);
  EXPECT_TRUE(replay.game().seats[0].joined);
  EXPECT_FALSE(replay.game().seats[0].connected);
}

/// The strength that each pad has been asked for since the last call; -1 where there is no news.
std::vector<double> takeStrengths(InteractiveLoop& loop) {
  std::vector<double> strengths;
  for (const std::optional<PadRumble>& rumble : loop.takeWishes().rumbles)
    strengths.push_back(rumble ? rumble->strength : -1);
  return strengths;
}

TEST(Rumble, ReachesThePadOfThatPlayerOnce) {
  Watched<Couch> run(Couch::options());
  run.tap(Key::Space);
  run.loop.handle(InputEvent::down(Key::PadA, 3));
  run.frames(2);
  couchOf(run.simulation()).rumbles = {{0, 1, 1}, {1, 0.5, 1}};
  run.frames(3);
  EXPECT_EQ(takeStrengths(run.loop), (std::vector<double>{-1, -1, -1, 0.5, -1, -1, -1, -1}));
  EXPECT_EQ(takeStrengths(run.loop), std::vector<double>(8, -1));

  couchOf(run.simulation()).rumbles = {{1, 1, 0}, {-1, 0.25, 1}};
  run.frames(2);
  EXPECT_EQ(takeStrengths(run.loop), (std::vector<double>{0.25, 0.25, 0.25, 0, 0.25, 0.25, 0.25, 0.25}));
}

struct Shaker {
  void update(Step& step) const { step.rumble(1, 10); }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Rumble, StopsAtAPauseAndIsNotReplayed) {
  const TempFolder folder;
  CommandLine line;
  line.record = folder / "a.replay";
  Watched<Shaker> run({}, line);
  run.frames(5);
  EXPECT_EQ(takeStrengths(run.loop), std::vector<double>(8, 1));
  run.tap(Key::Escape);
  run.frames(2);
  EXPECT_EQ(takeStrengths(run.loop), std::vector<double>(8, 0));
  EXPECT_EQ(takeStrengths(run.loop), std::vector<double>(8, -1));
  ASSERT_TRUE(run.loop.finish());

  line.replay = std::exchange(line.record, {});
  Watched<Shaker> replay({}, line);
  replay.frames(3);
  ASSERT_GT(replay.simulation().steps(), 0);
  EXPECT_EQ(takeStrengths(replay.loop), std::vector<double>(8, -1));
}

TEST(PlayersInAWindow, APadThatIsUnpluggedDuringAPauseIsDisconnectedAfterIt) {
  Watched<Couch> run(Couch::options());
  run.down(Key::PadA);
  run.down(Key::Enter);
  run.frames(2);
  run.tap(Key::Escape);
  run.loop.handle({.type = InputEvent::Type::PadDisconnect});
  run.up(Key::Enter);
  run.tap(Key::Space);
  run.tap(Key::Escape);
  run.frames(2);
  EXPECT_EQ(run.game().count, 2);
  EXPECT_FALSE(run.game().seats[0].connected);
  EXPECT_FALSE(run.game().seats[1].jumping);
}

}  // namespace
}  // namespace gesso::test
