// Any field of anything in a world may be changed between two steps, so nothing can tell a sleeping body to wake.
// Instead it keeps a digest of all that it rests by, and wakes when that is no longer the same.

#include "sim/physics/islands.hpp"

#include <bit>

namespace gesso {
namespace {

constexpr float restBeforeSleep = 0.5;

class Digest {
 public:
  template <typename... Values>
  explicit Digest(const Values&... values) {
    (add(values), ...);
  }
  void add(double value) { addBits(std::bit_cast<std::uint64_t>(value)); }
  void add(Vec2 value) { add(value.x), add(value.y); }
  void addBits(std::uint64_t bits) { sum_ = (std::rotl(sum_, 29) ^ bits) * 0x9e3779b97f4a7c15; }
  std::uint32_t value() const { return static_cast<std::uint32_t>(sum_ >> 32); }

 private:
  std::uint64_t sum_ = 1;
};

std::uint32_t digestOfOwn(const Thing& thing) {
  const Body& body = *thing.body;
  Digest digest(body.size, body.radius, body.mass, thing.pull, BodyAccess::torque(body), thing.rootOfGrip,
                thing.inverseInertia, body.oneWay);
  if (body.shape) digest.addBits(PartsAccess::data(body.shape)->digest);
  return digest.value();
}

std::uint32_t digestOfNeighbour(const Piece& piece, const Thing& thing) {
  Digest digest(piece.part);
  digest.addBits(thing.generation);
  if (thing.movable) return digest.value();
  digest.add(
      Digest(piece.convex.radius, piece.front, thing.velocity, thing.spin, thing.rootOfGrip, thing.kick).value());
  for (const Convex::Corner& corner : piece.convex.used()) digest.add(corner.point);
  return digest.value();
}

std::uint32_t digestOfJoint(const Joint& joint, const Thing& other) {
  Digest digest(JointAccess::onB(joint), joint.length.value_or(0), joint.low, joint.high, joint.motorSpeed,
                joint.motorForce, joint.frequency.value_or(-1), joint.target, joint.breakingForce,
                joint.breakingTorque);
  digest.addBits(other.generation);
  if (!other.movable) digest.add(Digest(other.center, other.rotation, other.velocity, other.spin).value());
  return digest.value();
}

bool wasMoved(const Body& body) {
  return body.velocity != Vec2{} || body.spin != 0 || body.position != BodyAccess::previous(body) ||
         body.rotation != BodyAccess::previousRotation(body);
}

bool isResting(const Thing& thing) { return thing.movable && BodyAccess::restTime(*thing.body) > 0; }

double strainOn(const Thing& below, const Thing& above) {
  const double ratio = below.inverseMass / above.inverseMass;
  return ratio > 4 && dot(below.center - above.center, above.pull) > 0 ? ratio * quickLength(above.pull) / below.inner
                                                                       : 0;
}

/// The swept solver knows walls and flippers only as a circle meets them.
bool canBeSwept(const Thing& a, const Thing& b) {
  return b.plain && (a.body->radius > 0 || (b.kind != ThingKind::Wall && b.kind != ThingKind::Flipper));
}

}  // namespace

Islands::Island& Islands::islandOf(int thing) {
  while (islands_[thing].parent != thing) thing = islands_[thing].parent = islands_[islands_[thing].parent].parent;
  return islands_[thing];
}

void Islands::unite(int one, int other) {
  Island& first = islandOf(one);
  Island& second = islandOf(other);
  first.parent = second.parent = std::min(first.parent, second.parent);
}

void Islands::find(Scene& scene, const Joints& joints, const WorldStep& step, std::vector<Mover>& movers) {
  std::vector<Thing>& things = scene.things;
  const int count = static_cast<int>(things.size());
  islands_.resize(count);
  for (int index = 0; index < count; ++index) islands_[index] = {index};
  surroundings_.assign(count, 0);
  expectedStrain_ = 0;
  const bool sleeps = step.world.sleeps;

  for (int index = 0; index < std::ssize(scene.bodyPieces()); ++index) {
    if (scene.neighbours(index).empty()) continue;
    const int one = scene.thingOf(index);
    Thing& a = things[one];
    for (const int neighbour : scene.neighbours(index)) {
      const int other = scene.thingOf(neighbour);
      const Thing& b = things[other];
      if (b.movable) unite(one, other);
      if (b.movable && a.inverseMass != b.inverseMass)
        expectedStrain_ = std::max({expectedStrain_, strainOn(a, b), strainOn(b, a)});
      a.nearGround |= !b.movable;
      if (a.plain && !canBeSwept(a, b)) islands_[one].rigid = true;
      if (sleeps && isResting(a)) surroundings_[one] += digestOfNeighbour(scene.piece(neighbour), b);
      if (sleeps && isResting(b)) surroundings_[other] += digestOfNeighbour(scene.piece(index), a);
    }
  }
  for (const Joints::Tie& tie : joints.ties()) {
    scene.fetchAhead(things[tie.a]);
    if (things[tie.a].movable && things[tie.b].movable) unite(tie.a, tie.b);
    for (const auto& [own, other] : {std::pair(tie.a, tie.b), std::pair(tie.b, tie.a)}) {
      islands_[own].rigid = true;
      if (sleeps && isResting(things[own])) surroundings_[own] += digestOfJoint(*tie.joint, things[other]);
    }
  }

  for (int index = 1; index < count && things[index].body; ++index) {
    const Thing& thing = things[index];
    scene.fetchAhead(thing);
    Body& body = *thing.body;
    if (sleeps && isResting(thing)) {
      const std::uint32_t digest = surroundings_[index] + digestOfOwn(thing);
      const bool changed = std::exchange(BodyAccess::surroundings(body), digest) != digest;
      // It stays above 0, or the next step would take no digest to compare.
      if (changed || (body.asleep() && wasMoved(body))) BodyAccess::restTime(body) = 1e-6F;
    }
    Island& island = islandOf(index);
    island.rigid |= islands_[index].rigid || !thing.plain || thing.wasPiled;
    island.stirs |= !sleeps || !body.asleep() || BodyAccess::restTime(body) < restBeforeSleep;
  }

  movers.assign(scene.thingOfSlot.size(), Mover::Swept);
  for (int index = 1; index < count && things[index].body; ++index) {
    Thing& thing = things[index];
    const Island& island = islandOf(index);
    const bool rigid = thing.movable ? island.rigid : !thing.plain;
    thing.awake = thing.movable && rigid && island.stirs;
    thing.asleep = thing.movable && rigid && !island.stirs;
    if (rigid) movers[thing.slot] = thing.awake && thing.plain ? Mover::Both : Mover::Rigid;
  }
}

void Islands::lull(Scene& scene, const WorldStep& step) {
  if (!step.world.sleeps) return;
  const int count = static_cast<int>(scene.things.size());
  for (Island& island : islands_) island.stirs = false;
  for (int index = 0; index < count; ++index) {
    const Thing& thing = scene.things[index];
    if (!thing.awake) continue;
    Body& body = *thing.body;
    const double size = std::max(thing.inner, thing.reach);
    // A push out of something leaves no velocity, so the move counts too.
    const double speed = std::max(quickLength(body.velocity), quickLength(BodyAccess::move(body)) / step.dt);
    const bool slow = speed + std::abs(body.spin) * size < std::min(1.0, size / 8);
    float& restTime = BodyAccess::restTime(body);
    restTime = slow && (thing.touched || speed == 0) ? std::min(restTime + static_cast<float>(step.dt), 1.0F) : 0;
    islandOf(index).stirs |= restTime < restBeforeSleep;
  }
  for (int index = 0; index < count; ++index) {
    Thing& thing = scene.things[index];
    thing.lulled = thing.awake && !islandOf(index).stirs;
  }
}

}  // namespace gesso
