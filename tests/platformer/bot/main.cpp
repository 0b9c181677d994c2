// Plays the platformer to its end, unhurt and with every gem, and prints its keys as an --input file.
// A level is a value, so the bot copies it and tries every move: a beam search.

#include "platformer/game.hpp"

#include <gesso/engine/testing/harness.hpp>
#include <gesso/sim/terrain/find_path.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>

namespace platformer {
namespace {

constexpr int stepsPerMove = 8;
constexpr int patience = 70;  // Moves without coming nearer, which is longer than any lift takes.

struct Move {
  int run = 0;
  bool jump = false;
};

struct Attempt {
  Level level;
  std::vector<Move> moves{};
  double merit = 0;
};

class Search {
 public:
  /// Empty if it found no way.
  std::vector<Move> solve(const Level& level, std::size_t width) {
    std::vector<Attempt> beam{{level}};
    Attempt best{level, {}, -1e9};
    while (!beam.empty() && beam[0].moves.size() < best.moves.size() + patience) {
      std::vector<Attempt> next;
      for (const Attempt& from : beam) {
        for (const Move move : {Move{1, false}, {1, true}, {0, false}, {0, true}, {-1, false}, {-1, true}}) {
          const bool changesNothing = move.jump && from.level.hero.body.velocity.y > 150 && from.moves.back().jump;
          if (changesNothing) continue;
          Attempt attempt = from;
          if (!advance(attempt, move)) continue;
          if (attempt.level.outcome == Level::Outcome::Won) return attempt.moves;
          next.push_back(std::move(attempt));
        }
      }
      beam = select(next, width);
      for (const Attempt& attempt : beam) {
        if (attempt.level.hero.body.onGround() && attempt.merit > best.merit + 1) best = attempt;
      }
    }
    const GridCell stuck = level.grid.cellAt(best.level.hero.body.position);
    std::fprintf(stderr, "stuck at column %d, row %d, with %d gems\n", stuck.column, stuck.row, best.level.gems);
    return {};
  }

 private:
  /// False if the attempt is spoilt.
  bool advance(Attempt& attempt, Move move) {
    Level& level = attempt.level;
    const bool pressed = move.jump && (attempt.moves.empty() || !attempt.moves.back().jump);
    attempt.moves.push_back(move);
    for (int step = 0; step < stepsPerMove; ++step) {
      level.update({1.0 * move.run, pressed && step == 0, move.jump}, 1.0 / 60);
      if (level.hero.hearts < Hero::maxHearts) return false;
    }
    Vec2 target = level.gate - Vec2{0, 8};
    for (const Pickup& pickup : level.pickups) {
      if (pickup.gem && pickup.at.x < target.x) target = pickup.at;
    }
    attempt.merit = 1e4 * level.gems + 0.4 * level.coins - distance(level, target);
    return level.outcome != Level::Outcome::Won || level.gems == level.allGems;
  }

  double distance(const Level& level, Vec2 target) {
    const Vec2 at = level.hero.body.position;
    const GridCell from = level.grid.cellAt({at.x, std::max(at.y, 0.0)});
    const auto [known, isNew] = distances_.try_emplace({from.column, from.row, target.x});
    if (isNew) known->second = findPath(level.grid, from, level.grid.cellAt(target)).cost;
    return known->second + length(target - at) / 64;
  }

  /// The best of those that differ. Some places are kept for each number of gems, and for those with their feet down,
  /// since the nearest to the target are often falling to their end.
  static std::vector<Attempt> select(std::vector<Attempt>& all, std::size_t width) {
    std::vector<Attempt*> ranked(all.size());
    std::ranges::transform(all, ranked.begin(), [](Attempt& attempt) { return &attempt; });
    std::ranges::stable_sort(ranked, std::greater{}, &Attempt::merit);
    std::vector<Attempt> kept;
    std::set<std::array<long, 5>> seen;
    std::map<std::pair<int, bool>, std::size_t> counts;
    int safeGems = 0;
    for (Attempt* attempt : ranked) {
      const CharacterMover& body = attempt->level.hero.body;
      const int gems = attempt->level.gems;
      const std::array<long, 5> place{std::lround(body.position.x / 14), std::lround(body.position.y / 14),
                                      std::lround(body.velocity.y / 250), body.onGround(), gems};
      if (gems < safeGems || !seen.insert(place).second) continue;
      if (++counts[{gems, body.onGround()}] > (body.onGround() ? width / 3 : width)) continue;
      if (body.onGround() && body.ground()->box < 0) safeGems = gems;
      kept.push_back(std::move(*attempt));
    }
    return kept;
  }

  std::map<std::tuple<int, int, double>, double> distances_;
};

class Player {
 public:
  bool playThrough() {
    game_.step(40);
    tap(Key::Enter);
    for (int number = 0; number < levelCount; ++number) {
      const auto begun = [&](const Game& game) {
        return game.screens.is<Play>() && game.screens.find<Play>()->number == number;
      };
      if (!game_.stepUntil(begun) || !playLevel(number)) return false;
    }
    if (!game_.stepUntil([](const Game& game) { return game.screens.is<Ending>(); })) return false;
    game_.step(60);
    set(Key::Enter, false, true);  // Marks the last step.
    return true;
  }

 private:
  bool playLevel(int number) {
    std::vector<Move> moves;
    for (std::size_t width = 36; moves.empty() && width < 80; width *= 2) {
      moves = Search().solve(game_.game().screens.find<Play>()->level, width);
      std::fprintf(stderr, "level %d, beam of %zu: %zu moves\n", number + 1, width, moves.size());
    }
    if (moves.empty()) return false;
    moves.emplace_back();
    for (const Move move : moves) {
      set(Key::ArrowLeft, move.run < 0);
      set(Key::ArrowRight, move.run > 0);
      set(Key::Space, move.jump);
      game_.step(stepsPerMove);
    }
    return true;
  }

  void tap(Key key) {
    set(key, true);
    game_.step();
    set(key, false);
  }

  void set(Key key, bool down, bool always = false) {
    if (std::exchange(down_[key], down) == down && !always) return;
    down ? game_.hold(key) : game_.release(key);
    std::printf("%s %s %s\n", std::to_string(game_.steps()).c_str(), down ? "down" : "up",
                std::string(keyName(key)).c_str());
  }

  Harness<Game> game_{runOptions()};
  std::map<Key, bool> down_;
};

}  // namespace
}  // namespace platformer

int main() {
  if (platformer::Player().playThrough()) return 0;
  std::fputs("The bot found no way through.\n", stderr);
  return 1;
}
