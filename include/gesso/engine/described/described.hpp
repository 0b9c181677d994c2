#pragma once

// The descriptions of these types are compiled into the library, which spares each game a good part of its compile
// time. A page is left to make those that it needs, since it is linked for size.

#include <gesso/engine/assets/assets.hpp>
#include <gesso/engine/maps/map_parts.hpp>
#include <gesso/engine/sprites/sprite.hpp>
#include <gesso/engine/ui/menu.hpp>
#include <gesso/engine/ui/online_lobby.hpp>
#include <gesso/engine/ui/typewriter.hpp>
#include <gesso/sim/described/described.hpp>
#include <gesso/sim/state/describe.hpp>

#ifndef __EMSCRIPTEN__
namespace gesso::detail {
extern template const StateType& typeOf<Assets>();
extern template const StateType& typeOf<MapObject>();
extern template const StateType& typeOf<Menu>();
extern template const StateType& typeOf<OnlineLobby>();
extern template const StateType& typeOf<SheetAnimation>();
extern template const StateType& typeOf<Sprite>();
extern template const StateType& typeOf<Typewriter>();
}  // namespace gesso::detail
#endif
