#pragma once

#include <gesso/engine.hpp>

#include <array>

namespace gesso::test {

/// A game for four in which all that a player does, and when, leaves its mark for good.
struct Tally {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 4};

  struct Score {
    Vec2 position{};
    Vec2 pointer{};
    int shots = 0;
    int joins = 0;
    int leaves = 0;
    int stepsAway = 0;
    std::string said{};
  };

  std::array<Score, 4> scores{};
  std::uint64_t history = 0;
  Sound shot = synthesize({.duration = 0.05});
  Voice lastShot{};
  int shotsByAll = 0;

  static RunOptions options() { return {.size = {320, 200}, .actions = {{"fire", {Key::Space, Key::PadA}}}}; }

  void update(Step& step) {
    for (PlayerSeat& player : step.players()) {
      Score& score = scores[player.index()];
      const Input& input = player.input();
      score.position += input.movement() + input.pad().rightStick();
      score.pointer = input.pointer();
      score.joins += player.justJoined();
      score.leaves += player.justLeft();
      score.stepsAway += player.joined() && !player.connected();
      score.said += input.text();
      score.shots += input.presses("fire");
      if (!input.pressed("fire")) continue;
      history = history * 31 + step.random().next() + step.audio().playing(lastShot) + step.index();
      lastShot = step.audio().play(shot);
      player.rumble(0.5);
    }
    shotsByAll += step.input().presses("fire");
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    for (int player = 0; player < 4; ++player) {
      canvas.setFillStyle(frame.isLocal(player) ? "red" : "blue");
      canvas.fillRect(10.0 * player, 190, 10, 10);
    }
  }
};

}  // namespace gesso::test
