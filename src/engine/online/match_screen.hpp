#pragma once

#include "engine/online/match.hpp"

namespace gesso::online {

/// What the runner has to say over a match.
struct MatchNotice {
  std::string heading{};
  std::string emphasis{};  ///< A room's code.
  std::string text{};
  std::string keys{};
  int seats = 0;  ///< Shown as a row of lamps, of which the first `taken` are lit.
  int taken = 0;
  bool covers = true;  ///< Otherwise it is a strip at the top, and the game shows on.
};

/// The waiting room, trouble with the line, or why it has ended. Nothing while all is well.
std::optional<MatchNotice> noticeOf(const Match& match);

void drawNotice(Canvas& canvas, const MatchNotice& notice);
/// The overlay's panel. `faked` names the bad network that is being faked.
void drawNetworkPanel(Canvas& canvas, const Match& match, std::string_view faked);

}  // namespace gesso::online
