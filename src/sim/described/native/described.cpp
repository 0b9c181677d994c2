#include <gesso/sim/described/described.hpp>

namespace gesso::detail {
template const StateType& typeOf<Body>();
template const StateType& typeOf<Camera>();
template const StateType& typeOf<CharacterMover>();
template const StateType& typeOf<CollisionGrid>();
template const StateType& typeOf<Easing>();
template const StateType& typeOf<Emitter>();
template const StateType& typeOf<Flipbook>();
template const StateType& typeOf<FlowField>();
template const StateType& typeOf<Object>();
template const StateType& typeOf<Particles>();
template const StateType& typeOf<ParticleStyle>();
template const StateType& typeOf<Pool<Body>>();
template const StateType& typeOf<SpringNetwork>();
template const StateType& typeOf<Timeline>();
template const StateType& typeOf<Tween<double>>();
template const StateType& typeOf<Tween<Vec2>>();
template const StateType& typeOf<World>();
}  // namespace gesso::detail
