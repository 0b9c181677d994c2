#pragma once

// All of gesso::engine: everything but the window, which is all that a test needs.

#include <gesso/canvas.hpp>
#include <gesso/draw/hud.hpp>
#include <gesso/draw/particles.hpp>
#include <gesso/runner/harness.hpp>
#include <gesso/runner/options.hpp>
#include <gesso/runner/progress.hpp>
#include <gesso/runner/step.hpp>
#include <gesso/sim.hpp>
