#pragma once

#include "engine/runner/game_run.hpp"

namespace gesso {

class OnlineMatch;

namespace detail {
/// The only way to online play, so that a game for one links none of it.
struct OnlineServices {
  /// `local` is the game that is put aside. Without a request, the match is the one that its command line asks for.
  std::unique_ptr<OnlineMatch> (*open)(const GameRun& local, const MatchRequest* request);
  Result<void> (*playHeadless)(const GameRun& local);
  /// For `--check`: the game as a newcomer would get it.
  Result<Simulation> (*handOver)(const Simulation& simulation, const Simulation& started);
};
}  // namespace detail

}  // namespace gesso
