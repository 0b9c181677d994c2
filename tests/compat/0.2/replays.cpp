// Plays the recordings that 0.2 made of the game of listener.hpp. Between them they have each type of entry. The
// argument is this folder.

#include "../0.1/check.hpp"
#include "listener.hpp"

namespace compat {
namespace {

void checkReplay(const std::string& path, int steps, const std::vector<std::string>& changes) {
  Harness<Listener> run(Listener::options());
  const Result<void> played = run.verifyReplay(path);
  noteCheck(static_cast<bool>(played), played.error().message.c_str(), path.c_str(), 0);
  CHECK(run.steps() == steps && run.game().changes == changes);
}

}  // namespace
}  // namespace compat

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::string stored = std::string(argv[1]) + "/stored/";
  // clang-format off
  compat::checkReplay(stored + "couch.replay", 72, {
      "0 name Zoë", "0 loaded on", "0 speed 8", "0 player0 here",
      "1 best 41", "1 absent 8", "1 unread on", "1 damaged on",
      "2 pressed on", "2 down on", "3 pressed off", "3 down off", "4 down on", "5 down off",
      "5 unfocused on", "6 unfocused off",
      "7 pointer 41,80", "8 wheel 0,-8", "9 motion 12,2", "9 wheel 0,0", "10 motion 0,0", "10 text héllo", "11 text ",
      "11 touch 4,8", "12 touch 12,16", "13 touch 20,24", "14 touch ",
      "16 player0.jump on", "17 player0.jump off", "18 player0.stick 0,4", "19 player0 away", "19 player0.stick 0,0",
      "20 player2 here", "23 player2.jump on", "24 player2 away", "24 player2.jump off", "25 player2 gone",
      "26 fullScreen on", "27 size 800,400", "28 saveFailed on", "29 saveFailed off", "30 saveChanged on",
      "32 speed 14", "33 speed 4", "70 closing on", "71 closing off"});
  compat::checkReplay(stored + "match.replay", 147, {
      "0 name Zoë", "0 online on", "0 loaded on", "0 player0 here", "0 player1 here",
      "1 best 41", "1 absent 8", "1 unread on", "1 damaged on",
      "32 player1.jump on", "42 player0.stick -4,0", "42 player1.jump off", "66 player2 here", "113 player1 gone"});
  // clang-format on
  return compat::exitStatus();
}
