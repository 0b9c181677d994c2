#pragma once

// The descriptions of these types are compiled into the library, which spares each game a good part of its compile
// time. A page is left to make those that it needs, since it is linked for size.

#include <gesso/sim/anim/flipbook.hpp>
#include <gesso/sim/anim/timeline.hpp>
#include <gesso/sim/anim/tween.hpp>
#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/particles/particles.hpp>
#include <gesso/sim/physics/object.hpp>
#include <gesso/sim/physics/spring_network.hpp>
#include <gesso/sim/physics/world.hpp>
#include <gesso/sim/state/describe.hpp>
#include <gesso/sim/terrain/flow_field.hpp>

#ifndef __EMSCRIPTEN__
namespace gesso::detail {
extern template const StateType& typeOf<Body>();
extern template const StateType& typeOf<Camera>();
extern template const StateType& typeOf<CharacterMover>();
extern template const StateType& typeOf<CollisionGrid>();
extern template const StateType& typeOf<Easing>();
extern template const StateType& typeOf<Emitter>();
extern template const StateType& typeOf<Flipbook>();
extern template const StateType& typeOf<FlowField>();
extern template const StateType& typeOf<Object>();
extern template const StateType& typeOf<Particles>();
extern template const StateType& typeOf<ParticleStyle>();
extern template const StateType& typeOf<Pool<Body>>();
extern template const StateType& typeOf<SpringNetwork>();
extern template const StateType& typeOf<Timeline>();
extern template const StateType& typeOf<Tween<double>>();
extern template const StateType& typeOf<Tween<Vec2>>();
extern template const StateType& typeOf<World>();
}  // namespace gesso::detail
#endif
