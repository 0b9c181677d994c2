#include <gesso/gesso.hpp>

#include "game.hpp"

int main(int argc, char** argv) { return gesso::run<firefly::Game>(argc, argv, firefly::options()); }
