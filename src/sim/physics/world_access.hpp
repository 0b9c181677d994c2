#pragma once

#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/physics/world.hpp>

#include "sim/physics/body_access.hpp"

namespace gesso {

struct WorldAccess {
  using Index = World::Index;
  static std::vector<Collision>& collisions(World& world) { return world.collisions_; }
  static std::vector<WallHit>& wallHits(World& world) { return world.wallHits_; }
  static std::vector<Joint>& brokenJoints(World& world) { return world.brokenJoints_; }
  static detail::WorldMemory& memory(World& world) { return world.memory_; }
  static std::shared_ptr<Index>& index(const World& world) { return world.scratch_.index; }
};

/// One update.
struct WorldStep {
  World& world;
  double dt;
  const Rect* area;

  Vec2 pullOn(const Body& body) const {
    return body.mass == immovable ? Vec2(body.gravity) : BodyAccess::pull(body) + world.gravity;
  }
};

/// Which solver moves a body in this step.
enum class Mover : std::uint8_t {
  Swept,
  Rigid,
  Both  ///< The rigid one, and then the swept one holds it exactly out of all that is immovable.
};

/// Keeps a body's bounds, of that half size, inside the area.
inline void confine(Body& body, Vec2 half, const Rect& area) {
  const Vec2 room = area.size() / 2 - half;
  const Vec2 home = area.center() - offsetOfBounds(body);
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double middle = home.*axis;
    const double reach = std::max(room.*axis, 0.0);
    body.position.*axis = clamp(body.position.*axis, middle - reach, middle + reach);
    if (reach == 0) body.velocity.*axis = 0;
  }
}

/// Nothing may push an immovable body, so one that is clamped, such as a paddle, stops itself.
inline void stopAtEdges(Body& body, const Rect& area) {
  const Vec2 wanted = body.position;
  confine(body, body.halfSize(), area);
  if ((wanted.x - body.position.x) * body.velocity.x > 0) body.velocity.x = 0;
  if ((wanted.y - body.position.y) * body.velocity.y > 0) body.velocity.y = 0;
}

/// A large box beyond one edge of the area: the left, right, top or bottom.
inline Rect beyondEdge(const Rect& area, int edge) {
  const double side = 4 * (area.width + area.height) + 1e5;
  const Vec2 reach = (area.size() + Vec2{side, side}) / 2;
  const Vec2 offsets[] = {{-reach.x, 0}, {reach.x, 0}, {0, -reach.y}, {0, reach.y}};
  return Rect::fromCenter(area.center() + offsets[edge], {side, side});
}

/// A direction of its own for each slot, in which a body leaves another that is exactly where it is.
inline Vec2 wayOutOfCrowd(std::uint32_t slot) {
  constexpr double goldenAngle = 2.399963229728653;
  return fromPolar(slot * goldenAngle);
}

void moveCharacters(const WorldStep& step);
void noteSensors(const WorldStep& step);

}  // namespace gesso
