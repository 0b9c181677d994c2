#pragma once

#include <gesso/engine/game/game.hpp>
#include <gesso/engine/game/options.hpp>

namespace gesso {

namespace detail {
int runOnPlatform(int argc, char** argv, const RunOptions& options, GameFactory makeGame);
const OnlineServices& onlineServices();
void linkShaders();  // NOLINT(readability-redundant-declaration): the canvas layer has its own.
}  // namespace detail

/// Runs a game as the command line asks: in a window, headless, or into a video. Returns the exit status for `main`.
/// It needs gesso::app. A game is a type with these members, all but `draw` optional:
///
///     void start(Step& step);                               once, before the first update
///     void update(Step& step);                              once a step
///     void draw(Canvas& canvas, const Frame& frame) const;  once a frame; `frame` may be left out
///     void drawDebug(Canvas& canvas, const Frame& frame) const;  on the overlay's page of shapes
///     int entityCount() const;                              for the overlay
///     double duration() const;                              makes it a clip of that many seconds
///     GESSO_FIELDS(a, b, c)                                 its state, unless it is a plain struct
///     static constexpr MultiplayerOptions multiplayer{};    makes it a game for several, on a couch or online
template <typename Game>
int run(int argc, char** argv, const RunOptions& options = {}) {
  // The compiler drops this where it sees that there is none, and a web page is then spared the code for shaders.
  if (!options.postShader.empty()) detail::linkShaders();
  detail::GameFactory factory = detail::GameModel<Game>::factory();
  if constexpr (detail::HasPlayers<Game>) factory.online = &detail::onlineServices();
  return detail::runOnPlatform(argc, argv, options, factory);
}

}  // namespace gesso
