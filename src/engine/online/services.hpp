#pragma once

// The ways in which a program plays a match.

#include "engine/host/online_match.hpp"
#include "sim/rollback/connection.hpp"

namespace gesso::online {

/// What differs between a desktop and a page.
struct Network {
  rollback::Dial dial;
  /// What a friend needs in order to join: the code, or a link.
  std::string (*invitation)(const std::string& code);
};

std::unique_ptr<OnlineMatch> openInWindow(const GameRun& local, const MatchRequest* request, Network network);
/// At the pace of the clock, as the others play.
Result<void> playHeadless(const GameRun& local, const rollback::Dial& dial);

/// Prints the line that tells a host its code.
void printRoom(const std::string& code);

}  // namespace gesso::online
