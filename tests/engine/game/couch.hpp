#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/game/options.hpp>
#include <gesso/engine/game/step.hpp>

#include <array>

namespace gesso::test {

/// A game for eight that notes what each player does.
struct Couch {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 8};

  struct Notes {
    bool joined = false;
    bool connected = false;
    int joins = 0;
    int leaves = 0;
    int jumps = 0;
    bool jumping = false;
    Vec2 movement{};
    Vec2 pointer{};
  };
  std::array<Notes, 8> seats{};
  Notes all{};
  int count = 0;
  int countAtStart = 0;

  // A test sets these. The last three are done once.
  bool open = true;
  std::vector<std::pair<int, Action>> rebindings{};  ///< For -1, the whole game's.
  std::vector<RumbleRequest> rumbles{};
  int leaver = -1;

  static RunOptions options() {
    return {.size = {320, 180}, .actions = {{"jump", {Key::Space, Key::Enter, Key::PadA}}}};
  }

  static void note(Notes& notes, const Input& input) {
    notes.jumps += input.presses("jump");
    notes.jumping = input.down("jump");
    notes.movement = input.movement();
    notes.pointer = input.pointer();
  }

  void start(Step& step) { countAtStart = step.playerCount(); }

  void update(Step& step) {
    for (const PlayerSeat& player : step.players()) {
      Notes& notes = seats[player.index()];
      notes.joined = player.joined();
      notes.connected = player.connected();
      notes.joins += player.justJoined();
      notes.leaves += player.justLeft();
      note(notes, player.input());
    }
    note(all, step.input());
    count = step.playerCount();

    step.allowJoining(open);
    for (const auto& [player, action] : std::exchange(rebindings, {})) {
      if (player < 0) step.bind(action.name, action.keys);
      if (player >= 0) step.player(player).bind(action.name, action.keys);
    }
    for (const RumbleRequest& request : std::exchange(rumbles, {})) {
      if (request.player < 0) step.rumble(request.strength, request.seconds);
      if (request.player >= 0) step.player(request.player).rumble(request.strength, request.seconds);
    }
    if (leaver >= 0) step.player(std::exchange(leaver, -1)).leave();
  }

  void draw(Canvas& /*canvas*/) const {}
};

}  // namespace gesso::test
