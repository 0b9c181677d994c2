// Contacts are found for the way that a body was going. One that is knocked aside within the step, or is crushed, can
// still end beyond a thin wall. So a circle inside each of its pieces is swept along the way that it really went.

#include "sim/physics/rigid_solver.hpp"

namespace gesso {
namespace {

/// Where an immovable thing is at the end of the step, as a map from where it was.
Pose motionOf(const Thing& thing, double dt) {
  const Pose turn = Pose::of({}, thing.spin * dt);
  const Vec2 move = thing.body ? thing.body->position - BodyAccess::previous(*thing.body) : Vec2{};
  return {thing.center + move - turn.turn(thing.center), turn.axis};
}

class Guard {
 public:
  Guard(Scene& scene, const WorldStep& step) : scene_(scene), step_(step) {}

  void check(int index) {
    const Piece& piece = scene_.piece(index);
    const Thing& thing = scene_.things[piece.thing];
    Body& body = *thing.body;
    const Vec2 move = BodyAccess::move(body);
    const bool strayed = hasStrayed(thing, move, step_.dt) || scene_.thinned();
    if (!strayed && !thing.nearGround) return;

    const Circle core = piece.convex.core();
    const Vec2 local = Pose{BodyAccess::previous(body), thing.axis}.mapBack(core.center);
    const Vec2 end = local == Vec2{} ? body.position : Pose::of(body.position, body.rotation).map(local);
    obstacles_.clear();
    tiles_.clear();
    if (strayed) findObstacles(thing, core, end);
    for (const int other : scene_.neighbours(index)) {
      if (!strayed) consider(thing, scene_.piece(other));
    }
    // What moves may push it into what does not.
    Vec2 allowed = end;
    for (const bool moving : {true, false}) allowed = furthest(piece, core, allowed, moving);
    body.position += allowed - end;
    if (step_.area && confines(body.edges) && thing.awake && !thing.plain) keepInArea(body, thing);
  }

 private:
  struct Obstacle {
    const Convex* convex;
    Vec2 front;
    const Thing* mover;
  };

  void consider(const Thing& thing, const Piece& other) {
    const Thing& ground = scene_.things[other.thing];
    // The swept solver has kept a plain body out of what it knows, and round curves that a straight line would cut.
    const bool kept = thing.plain && ground.plain && (thing.body->radius > 0 || ground.kind == ThingKind::Body);
    if (ground.movable || kept || ground.kind == ThingKind::Character || ground.kind == ThingKind::Edge) return;
    obstacles_.push_back({&other.convex, other.front, ground.solid == 0 ? nullptr : &ground});
  }

  void findObstacles(const Thing& thing, const Circle& core, Vec2 end) {
    for (const int index : scene_.piecesNear(sweptBy(core.bounds(), end - core.center))) {
      const Thing& other = scene_.things[scene_.piece(index).thing];
      // It may be joined to that one, and so not meet it.
      if (layersMeet(thing, other) && (other.firstJoint < 0 || thing.firstJoint < 0))
        consider(thing, scene_.piece(index));
    }
    if ((thing.mask & 1) == 0) return;
    const auto add = [&](const Convex& convex, const TilePiece& tile) {
      tiles_.emplace_back(convex, frontOf(tile.oneWay));
    };
    forEachTile(step_.world.grid, core.bounds(), end - core.center, add, [](double) { return true; });
    for (const auto& [convex, front] : tiles_) obstacles_.push_back({&convex, front, nullptr});
  }

  Vec2 furthest(const Piece& piece, const Circle& core, Vec2 end, bool moving) const {
    Convex probe = Convex::of({core.center}, 0);
    double clearance = 0.76 * core.radius;
    for (const Obstacle& each : obstacles_) {
      if (each.front == Vec2{}) clearance = std::min(clearance, gapBetween(probe, *each.convex).distance);
    }
    // One that has sunk in must still be able to slide.
    probe.radius =
        clearance >= 0.76 * core.radius ? 0.75 * core.radius : std::clamp(clearance / 2, 0.0, 0.1 * core.radius);

    double first = 1;
    Vec2 allowed = end;
    for (const Obstacle& each : obstacles_) {
      if ((each.mover != nullptr) != moving) continue;
      const Pose motion = moving ? motionOf(*each.mover, step_.dt) : Pose{};
      const Vec2 move = motion.mapBack(end) - core.center;
      if (each.front == Vec2{} && quickLength(move) < clearance - probe.radius) continue;
      std::optional<SweepHit> hit = castConvex(probe, move, *each.convex);
      if (hit && each.front != Vec2{}) {
        // Only what lies on top gets a contact, so a body is stopped there or not at all.
        if (gapBetween(piece.convex, *each.convex).distance < -deepestInOneWay(scene_.things[piece.thing], {}))
          continue;
        if (const auto whole = castConvex(piece.convex, move, *each.convex); whole && whole->time > 0) hit = whole;
      }
      if (!hit || hit->time == 0 || hit->time >= first || !pushesAlong(each.front, hit->normal)) continue;
      first = hit->time;
      allowed = motion.map(core.center + move * first + hit->normal * 1e-6);
    }
    return allowed;
  }

  void keepInArea(Body& body, const Thing& thing) const {
    const Vec2 center = body.centerOfMass();
    const Rect room =
        step_.area->grown(-0.75 * std::min<double>(thing.inner, std::min(step_.area->width, step_.area->height) / 2));
    body.position += Vec2{clamp(center.x, room.x, room.right()), clamp(center.y, room.y, room.bottom())} - center;
  }

  Scene& scene_;
  const WorldStep& step_;
  std::vector<Obstacle> obstacles_;
  std::vector<std::pair<Convex, Vec2>> tiles_;
};

}  // namespace

void stopTunnelling(Scene& scene, const WorldStep& step) {
  Guard guard(scene, step);
  for (const Thing& thing : scene.things) {
    if (!thing.movable || thing.asleep || !(thing.strayed || thing.nearGround || scene.thinned())) continue;
    for (int index = thing.firstPiece;
         index < std::ssize(scene.bodyPieces()) && &scene.things[scene.piece(index).thing] == &thing; ++index)
      guard.check(index);
  }
}

}  // namespace gesso
