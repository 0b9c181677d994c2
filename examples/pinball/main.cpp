// A pinball table. table.cpp lays it out, match.cpp has the rules, and the rest is lights and sound.

#include "game.hpp"

#include <gesso/app/run.hpp>

int main(int argc, char** argv) { return gesso::run<pinball::Game>(argc, argv, pinball::runOptions()); }
