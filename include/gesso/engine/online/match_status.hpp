#pragma once

#include <cstdint>
#include <string>

namespace gesso {

/// Where one peer of a match stands.
struct MatchStatus {
  bool playing = false;  ///< From when it has a game to show until the match ends for it.
  bool ended = false;
  std::string failure{};            ///< Why it ended, unless that was as it should.
  int player = -1;                  ///< Its seat; -1 while it has none.
  std::int64_t steps = 0;           ///< Of the game that it shows, guesses included.
  std::int64_t confirmedSteps = 0;  ///< Those that it has run with everybody's true input.
  std::int64_t frames = 0;          ///< In which it had a seat.
  std::int64_t stalls = 0;          ///< Those in which it had to wait for the others.
  std::int64_t rollbacks = 0;
  std::int64_t bytesSent = 0;  ///< With the headers of UDP.
  bool hadSnapshot = false;    ///< Whether it came in by a snapshot, and not by playing the match from its start.
};

}  // namespace gesso
