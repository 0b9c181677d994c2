#pragma once

// All of gesso, for a game that links gesso::app.

#include <gesso/engine.hpp>
#include <gesso/runner/run.hpp>
