#include <gesso/engine/described/described.hpp>

namespace gesso::detail {
template const StateType& typeOf<Assets>();
template const StateType& typeOf<MapObject>();
template const StateType& typeOf<Menu>();
template const StateType& typeOf<OnlineLobby>();
template const StateType& typeOf<SheetAnimation>();
template const StateType& typeOf<Sprite>();
template const StateType& typeOf<Typewriter>();
}  // namespace gesso::detail
