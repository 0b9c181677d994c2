// Slingshot: bring down towers, ropes and bridges to pop the imps. The whole round is a value, so taking a shot back is
// one assignment.

#include "game.hpp"

#include <gesso/app/run.hpp>

int main(int argc, char** argv) { return gesso::run<slingshot::Game>(argc, argv, slingshot::Game::options()); }
