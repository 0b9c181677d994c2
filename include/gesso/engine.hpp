#pragma once

// All of gesso::engine: everything but the window, which is all that a test needs.

#include <gesso/canvas.hpp>
#include <gesso/engine/assets/assets.hpp>
#include <gesso/engine/audio/audio.hpp>
#include <gesso/engine/audio/mixer.hpp>
#include <gesso/engine/audio/sound.hpp>
#include <gesso/engine/audio/synth.hpp>
#include <gesso/engine/draw/draw_order.hpp>
#include <gesso/engine/draw/easing_plot.hpp>
#include <gesso/engine/draw/lights.hpp>
#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/particles.hpp>
#include <gesso/engine/draw/physics.hpp>
#include <gesso/engine/draw/scenes.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/game/background_work.hpp>
#include <gesso/engine/game/multiplayer.hpp>
#include <gesso/engine/game/options.hpp>
#include <gesso/engine/game/step.hpp>
#include <gesso/engine/game/window_control.hpp>
#include <gesso/engine/maps/map_collisions.hpp>
#include <gesso/engine/maps/tile_map.hpp>
#include <gesso/engine/sprites/sprite.hpp>
#include <gesso/engine/sprites/sprite_grid.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/testing/match_harness.hpp>
#include <gesso/engine/tweaks/tweak.hpp>
#include <gesso/engine/ui/draw_menu.hpp>
#include <gesso/engine/ui/hud.hpp>
#include <gesso/engine/ui/loading_screen.hpp>
#include <gesso/engine/ui/menu.hpp>
#include <gesso/engine/ui/online_lobby.hpp>
#include <gesso/engine/ui/typewriter.hpp>
#include <gesso/sim.hpp>
