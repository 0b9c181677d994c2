// The screens, the seats and the score.

#include "game.hpp"

namespace duel {

RunOptions Game::options() {
  return {.title = "Duel",
          .size = view.size(),
          .background = "#14102a",
          .actions = {{"whirl", {Key::Enter, Key::ShiftRight, Key::Space, Key::PadA, Key::PadRightTrigger}},
                      {"leave", {Key::KeyQ, Key::Backspace, Key::PadBack}}},
          .flags = {{"arena", "The arena to start in: 1 to 5", "1"},
                    {"fighters", "Bots join until there are this many: 2 to 4", "2"},
                    {"wins", "The rounds that win a match: 1 to 9", "5"}},
          .touchControls = {.left = {"left", "right", "up", "down"}, .right = {"whirl"}}};
}

void Game::start(Step& step) {
  online = step.online();
  leastFighters = static_cast<int>(clamp(step.flagNumber("fighters"), 2, seatCount));
  winsNeeded = static_cast<int>(clamp(step.flagNumber("wins"), 1, 9));
  for (const PlayerSeat& player : step.players()) {
    if (player.joined()) contestants[player.index()].pilot = Pilot::Person;
  }
  open(step.playerCount() > 0 ? Screen::Match : Screen::Title, step);
}

void Game::open(Screen next, Step& step) {
  screen = next;
  step.allowJoining(!inMenus());
  round = 0;
  for (Contestant& contestant : contestants)
    contestant = {.pilot = contestant.seated() ? contestant.pilot : Pilot::Nobody};
  beginRound(screen == Screen::WarmUp ? 0 : static_cast<int>(clamp(step.flagNumber("arena"), 1, arenaCount)) - 1);
  if (inMenus()) phaseTime = countdownSeconds;
}

void Game::beginRound(int arena) {
  const int wanted = inMenus() ? seatCount : screen == Screen::Match ? leastFighters : 0;
  auto bots = wanted - std::ranges::count_if(contestants, &Contestant::seated);
  fight = Fight::inArena(arena % arenaCount);
  for (int seat = 0; seat < seatCount; ++seat) {
    Contestant& contestant = contestants[seat];
    if (!contestant.seated()) contestant.pilot = bots-- > 0 ? Pilot::Bot : Pilot::Nobody;
    if (contestant.pilot == Pilot::Nobody) contestant = {};
    if (contestant.pilot != Pilot::Nobody) fight.enter(seat);
  }
  ++round;
  show = {};
  enterPhase(Phase::Countdown);
}

void Game::enterPhase(Phase next) {
  phase = next;
  phaseTime = 0;
  fight.harmless = phase != Phase::Fighting;
}

void Game::updateMenus(Step& step) {
  if (screen == Screen::Lobby) {
    lobby.update(step, {{"fighters", std::to_string(leastFighters)}});
    if (lobby.closed()) screen = Screen::Title;
    playMenuSound(step, lobby.menu());
    return;
  }
  menu.update(step, [&](MenuRows& rows) {
    if (rows.button("Play here")) open(Screen::WarmUp, step);
    if (rows.button("Play online")) screen = Screen::Lobby;
    int choice = leastFighters - 2;
    rows.choice("Add bots up to", choice, {"2 fighters", "3 fighters", "4 fighters"});
    leastFighters = choice + 2;
  });
  playMenuSound(step, menu);
}

void Game::updateSeats(Step& step) {
  bool someoneLeft = false;
  for (PlayerSeat& player : step.players()) {
    const int seat = player.index();
    Contestant& contestant = contestants[seat];
    if (player.joined() && !contestant.seated()) {
      // A newcomer takes over from a bot, or else drops into the fight.
      if (!fight.fighters[seat].hull) fight.enter(seat);
      contestant = {};
      player.rumble(0.5);
    }
    if (player.joined()) contestant.pilot = player.connected() ? Pilot::Person : Pilot::Away;
    contestant.leaving = player.input().down("leave") ? contestant.leaving + step.dt() : 0;
    if (contestant.leaving > secondsToLeave) player.leave();
    if (!player.joined() && contestant.seated()) {
      fight.withdraw(seat);
      contestant = {};
      someoneLeft = true;
    }
  }
  if (someoneLeft && step.playerCount() == 0 && !online) open(Screen::Title, step);
}

void Game::updateWarmUp(Step& step) {
  bool ready = std::ranges::count(contestants, Pilot::Person, &Contestant::pilot) > 0;
  for (int seat = 0; seat < seatCount; ++seat) {
    if (contestants[seat].pilot != Pilot::Person) continue;
    ready = ready && distance(fight.hullOf(seat).position, startingRing.center) < startingRing.radius;
  }
  phaseTime = moveToward(phaseTime, ready ? countdownSeconds : 0, (ready ? 1 : 3) * step.dt());
  if (phaseTime == countdownSeconds) open(Screen::Match, step);
}

void Game::updateMatch(Step& step) {
  const auto announce = [&](Jingle jingle) {
    if (!inMenus()) playJingle(step, jingle);
  };
  if (phase == Phase::Countdown && phaseTime == 0) announce(Jingle::Ready);
  phaseTime += step.dt();
  if (phase == Phase::Countdown && phaseTime > countdownSeconds) {
    enterPhase(Phase::Fighting);
    announce(Jingle::Go);
  } else if (phase == Phase::Fighting && fight.flyingCount() <= 1) {
    winner = -1;
    for (int seat = 0; seat < seatCount; ++seat) {
      if (fight.fighters[seat].flying()) winner = seat;
    }
    const bool wonMatch = winner >= 0 && ++contestants[winner].wins >= winsNeeded && !inMenus();
    enterPhase(wonMatch ? Phase::MatchOver : Phase::RoundOver);
    announce(wonMatch ? Jingle::Match : Jingle::Round);
    show.slowMotion = 1;
  } else if (phase == Phase::RoundOver && phaseTime > 2.8) {
    beginRound(fight.arena + 1);
    if (inMenus()) phaseTime = countdownSeconds;
  } else if (phase == Phase::MatchOver && phaseTime > 7) {
    for (Contestant& contestant : contestants) contestant.wins = 0;
    round = 0;
    beginRound(fight.arena + 1);
  }
  if (phase == Phase::MatchOver && step.index() % 12 == 0) show.celebrate(step, winner);
}

std::array<Orders, seatCount> Game::takeOrders(Step& step) {
  std::array<Orders, seatCount> orders{};
  for (int seat = 0; seat < seatCount; ++seat) {
    const Input& input = step.player(seat).input();
    const bool waits = screen != Screen::WarmUp && phase == Phase::Countdown;
    if (contestants[seat].pilot == Pilot::Person) {
      orders[seat] = {waits ? Vec2{} : input.movement(), input.down("whirl") || input.pressed("whirl")};
    } else if (screen != Screen::WarmUp && !waits) {
      orders[seat] = contestants[seat].bot.update(fight, seat, step.dt(), step.random());
    }
  }
  return orders;
}

void Game::update(Step& step) {
  if (inMenus()) {
    updateMenus(step);
  } else {
    updateSeats(step);
  }
  if (screen == Screen::WarmUp) {
    updateWarmUp(step);
  } else {
    updateMatch(step);
  }
  fight.update(takeOrders(step), step.dt() * show.pace(), step.random());
  show.update(step, fight, {.quiet = inMenus(), .wholeRoom = screen == Screen::WarmUp});
  fight.happenings.clear();
}

}  // namespace duel
