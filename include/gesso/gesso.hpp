#pragma once

// All of gesso, for a game that links gesso::app.

#include <gesso/app/run.hpp>
#include <gesso/engine.hpp>
