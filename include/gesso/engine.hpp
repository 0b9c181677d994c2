#pragma once

// All of gesso::engine: everything but the window, which is all that a test needs.

#include <gesso/assets/assets.hpp>
#include <gesso/assets/sprite_sheet.hpp>
#include <gesso/audio/audio.hpp>
#include <gesso/audio/mixer.hpp>
#include <gesso/audio/sound.hpp>
#include <gesso/audio/synth.hpp>
#include <gesso/canvas.hpp>
#include <gesso/draw/assets.hpp>
#include <gesso/draw/easing_plot.hpp>
#include <gesso/draw/hud.hpp>
#include <gesso/draw/menu.hpp>
#include <gesso/draw/objects.hpp>
#include <gesso/draw/particles.hpp>
#include <gesso/draw/scenes.hpp>
#include <gesso/draw/shapes.hpp>
#include <gesso/draw/sprite.hpp>
#include <gesso/maps/map_collisions.hpp>
#include <gesso/maps/tile_map.hpp>
#include <gesso/menu/menu.hpp>
#include <gesso/runner/background_work.hpp>
#include <gesso/runner/harness.hpp>
#include <gesso/runner/options.hpp>
#include <gesso/runner/step.hpp>
#include <gesso/sim.hpp>
