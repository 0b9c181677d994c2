#include <gesso/gesso.hpp>

#include "dash.hpp"

int main(int argc, char** argv) { return gesso::run<Dash>(argc, argv, Dash::options()); }
