#include <gmock/gmock.h>

#include "duel/game.hpp"
#include "support/warning_log.hpp"

#include <gesso/engine/testing/harness.hpp>

namespace duel {
namespace {

using Type = InputEvent::Type;

bool isFighting(const Game& game) { return game.screen == Screen::Match && game.phase == Phase::Fighting; }

Harness<Game> matchOf(int players, int fighters = 2, std::uint64_t seed = 1) {
  return Harness<Game>(Game::options(),
                       {.seed = seed, .flags = {{"fighters", std::to_string(fighters)}}, .players = players});
}

/// A bot stands in for the one player, who has dropped out.
Harness<Game> botMatch(int fighters, std::uint64_t seed) {
  Harness<Game> run = matchOf(1, fighters, seed);
  run.send({.type = Type::PlayerDrop, .player = 0});
  return run;
}

void press(Harness<Game>& run, Key key) {
  run.tap(key);
  run.step();
}

bool allAreInTheRoom(const Fight& fight) {
  return std::ranges::all_of(fight.world.bodies,
                             [](const Body& body) { return body.mass == immovable || room.contains(body.position); });
}

TEST(Duel, BotsPlayAMatchToItsWinnerAndThenAnotherBegins) {
  const test::WarningLog log;
  for (const int fighters : {2, 3, 4}) {
    Harness<Game> run = botMatch(fighters, fighters);
    ASSERT_TRUE(run.stepUntil([](const Game& game) { return game.phase == Phase::MatchOver; }, 60 * 60 * 10));
    for (int seat = 0; seat < seatCount; ++seat) {
      EXPECT_EQ(run.game().contestants[seat].wins == 5, seat == run.game().winner);
      EXPECT_EQ(run.game().contestants[seat].pilot == Pilot::Nobody, seat >= fighters);
    }
    ASSERT_TRUE(run.stepUntil(isFighting));
    EXPECT_EQ(std::ranges::count(run.game().contestants, 0, &Contestant::wins), seatCount);
  }
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(Duel, NothingLeavesTheRoomWhateverThePlayersDo) {
  for (int trial = 0; trial < 4 * arenaCount; ++trial) {
    Random random(trial);
    Fight fight = Fight::inArena(trial % arenaCount);
    for (int seat = 0; seat < seatCount; ++seat) fight.enter(seat);
    std::array<Orders, seatCount> orders{};
    for (int step = 0; step < 3600; ++step) {
      fight.harmless = step < 2400;
      if (random.chance(0.1)) random.pick(orders).move = random.direction();
      if (random.chance(0.1)) random.pick(orders).whirl ^= true;
      if (random.chance(0.002)) random.pick(fight.fighters).gift = Gift::Giant;
      for (Fighter& fighter : fight.fighters) fighter.giftLeft = std::max(fighter.giftLeft, 1.0);
      fight.update(orders, 1.0 / 60, random);
      ASSERT_TRUE(allAreInTheRoom(fight)) << "trial " << trial << ", step " << step;
    }
  }
}

TEST(Duel, EveryArenaIsSafeAtFirstAndTheLavaEndsAFightInWhichNobodyMoves) {
  for (int arena = 0; arena < arenaCount; ++arena) {
    Random random;
    Fight fight = Fight::inArena(arena);
    for (int seat = 0; seat < seatCount; ++seat) fight.enter(seat);
    fight.harmless = false;
    while (fight.time < 5) fight.update({}, 1.0 / 60, random);
    EXPECT_EQ(std::ranges::count(fight.fighters, fullHearts, &Fighter::hearts), seatCount) << arena;
    while (fight.time < lavaRisesAt + 30) fight.update({}, 1.0 / 60, random);
    EXPECT_EQ(fight.flyingCount(), 0) << arena;
  }
}

TEST(Duel, AChargedThrowHurtsARivalWhomAQuickOneDoesNotReach) {
  for (const int whirlSteps : {2, 60}) {
    Harness<Game> run = matchOf(2);
    ASSERT_TRUE(run.stepUntil(isFighting));
    Fight& fight = run.game().fight;
    const Vec2 near = fight.hullOf(0).position + Vec2{250, -200};
    fight.world.bodies.find(fight.fighters[1].hull)->teleport(near);
    fight.world.bodies.find(fight.fighters[1].ball)->teleport(near + Vec2{0, chainLength});
    run.hold("whirl", 0);
    run.step(whirlSteps);
    run.release("whirl", 0);
    run.step(40);
    EXPECT_EQ(fight.fighters[0].hearts, fullHearts);
    EXPECT_EQ(fight.fighters[1].hearts, fullHearts - (whirlSteps == 60));
    EXPECT_EQ(std::ranges::count(run.takeRumbles(), 1, &RumbleRequest::player), whirlSteps == 60);
  }
}

TEST(Duel, TwoOnOneKeyboardGoFromTheTitleToAFight) {
  Harness<Game> run(Game::options());
  run.step(300);
  EXPECT_EQ(run.game().screen, Screen::Title);
  EXPECT_GT(run.game().fight.fought, 0) << "bots fight behind it";
  EXPECT_THAT(run.takeRumbles(), testing::IsEmpty());
  for (const Key key : {Key::Enter, Key::Space, Key::Enter}) press(run, key);
  ASSERT_EQ(run.game().screen, Screen::WarmUp);

  constexpr Key keys[2][4] = {{Key::KeyA, Key::KeyD, Key::KeyW, Key::KeyS},
                              {Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown}};
  for (int step = 0; step < 600 && run.game().screen == Screen::WarmUp; ++step) {
    for (const int seat : {0, 1}) {
      const Vec2 way = startingRing.center - run.game().fight.hullOf(seat).position;
      const bool wanted[] = {way.x < -60, way.x > 60, way.y < -60, way.y > 60};
      for (int key = 0; key < 4; ++key)
        run.send({.type = wanted[key] ? Type::KeyDown : Type::KeyUp, .key = keys[seat][key]});
    }
    run.step();
  }
  ASSERT_EQ(run.game().screen, Screen::Match);
  EXPECT_EQ(std::ranges::count(run.game().contestants, Pilot::Person, &Contestant::pilot), 2);
  EXPECT_EQ(run.game().fight.flyingCount(), 2);
}

TEST(Duel, TheLobbyAsksForAMatch) {
  Harness<Game> run(Game::options());
  run.step();
  for (const Key key : {Key::ArrowDown, Key::Enter}) press(run, key);
  run.tap(Key::Enter);
  ASSERT_TRUE(run.matchRequest());
  EXPECT_EQ(run.matchRequest()->players, 2);
}

TEST(Duel, InMidFightANewcomerTakesOverTheBotAndTheNextDropsIn) {
  Harness<Game> run = matchOf(1);
  press(run, Key::Space);
  ASSERT_TRUE(run.stepUntil(isFighting));
  ASSERT_EQ(run.game().contestants[1].pilot, Pilot::Bot);
  press(run, Key::Enter);
  EXPECT_EQ(run.game().contestants[1].pilot, Pilot::Person);
  EXPECT_EQ(run.game().fight.flyingCount(), 2);
  press(run, Key::PadA);
  EXPECT_EQ(run.game().fight.flyingCount(), 3);

  run.send({.type = Type::PadDisconnect});
  run.step();
  EXPECT_EQ(run.game().contestants[2].pilot, Pilot::Away);
  run.send({.type = Type::PadConnect});
  run.step();
  EXPECT_EQ(run.game().contestants[2].pilot, Pilot::Person);
}

TEST(Duel, APlayerLeavesByHoldingAKeyAndTheLastBringsBackTheTitle) {
  Harness<Game> run = matchOf(2);
  ASSERT_TRUE(run.stepUntil(isFighting));
  run.tap("leave", 0);
  run.hold("leave", 1);
  run.step(70);
  EXPECT_EQ(run.game().contestants[0].wins, 1);
  EXPECT_FALSE(run.game().fight.fighters[1].hull);
  ASSERT_TRUE(run.stepUntil(isFighting));
  EXPECT_EQ(run.game().contestants[1].pilot, Pilot::Bot);
  run.hold("leave", 0);
  run.step(70);
  EXPECT_EQ(run.game().screen, Screen::Title);
}

TEST(Duel, PlayersMayComeAndGoAtAnyMoment) {
  const test::WarningLog log;
  Harness<Game> run = matchOf(2, 3);
  Random random;
  for (int step = 0; step < 20'000; ++step) {
    constexpr Type comings[] = {Type::PlayerJoin, Type::PlayerJoin, Type::PlayerDrop, Type::PlayerLeave};
    if (random.chance(0.02)) {
      const Type type = random.pick(comings);
      run.send({.type = type, .player = random.integer(1, 3)});
    }
    run.step();
    for (int seat = 0; seat < seatCount; ++seat)
      ASSERT_EQ(bool(run.game().fight.fighters[seat].hull), run.game().contestants[seat].pilot != Pilot::Nobody)
          << step;
  }
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(Duel, ASnapshotFromAnyMomentPlaysOnTheSame) {
  Harness<Game> run = botMatch(4, 7);
  for (int moment = 0; moment < 40; ++moment) {
    Harness<Game> other = run;
    const Result<Game> restored = restoreState<Game>(*snapshotState(run.game()), "snapshot");
    ASSERT_TRUE(restored) << restored.error().message;
    other.game() = *restored;
    run.step(130);
    other.step(130);
    ASSERT_EQ(other.hash(), run.hash()) << moment;
  }
}

}  // namespace
}  // namespace duel
