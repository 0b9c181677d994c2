#include "sim/physics/joints.hpp"

namespace gesso {
namespace {

// Places among a joint's loads. A pin, or the two springs of a pointer, has the first two.
constexpr int springLoad = 2;
constexpr int motorLoad = 3;
constexpr int lowLoad = 4;
constexpr int highLoad = 5;
constexpr int acrossLoad = 6;
constexpr int angleLoad = 7;

/// A saved state may hold anything.
float loadOf(Joint& joint, int place) {
  const float load = JointAccess::loads(joint)[place];
  return std::abs(load) < 1e30F ? load : 0;
}

void breakJoint(World& world, Handle<Joint> handle) {
  WorldAccess::brokenJoints(world).push_back(*world.joints.find(handle));
  world.joints.remove(handle);
}

Vec2 xy(const soft::Row& row) { return {row.x, row.y}; }

}  // namespace

void Joints::gather(Scene& scene, const WorldStep& step) {
  World& world = step.world;
  scene_ = &scene;
  ties_.clear();
  const auto thingOf = [&](Handle<Body> handle) {
    const int thing = handle.index < scene.thingOfSlot.size() ? scene.thingOfSlot[handle.index] : 0;
    return scene.things[thing].generation == handle.generation ? thing : 0;
  };
  const auto isGone = [&](Handle<Body> handle) {
    const Body* const body = world.bodies.find(handle);
    return handle && (!body || !body->alive);
  };
  world.joints.forEach([&](Joint& joint, Handle<Joint> handle) {
    if (!JointAccess::isBound(joint) && !JointAccess::bind(joint, world)) return breakJoint(world, handle);
    const int a = thingOf(joint.a);
    scene.fetchAhead(scene.things[a]);
    const int b = thingOf(joint.b);
    if (a == 0 || (joint.b && b == 0)) return isGone(joint.a) || isGone(joint.b) ? breakJoint(world, handle) : void();
    if (a == b || !JointAccess::check(joint)) return;
    const int index = static_cast<int>(ties_.size());
    Tie& tie = ties_.emplace_back();
    tie.joint = &joint;
    tie.handle = handle;
    tie.a = a;
    tie.b = b;
    tie.next[0] = std::exchange(scene.things[a].firstJoint, index);
    tie.next[1] = std::exchange(scene.things[b].firstJoint, index);
  });
}

bool Joints::allow(const Scene& scene, const Thing& a, const Thing& b) const {
  // Both lists are walked at once, so that the shorter ends it.
  const Thing* const things[] = {&a, &b};
  int at[] = {a.firstJoint, b.firstJoint};
  for (int turn = 0; at[turn] >= 0; turn = 1 - turn) {
    const Tie& tie = ties_[at[turn]];
    const bool isB = &scene.things[tie.b] == things[turn];
    if (&scene.things[isB ? tie.a : tie.b] == things[1 - turn] && !tie.joint->collides) return false;
    at[turn] = tie.next[isB];
  }
  return true;
}

GESSO_ALWAYS_INLINE inline void Joints::fetchAhead(const Tie& tie) const {
  constexpr int lead = 12;
  if (&ties_.back() - &tie < lead) return;
  detail::prefetchWhole((&tie + lead)->joint);
  detail::prefetchWhole(&scene_->things[(&tie + lead)->a]);
}

void Joints::addPin(Active& active, const Thing& a, const Thing& b, float h) {
  // A batch's first body must be one that moves.
  const bool swapped = !a.movable;
  const Thing& first = swapped ? b : a;
  const Thing& second = swapped ? a : b;
  const float sense = swapped ? -1 : 1;
  const Vec2 armA = swapped ? active.armB : active.armA;
  const Vec2 armB = swapped ? active.armA : active.armB;
  active.pinned = true;
  active.place = pins_.add(first.solid, second.solid, second.movable);
  soft::PinBatch& batch = pins_[active.place];
  const int lane = active.place.lane;
  batch.massA[lane] = first.inverseMass;
  batch.massB[lane] = second.inverseMass;
  batch.inertiaA[lane] = first.inverseInertia;
  batch.inertiaB[lane] = second.inverseInertia;
  batch.armAX[lane] = static_cast<float>(armA.x);
  batch.armAY[lane] = static_cast<float>(armA.y);
  batch.armBX[lane] = static_cast<float>(armB.x);
  batch.armBY[lane] = static_cast<float>(armB.y);
  batch.startErrorX[lane] = sense * static_cast<float>(active.apart.x);
  batch.startErrorY[lane] = sense * static_cast<float>(active.apart.y);
  batch.impulseX[lane] = sense * loadOf(*active.tie->joint, 0) * h;
  batch.impulseY[lane] = sense * loadOf(*active.tie->joint, 1) * h;
}

void Joints::addRows(const Joint& joint, const Thing& a, double h) {
  using enum JointKind;
  const JointKind kind = joint.kind;
  const double frequency = joint.frequency.value_or(kind == Wheel ? 4 : kind == Pointer ? 6 : 0);
  const auto addSpring = [&](Measure measure, int load, double goal, double most) {
    rows_.push_back(
        {measure, Role::Spring, load, goal, most, soft::Softness::ofSpring(tau * frequency, joint.dampingRatio, h)});
  };
  if (kind == Pointer) {
    constexpr double usualPull = 30'000;  // Enough to fling anything, and too little to force it through a wall.
    const double most = (joint.motorForce > 0 ? joint.motorForce : usualPull / a.inverseMass) * h;
    for (const int load : {0, 1}) {
      if (frequency > 0) addSpring(load == 0 ? Measure::Along : Measure::Across, load, 0, most);
    }
    return;
  }

  const Measure travel = kind == Hinge || kind == Weld ? Measure::Angle
                         : hasTwoEnds(kind)            ? Measure::Length
                                                       : Measure::Along;
  const double rest = hasTwoEnds(kind) ? joint.length.value_or(0) : joint.target;
  if (frequency > 0) {
    addSpring(travel, springLoad, rest, JointOptions::unlimited);
    if (kind == Rope) rows_.back().role = Role::SoftHigh;
  } else if (kind == Weld || kind == Wheel || (kind == Distance && joint.motorForce == 0)) {
    rows_.push_back({travel, Role::Hold, springLoad, rest});
  } else if (kind == Rope) {
    rows_.push_back({travel, Role::High, springLoad, rest});
  }
  if (joint.motorForce > 0)
    rows_.push_back(
        {kind == Wheel ? Measure::Angle : travel, Role::Motor, motorLoad, joint.motorSpeed, joint.motorForce * h});
  if (joint.low > -JointOptions::unlimited) rows_.push_back({travel, Role::Low, lowLoad, joint.low});
  if (joint.high < JointOptions::unlimited) rows_.push_back({travel, Role::High, highLoad, joint.high});
  if (kind == Slider) rows_.push_back({Measure::Angle, Role::Hold, angleLoad});
  if (kind == Slider || kind == Wheel) rows_.push_back({Measure::Across, Role::Hold, acrossLoad});
}

void Joints::prepare(Scene& scene, const Pace& pace, std::size_t solids) {
  active_.clear();
  withRows_.clear();
  breakable_.clear();
  rows_.clear();
  pins_.clear(solids);
  for (const Tie& tie : ties_) {
    fetchAhead(tie);
    Thing& a = scene.things[tie.a];
    Thing& b = scene.things[tie.b];
    if (!a.awake && !b.awake) continue;
    a.touched = b.touched = true;
    Joint& joint = *tie.joint;
    Active& active = active_.emplace_back();
    active.tie = &tie;
    active.armA = Pose{{}, a.axis}.turn(JointAccess::onA(joint) - a.localCenter);
    active.armB = Pose{{}, b.axis}.turn(JointAccess::onB(joint) - b.localCenter);
    active.apart = (a.center + active.armA) - (b.center + active.armB);
    active.axis = Pose{{}, b.axis}.turn(JointAccess::axis(joint));
    active.angle = a.rotation - b.rotation - JointAccess::startAngle(joint);
    active.firstRow = rows_.size();
    if (joint.kind == JointKind::Hinge || joint.kind == JointKind::Weld)
      addPin(active, a, b, static_cast<float>(pace.h));
    addRows(joint, a, pace.h);
    active.endRow = rows_.size();
    for (Row& row : std::span(rows_).subspan(active.firstRow)) row.impulse = loadOf(joint, row.load) * pace.h;
    if (active.endRow > active.firstRow) withRows_.push_back(active_.size() - 1);
    if (std::min(joint.breakingForce, joint.breakingTorque) < JointOptions::unlimited)
      breakable_.push_back(active_.size() - 1);
  }
}

Joints::Gauge Joints::gauge(const Active& active, Measure measure, const soft::Solids& solids) const {
  const int a = scene_->things[active.tie->a].solid;
  const int b = scene_->things[active.tie->b].solid;
  if (measure == Measure::Angle) return {active.angle + solids.moves[a].z - solids.moves[b].z, {}, 1, 1};
  const Pose turnOfB{{}, {solids.poses[b].z, solids.poses[b].w}};
  const Vec2 armA = Pose{{}, {solids.poses[a].z, solids.poses[a].w}}.turn(active.armA);
  const Vec2 armB = turnOfB.turn(active.armB);
  const Vec2 apart =
      active.apart + (xy(solids.poses[a]) - xy(solids.poses[b])) + ((armA - active.armA) - (armB - active.armB));
  if (measure == Measure::Length) {
    const double length = quickLength(apart);
    const Vec2 direction = length > 1e-9 ? apart / length : Vec2{0, 1};
    return {length, direction, cross(armA, direction), cross(armB, direction)};
  }
  const Vec2 direction = turnOfB.turn(measure == Measure::Along ? active.axis : perpendicular(active.axis));
  return {dot(apart, direction), direction, cross(armA, direction), cross(armB + apart, direction)};
}

void Joints::solveRow(soft::Pass pass, Active& active, Row& row, soft::Solids& solids, const Pace& pace) {
  const Thing& a = scene_->things[active.tie->a];
  const Thing& b = scene_->things[active.tie->b];
  soft::Row& ofA = solids.velocities[a.solid];
  soft::Row& ofB = solids.velocities[b.solid];
  const auto [value, direction, armA, armB] = gauge(active, row.measure, solids);
  const double ease = (a.inverseMass + b.inverseMass) * dot(direction, direction) + a.inverseInertia * armA * armA +
                      b.inverseInertia * armB * armB;
  if (!(ease > 0)) return;

  double change = row.impulse;
  if (pass != soft::Pass::Repeat) {
    const double error = value - row.goal;
    const bool isSpring = row.role == Role::Spring || row.role == Role::SoftHigh;
    const bool onlyPulls = row.role == Role::High || row.role == Role::SoftHigh;
    const bool slack = (row.role == Role::Low && error > 0) || (onlyPulls && error < 0);
    soft::Softness softness = isSpring ? row.softness : pass == soft::Pass::Push ? stiff_ : soft::Softness{};
    if (slack || row.role == Role::Motor) softness = {};
    // A spring has had its say for this sub-step.
    if (isSpring && pass != soft::Pass::Push) return;
    const double wanted = row.role == Role::Motor ? row.goal : slack ? -error / pace.h : -error * softness.rate;
    const double speed = dot(xy(ofA) - xy(ofB), direction) + ofA.z * armA - ofB.z * armB;
    const double after = (row.impulse + (wanted - speed) / ease) * (1 - softness.leak);
    const double before =
        std::exchange(row.impulse, clamp(after, row.role == Role::Low ? 0 : -row.most, onlyPulls ? 0 : row.most));
    change = row.impulse - before;
  }
  const auto push = [&](soft::Row& velocity, const Thing& thing, double impulse, double arm) {
    if (!thing.movable) return;
    velocity.x += static_cast<float>(direction.x * impulse * thing.inverseMass);
    velocity.y += static_cast<float>(direction.y * impulse * thing.inverseMass);
    velocity.z += static_cast<float>(arm * impulse * thing.inverseInertia);
  };
  push(ofA, a, change, armA);
  push(ofB, b, -change, armB);
  active.impulse += direction * change;
  if (row.measure == Measure::Angle) active.twist += change;
}

void Joints::solve(soft::Pass pass, soft::Solids& solids, const Pace& pace) {
  stiff_ = pace.ofJoints();
  for (const std::size_t index : withRows_) {
    Active& active = active_[index];
    for (std::size_t row = active.firstRow; row < active.endRow; ++row)
      solveRow(pass, active, rows_[row], solids, pace);
  }
  soft::solvePins(pass, pins_.all(), solids, stiff_);
}

Vec2 Joints::impulseOf(const Active& active) {
  if (!active.pinned) return active.impulse;
  const soft::PinBatch& batch = pins_[active.place];
  const double sense = scene_->things[active.tie->a].movable ? 1 : -1;
  return active.impulse + Vec2{batch.totalX[active.place.lane], batch.totalY[active.place.lane]} * sense;
}

bool Joints::breakOverloaded(const WorldStep& step) {
  const int before = step.world.joints.size();
  for (const std::size_t index : breakable_) {
    const Active& active = active_[index];
    Joint& joint = *active.tie->joint;
    const Vec2 force = impulseOf(active) / step.dt;
    const double torque = active.twist / step.dt;
    const double size = quickLength(force);
    if (!isFinite(size + torque) || (size <= joint.breakingForce && std::abs(torque) <= joint.breakingTorque)) continue;
    JointAccess::note(joint, joint.travel(), force, torque);
    breakJoint(step.world, active.tie->handle);
  }
  return step.world.joints.size() < before;
}

void Joints::finish(const Scene& scene, const WorldStep& step, const soft::Solids& solids, Pace& pace) {
  const double perSubStep = 1 / pace.h;
  const double perStep = 1 / step.dt;
  for (Active& active : active_) {
    fetchAhead(*active.tie);
    Joint& joint = *active.tie->joint;
    const Thing& a = scene.things[active.tie->a];
    const Thing& b = scene.things[active.tie->b];
    std::array<float, 8>& loads = JointAccess::loads(joint);
    loads = {};
    for (std::size_t row = active.firstRow; row < active.endRow; ++row)
      loads[rows_[row].load] = static_cast<float>(rows_[row].impulse * perSubStep);
    if (active.pinned) {
      const soft::PinBatch& batch = pins_[active.place];
      const int lane = active.place.lane;
      const double sense = a.movable ? 1 : -1;
      if (lane == 0) pins_.fetchAhead(active.place);
      loads[0] = static_cast<float>(sense * perSubStep * batch.impulseX[lane]);
      loads[1] = static_cast<float>(sense * perSubStep * batch.impulseY[lane]);
    }
    const Vec2 force = impulseOf(active) * perStep;
    const double torque = active.twist * perStep;
    const double size = quickLength(force);
    const Measure measure = active.pinned                                                ? Measure::Angle
                            : hasTwoEnds(joint.kind) || joint.kind == JointKind::Pointer ? Measure::Length
                                                                                         : Measure::Along;
    const double travel = gauge(active, measure, solids).value;
    if (!isFinite(size + torque + travel)) [[unlikely]] {
      loads = {};
      continue;
    }
    if (a.movable && b.movable && pace.canBeFirmer) {
      const double lasting = std::min(size, quickLength(joint.force()));
      pace.noteStrain(lasting * (a.inverseMass + b.inverseMass) /
                      std::min(std::max(a.inner, a.reach), std::max(b.inner, b.reach)));
    }
    JointAccess::note(joint, travel, force, torque);
  }
}

}  // namespace gesso
