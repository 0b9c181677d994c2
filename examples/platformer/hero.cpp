#include "hero.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>

namespace platformer {
namespace {

constexpr double runSpeed = 125;
constexpr double jumpSpeed = 318;  // Three and a half tiles.
constexpr double slideSpeed = 60;
constexpr Vec2 wallKick{140, 295};
constexpr double shieldTime = 1.6;
constexpr double stunTime = 0.25;

}  // namespace

bool Hero::update(const Controls& controls, double dt, const CollisionGrid& grid, std::span<const SolidBox> boxes) {
  jumpWanted = controls.jumpPressed ? bufferTime : std::max(0.0, jumpWanted - dt);
  steerLock = std::max(0.0, steerLock - dt);
  shielded = std::max(0.0, shielded - dt);
  if (steerLock == 0) {
    const double grip = body.onGround() ? 1100 : 800;
    body.velocity.x = moveToward(body.velocity.x, controls.run * runSpeed, grip * dt);
    if (controls.run != 0) facing = controls.run > 0 ? 1 : -1;
  }

  const bool fromGround = !launched && body.airTime() <= coyoteTime;
  const bool jumps = jumpWanted > 0 && (fromGround || sinceWall <= coyoteTime);
  if (jumps) {
    launch(fromGround ? jumpSpeed : wallKick.y);
    jumpWanted = 0;
    sinceWall = 1;
    if (!fromGround) {
      facing = -wallSide;
      body.velocity.x = facing * wallKick.x;
      steerLock = 0.15;
    }
  }
  if (controls.drop) body.dropThrough();

  const bool cutShort = canCutShort && body.velocity.y < 0 && !controls.jumpHeld;
  body.gravity = cutShort ? 2.6 * gravity : gravity;
  if (sliding()) body.velocity.y = std::min(body.velocity.y, slideSpeed);
  body.update(dt, grid, boxes);

  if (body.onGround()) launched = false;
  const auto isTileWall = [](const MoverHit& hit) { return hit.box < 0 && hit.normal.y == 0; };
  const bool clings = !body.onGround() && std::ranges::any_of(body.hits(), isTileWall);
  sinceWall = clings ? 0 : sinceWall + dt;
  if (clings) wallSide = body.wall();
  return jumps;
}

void Hero::launch(double speed, bool whole) {
  body.velocity.y = -speed;
  launched = true;
  canCutShort = !whole;
}

void Hero::knockBack(Vec2 from) {
  launch(210, true);
  body.velocity.x = from.x < body.position.x ? 110 : -110;
  steerLock = stunTime;
  shielded = shieldTime;
}

void Hero::placeAt(Vec2 point) {
  *this = {.hearts = hearts, .shielded = shielded};
  body.teleport(point - Vec2{0, body.size.y / 2});
}

bool Hero::stunned() const { return shielded > shieldTime - stunTime; }

}  // namespace platformer
