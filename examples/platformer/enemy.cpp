#include "enemy.hpp"

#include <gesso/sim/terrain/find_path.hpp>

namespace platformer {
namespace {

void patrol(Enemy& walker, const CollisionGrid& grid) {
  const CharacterMover& body = walker.body;
  const Vec2 nose = body.position + Vec2{walker.facing * (body.size.x / 2 + 1), 0};
  const bool atEdge = body.onGround() && !grid.raycast(nose, nose + Vec2{0, body.size.y / 2 + 14.5});
  if (atEdge || body.wall() == walker.facing) walker.facing = -walker.facing;
  walker.body.velocity.x = walker.facing * (walker.species == Species::Burr ? 22 : 32);
}

void hunt(Enemy& bat, double dt, const CollisionGrid& grid, Vec2 hero) {
  const Vec2 position = bat.body.position;
  if (bat.asleep) bat.asleep = distance(position, hero) > 110 || grid.raycast(position, hero);
  if (bat.asleep) return;
  bat.untilNextPlan -= dt;
  if (bat.untilNextPlan <= 0) {
    bat.untilNextPlan = 0.3;
    const GridPath path = findPath(grid, grid.cellAt(position), grid.cellAt(hero), {.maxVisited = 120});
    bat.waypoint = path.cells.size() > 2 ? grid.cellBounds(path.cells[2]).center() : hero;
  }
  const Vec2 way = bat.waypoint - position;
  bat.body.velocity = lerp(bat.body.velocity, way * (52 / (length(way) + 1)), 1 - math::exp(-5 * dt));
  bat.facing = hero.x < position.x ? -1 : 1;
}

}  // namespace

Enemy Enemy::spawn(Species species, Vec2 at) {
  if (species == Species::Beetle || species == Species::Burr) {
    return {species, CharacterMover({.position = at - Vec2{0, 5}, .size = {12, 10}, .gravity = gravity}), at};
  }
  return {.species = species,
          .body = CharacterMover({.position = at, .size = {12, 9}, .topDown = true}),
          .home = at,
          .asleep = species == Species::Bat};
}

void Enemy::update(double dt, const CollisionGrid& grid, Vec2 hero) {
  age += dt;
  switch (species) {
    case Species::Bee: body.velocity.y = 44 * math::cos(2 * age); break;
    case Species::Bat: hunt(*this, dt, grid, hero); break;
    default: patrol(*this, grid);
  }
  body.update(dt, grid);
}

}  // namespace platformer
