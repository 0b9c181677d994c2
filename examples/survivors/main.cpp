// Survivors: one to four lantern-bearers hold a graveyard against thousands until dawn, on one couch or online.
// `night` has the rules, `show` what is only seen and heard, and `game` the screens, the settings and the saves.

#include "game.hpp"

#include <gesso/app/run.hpp>

int main(int argc, char** argv) { return gesso::run<survivors::Game>(argc, argv, survivors::Game::options()); }
