// Prints the keys of a whole night for two, from the title to the dawn, in the form that --input takes. The players are
// the game's own autopilot. It tries one reaction time after another until they win, and logs each minute to stderr.
// `survivors_bot PLAYERS` only logs, for all those tries, which shows how hard the game is.

#include "survivors/game.hpp"

#include <cstdio>
#include <set>

namespace {

using namespace survivors;

class Players {
 public:
  Players(int count, int reaction) : count_(count), reaction_(reaction) {}

  /// The script, or nothing if they lost.
  std::optional<std::string> play() {
    const Game& game = harness_.game();
    harness_.step(60);
    tap(-1, "dash");
    for (int turn = 0; turn < 2; ++turn) {
      for (int seat = 0; seat < count_; ++seat) tap(seat, "dash");
      for (int turns = 0; count_ == 1 && turn == 0 && turns < reaction_ % seatCount; ++turns) tap(0, "right");
    }
    for (int minute = 1; game.screen == Screen::Playing && game.night.time < 12 * 60;) {
      for (const Hero& hero : game.night.heroes) act(hero);
      harness_.step(reaction_);
      if (game.night.time < 60 * minute) continue;
      std::fprintf(stderr, "%d:00 L%d %zu %.0fhp | ", minute++, game.night.level, game.night.enemies.size(),
                   game.night.heroes[0].health);
    }
    const bool won = game.night.outcome == Outcome::Won;
    std::fprintf(stderr, "%s at %s\n", won ? "won" : "lost", clockText(game.night.time).c_str());
    if (!won) return std::nullopt;
    return script_ + std::to_string(harness_.steps() + 120) + " up Escape\n";
  }

 private:
  void set(int seat, const std::string& action, bool down) {
    const std::pair key{seat, action};
    if (held_.contains(key) == down) return;
    if (down) {
      held_.insert(key);
      harness_.hold(action, seat);
    } else {
      held_.erase(key);
      harness_.release(action, seat);
    }
    const std::string player = seat < 0 ? "" : " player " + std::to_string(seat);
    script_ += std::to_string(harness_.steps()) + player + (down ? " down " : " up ") + action + "\n";
  }

  void tap(int seat, const std::string& action) {
    for (const bool down : {true, false}) {
      set(seat, action, down);
      harness_.step(15);
    }
  }

  void act(const Hero& hero) {
    const Game& game = harness_.game();
    Orders orders = game.night.choosing() ? Orders{} : autopilot(game.night, hero, game.yard);
    if (const Menu& cards = game.places[hero.seat].cards;
        !hero.offer.empty() && cards.age() > 0.4 && !holds(hero.seat)) {
      const double way = sign(favouriteCard(hero) - cards.focus());
      orders = {count_ == 1 ? Vec2{way, 0} : Vec2{0, way}, way == 0};
    }
    set(hero.seat, "left", orders.move.x < -0.3);
    set(hero.seat, "right", orders.move.x > 0.3);
    set(hero.seat, "up", orders.move.y < -0.3);
    set(hero.seat, "down", orders.move.y > 0.3);
    set(hero.seat, "dash", orders.dash && !held_.contains({hero.seat, "dash"}));
  }

  bool holds(int seat) const {
    return std::ranges::any_of(held_, [&](const auto& key) { return key.first == seat; });
  }

  Harness<Game> harness_{Game::options()};
  int count_;
  int reaction_;  ///< Steps between decisions.
  std::string script_;
  std::set<std::pair<int, std::string>> held_;
};

}  // namespace

int main(int argc, char** argv) {
  const bool survey = argc > 1;
  const int count = survey ? std::clamp(std::atoi(argv[1]), 1, seatCount) : 2;
  for (int reaction = 12; reaction >= 5; --reaction) {
    const std::optional<std::string> script = Players(count, reaction).play();
    if (script && !survey) return std::fputs(script->c_str(), stdout) < 0;
  }
  if (!survey) std::fputs("No try saw the dawn\n", stderr);
  return survey ? 0 : 1;
}
