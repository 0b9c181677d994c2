// A character moves through a world as it does through boxes, and then pushes the bodies that it has met.

#include "sim/physics/world_index.hpp"
#include "sim/terrain/obstacles.hpp"

namespace gesso {
namespace {

/// What a box touches when its centre is on these planes, moved out by its own extent. A curve gets a few more.
terrain::Solid solidOf(const Convex& convex, bool oneWay) {
  terrain::Solid solid = terrain::Solid::box(convex.bounds(), oneWay);
  const auto add = [&](Vec2 normal) {
    if (std::abs(normal.x) > 1e-9 && std::abs(normal.y) > 1e-9)
      solid.planes[solid.planeCount++] = {normal, convex.reachAlong(normal)};
  };
  for (const Convex::Corner& corner : convex.used()) add(corner.normal);
  for (int turn = 0; convex.radius > 1 && turn < 16; ++turn) add(fromPolar(turn * tau / 16));
  return solid;
}

/// How far the point of a body that is now at `point` came in this step.
Vec2 moveAt(const Body& body, Vec2 point) {
  if (body.rotation == BodyAccess::previousRotation(body)) return body.position - BodyAccess::previous(body);
  const Vec2 local = Pose::of(body.position, body.rotation).mapBack(point);
  return point - Pose::of(BodyAccess::previous(body), BodyAccess::previousRotation(body)).map(local);
}

class Walk {
 public:
  explicit Walk(const WorldStep& step) : step_(step), world_(step.world) {}

  void move(CharacterMover& character, Handle<CharacterMover> handle) {
    const Vec2 velocity = character.velocity + (character.gravity + world_.gravity) * step_.dt;
    gather(character, handle, velocity);
    const bool wasOnGround = character.onGround();
    const terrain::Obstacles obstacles{(character.mask & 1) != 0 ? world_.grid : noTiles_, boxes_, solids_};
    MoverAccess::update(character, step_.dt, obstacles, world_.gravity);
    if (step_.dt == 0) return;
    for (const MoverHit& hit : character.hits()) {
      const bool stands = character.ground() == hit && !character.topDown;
      Collision touch{.point = character.position, .normal = hit.normal, .character = handle};
      if (hit.box < 0) {
        touch.cell = hit.cell;
      } else {
        const BodyHit& owner = owners_[hit.box];
        if (owner.character) continue;
        touch.a = owner.body;
        touch.wall = owner.wall;
        touch.flipper = owner.flipper;
        touch.point = gapBetween(convexOf(character.bounds()), convexes_[hit.box]).point;
      }
      touch.speed = std::max(0.0, -dot(velocity, hit.normal));
      if (Body* const body = world_.bodies.find(touch.a))
        push(character, *body, touch, velocity, stands && wasOnGround);
      WorldAccess::memory(world_).brushes.push_back(touch);
    }
  }

 private:
  void gather(const CharacterMover& character, Handle<CharacterMover> handle, Vec2 velocity) {
    boxes_.clear();
    solids_.clear();
    convexes_.clear();
    owners_.clear();
    // Slopes and corners turn a move, and a platform may add as much as its own size.
    const double room = 2 * (std::abs(velocity.x) + std::abs(velocity.y)) * step_.dt + character.stepHeight +
                        character.cornerHelp + std::max(character.size.x, character.size.y);
    const Rect area = character.bounds().grown(room);
    if (!isArea(area)) return;
    forEachPieceNear(world_, area, {}, {.mask = character.mask, .ignoredCharacter = handle}, false, 1,
                     [&](const FoundPiece& found) {
                       const bool oneWay = found.front != Vec2{};
                       if ((found.mask & character.layers) == 0 || (oneWay && found.front.y >= 0) ||
                           !meet(area, found.convex.bounds()))
                         return;
                       const Body* const body = std::as_const(world_.bodies).find(found.owner.body);
                       const Vec2 feet = character.position + Vec2{0, character.size.y / 2};
                       const Vec2 moved = body ? moveAt(*body, feet) : Vec2{};
                       if (!(quickLength(moved) < 1e9)) return;
                       boxes_.push_back({found.convex.bounds(), moved, oneWay, found.owner.tag});
                       solids_.push_back(solidOf(found.convex, oneWay));
                       solids_.back().yields = body && body->mass != immovable;
                       convexes_.push_back(found.convex);
                       owners_.push_back(found.owner);
                     });
  }

  /// They collide without a bounce. The body takes that as a force in the next step, among its other contacts.
  void push(CharacterMover& character, Body& body, Collision& touch, Vec2 velocity, bool stands) const {
    const Vec2 normal = std::exchange(touch.normal, -touch.normal);
    if (body.mass == immovable || !(character.mass > 0 && isFinite(character.mass))) return;
    const bool isFloor = !character.topDown && normal.y < -0.5;
    if (isFloor) touch.point.x = clamp(character.position.x, body.bounds().x, body.bounds().right());
    if (!isFloor && std::abs(normal.x) > 0.5)
      touch.point.y = clamp(body.centerOfMass().y, character.bounds().y, character.bounds().bottom());
    const bool isOverhead = !character.topDown && normal.y > 0.87;
    if (isOverhead) touch.point.x = clamp(body.centerOfMass().x, character.bounds().x, character.bounds().right());
    if (stands) return body.applyForce((character.gravity + world_.gravity) * character.mass, touch.point);

    // The ground has taken its fall, which a slanted side must not turn into a walk.
    if (!isFloor && !character.topDown && character.onGround()) velocity.y = std::min(velocity.y, 0.0);
    const double surface = dot(body.velocityAt(touch.point), normal);
    const double arm = cross(touch.point - body.centerOfMass(), normal);
    touch.speed = std::max(0.0, surface - dot(velocity, normal));
    touch.impulse = touch.speed / (1 / character.mass + 1 / body.mass + arm * arm / body.inertia());
    // A jump cannot wait for what is on its head to gather speed.
    if (isOverhead) body.applyImpulse(normal * -touch.impulse, touch.point);
    if (!isOverhead) body.applyForce(normal * (-touch.impulse / step_.dt), touch.point);
    // It keeps the speed that they share, or a game that gathers speed slowly would start again in every step.
    if (!isFloor)
      character.velocity +=
          normal * std::min(0.0, dot(velocity - character.velocity, normal) + touch.impulse / character.mass);
  }

  const WorldStep& step_;
  World& world_;
  CollisionGrid noTiles_;
  std::vector<SolidBox> boxes_;
  std::vector<terrain::Solid> solids_;
  std::vector<Convex> convexes_;
  std::vector<BodyHit> owners_;
};

}  // namespace

void moveCharacters(const WorldStep& step) {
  if (step.world.characters.empty()) return;
  Walk walk(step);
  step.world.characters.forEach(
      [&](CharacterMover& character, Handle<CharacterMover> handle) { walk.move(character, handle); });
}

}  // namespace gesso
