#pragma once

#include <gesso/engine/ui/draw_menu.hpp>

namespace gesso {

/// How an `OnlineLobby` begins.
struct OnlineLobbyOptions {
  std::string relay = "localhost";  ///< Where rooms are opened, unless the player names another: HOST or HOST:PORT.
  MenuOptions menu{.width = 560};
};

/// A screen on which a player opens a room, or joins or watches one by its code. It calls `Step::playOnline`.
///
///     lobby.update(step);                    // in update
///     if (lobby.closed()) screen = Title;
///     drawMenu(canvas, lobby.menu());        // in draw
class OnlineLobby {
 public:
  OnlineLobby(const OnlineLobbyOptions& options = {}) : menu_(options.menu), relay_(options.relay) {}

  /// `flags` are given to a match that is opened here; see `MatchRequest`.
  void update(Step& step, const std::vector<std::pair<std::string, std::string>>& flags = {});
  /// Whether the player asked to go back in the latest update.
  bool closed() const { return closed_; }
  /// For drawing, and for its `event`.
  const Menu& menu() const { return menu_; }

 private:
  Menu menu_;
  std::string relay_;
  std::string code_;
  int morePlayers_ = 0;  // Than two.
  bool closed_ = false;
  GESSO_FIELDS(menu_, relay_, code_, morePlayers_, closed_)
};

}  // namespace gesso
