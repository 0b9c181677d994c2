#include "round.hpp"

namespace slingshot {

int Round::imps() const { return static_cast<int>(std::ranges::count(world.bodies, Imp, &Body::tag)); }

void Round::shoot(Vec2 velocity) {
  world.add({.position = fork,
             .velocity = velocity,
             .radius = stoneRadius,
             .spinDrag = 2,
             .density = 0.035,
             .turns = true,
             .tag = Stone});
  --stones;
  sinceShot = 0;
}

void Round::update(double dt) {
  wrecks.clear();
  loudestKnock = 0;
  sinceShot += dt;
  world.update(dt);

  const auto wreck = [&](Body& body) {
    if (std::exchange(body.alive, false)) wrecks.push_back({body.position, body.tag});
  };
  for (const Collision& hit : world.collisions()) {
    loudestKnock = std::max(loudestKnock, hit.speed);
    for (Body* body : {world.bodies.find(hit.a), world.bodies.find(hit.b)}) {
      // What breaks a thing is how sharply it is stopped or started.
      const double jolt = body ? hit.impulse / body->mass : 0;
      if (body && ((body->tag == Imp && jolt > 230) || (body->tag == Ice && jolt > 330))) wreck(*body);
    }
  }
  for (Body& body : world.bodies) {
    const bool gone = body.position.x < -60 || body.position.x > field.right() + 60;
    if (gone && body.tag != Earth) wreck(body);
  }
}

}  // namespace slingshot
