// Foxfire: a platformer of three levels. `Level` holds the rules and knows nothing of screens, sound or drawing.

#include "game.hpp"

#include <gesso/app/run.hpp>

int main(int argc, char** argv) { return gesso::run<platformer::Game>(argc, argv, platformer::runOptions()); }
