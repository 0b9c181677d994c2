#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/terrain/collision_grid.hpp>

#include <span>
#include <vector>

namespace gesso {

/// A circle in a crowd that is seen from above. It has no momentum: it goes where its velocity takes it, if there is
/// room.
///
///     for (Enemy& enemy : enemies) enemy.body.velocity = flow.direction(enemy.body.position) * 40;
///     moveCrowd(enemies, &Enemy::body, grid, step.dt());
struct CrowdBody {
  Vec2 position{};
  Vec2 velocity{};           ///< What it tries for. Moving does not change it.
  double radius = 8;         ///< Above 0.
  double mass = 1;           ///< Above 0. The lighter of two gives way.
  bool passesWalls = false;  ///< As a bat or a ghost does.
  Vec2 moved{};              ///< In the latest step.
  GESSO_FIELDS(position, velocity, radius, mass, passesWalls, moved)

  /// Where to draw it, between the last two steps.
  Vec2 at(const Frame& frame) const { return position - moved * (1 - frame.alpha); }
};

namespace detail {
/// An empty list, which keeps its memory from call to call.
std::vector<CrowdBody*>& crowdList();
void moveCrowdBodies(std::span<CrowdBody* const> bodies, const CollisionGrid& grid, double dt);
}  // namespace detail

/// Moves the body of each member for `dt` seconds, pushes apart those that overlap, and slides them along walls. As
/// for a `FlowField`, a cell with any solid shape is a wall all over. One that starts inside a wall may walk out of it.
/// A body with a number out of range is reported, and stays where it is.
template <typename Members, typename Member>
void moveCrowd(Members& members, CrowdBody Member::* body, const CollisionGrid& grid, double dt) {
  std::vector<CrowdBody*>& list = detail::crowdList();
  for (Member& member : members) list.push_back(&(member.*body));
  detail::moveCrowdBodies(list, grid, dt);
}

}  // namespace gesso
