#pragma once

#include "engine/game/step_input.hpp"

#include <gesso/engine/game/multiplayer.hpp>

namespace gesso::detail {

/// The seats of a game, and which device or peer has each. A game for one has none.
class Party {
 public:
  void arrange(int count, const RunSetup& setup, const Input& bindings);
  /// `common` has had the events that are for no player.
  void beginStep(Input& common, std::span<const InputEvent> events);
  void endStep();
  void rumble(int player, double strength, double seconds);

  bool online() const { return online_; }
  /// On a couch: that player's pad, or -1.
  int padOf(int player) const { return seats[player].pad_; }
  /// Whether the latest step called `leave` for that player.
  bool sentAway(int player) const { return seats[player].sentAway_; }

  /// A seat between two steps, as state.
  struct SavedSeat {
    std::vector<Action> actions{};
    std::vector<Key> held{};
    std::vector<double> axes{};
    std::vector<Touch> touches{};
    std::optional<Vec2> pointer{};
    bool padConnected = false;
    bool joined = false;
    bool announced = false;
    bool dropped = false;
    bool waiting = false;
    int pad = -1;  ///< These two are of a couch.
    unsigned halves = 0;
  };
  /// The last entry is `common`.
  std::vector<SavedSeat> save(const Input& common) const;
  /// False if they do not fit this game.
  bool restore(const std::vector<SavedSeat>& saved, Input& common);
  /// Gives the seats and `common` those actions of `bindings` that they lack.
  void addActions(const Input& bindings, Input& common);

  std::vector<PlayerSeat> seats;
  std::vector<RumbleRequest> rumbles;  ///< Of the latest step.
  bool open = true;

 private:
  void giveToPlayer(InputEvent event, Input& common);
  void giveToDevice(const InputEvent& event, const Input& common);
  void givePadEvent(InputEvent event, const Input& common);
  void giveKeyPress(InputEvent event, const Input& common);
  /// The seat for a device that has none, if there is one. A press that joins is only held.
  PlayerSeat* seatFor(InputEvent& press);
  PlayerSeat* ownerOf(unsigned half);
  PlayerSeat* ownerOfMouse();
  bool heldByAnother(Key key, const PlayerSeat& than) const;
  /// Releases what `common` holds only because of events that were addressed to `seat`.
  void withdrawFrom(Input& common, const PlayerSeat& seat) const;
  bool canJoin(const PlayerSeat& seat) const { return open && !seat.joined_ && !seat.announced_; }

  bool online_ = false;
};

}  // namespace gesso::detail
