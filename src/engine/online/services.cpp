#include "engine/online/services.hpp"

#include "engine/online/match.hpp"
#include "system/process.hpp"

#include <cstdio>

namespace gesso::online {

void printRoom(const std::string& code) {
  std::printf("room %s\n", code.c_str());
  std::fflush(stdout);
}

Result<void> playHeadless(const GameRun& local, const rollback::Dial& dial) {
  constexpr double pause = 0.002;
  const MatchRequest& request = local.line().match;
  const Result<std::unique_ptr<Match>> opened =
      Match::open(local.plan(), *local.line().ofMatch, request, local.simulation(), dial, os::monotonicSeconds());
  if (!opened) return opened.error();
  Match& match = **opened;
  for (bool printed = !request.code.empty(); !match.over(); os::sleepFor(pause)) {
    if (os::interrupted()) match.leave();
    match.advance(os::monotonicSeconds());
    match.takeRumbles();
    if (!match.peer().code().empty() && !std::exchange(printed, true)) printRoom(match.peer().code());
  }
  if (!os::interrupted()) return match.finish();
  if (match.timeline()) match.timeline()->run().abandon();
  return Error{"interrupted at step " + std::to_string(match.status().confirmedSteps)};
}

}  // namespace gesso::online
