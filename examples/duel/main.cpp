// Duel: two to four copters whirl and throw wrecking balls at each other, on one couch or online. It is the same game
// either way: its only network code is the lobby.

#include "game.hpp"

#include <gesso/app/run.hpp>

int main(int argc, char** argv) { return gesso::run<duel::Game>(argc, argv, duel::Game::options()); }
