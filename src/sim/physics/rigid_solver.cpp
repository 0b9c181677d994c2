#include "sim/physics/rigid_solver.hpp"

#include "sim/math/flight.hpp"

namespace gesso {
namespace {

/// Adding 0 makes -0 into 0, which a sum then leaves as it is in whatever order lanes are stored.
soft::Row rowOf(Vec2 along, double turning) {
  return {static_cast<float>(along.x) + 0, static_cast<float>(along.y) + 0, static_cast<float>(turning) + 0};
}

/// It goes up at once under a load, and comes down only once that has been gone for a while.
void adaptFirmness(detail::WorldMemory& memory, double needed, double dt) {
  const double rounded = std::max(1.0, std::ceil(2 * needed) / 2);
  memory.easyTime = needed < 0.8 * memory.firmness && rounded < memory.firmness ? memory.easyTime + dt : 0;
  if (rounded < memory.firmness && memory.easyTime < 1) return;
  memory.firmness = rounded;
  memory.easyTime = 0;
}

}  // namespace

/// One heavy load must not multiply the cost of a large world.
double RigidSolver::affordableFirmness() const {
  constexpr double budget = 24'000;
  const std::size_t constraints = WorldAccess::memory(step_->world).contacts.size() + joints_.ties().size();
  return clamp(std::floor(2 * budget / (1 + static_cast<double>(constraints))) / 2, 1, Pace::mostFirmness);
}

bool RigidSolver::isNeeded(World& world) {
  if (!world.joints.empty() || !world.characters.empty() || world.grid.columns() > 0 ||
      !WorldAccess::memory(world).contacts.empty())
    return true;
  const bool hasCourse = !world.walls.empty() || !world.flippers.empty();
  return std::ranges::any_of(world.bodies, [&](Body& body) {
    return !isPlain(body) || BodyAccess::piled(body) || (hasCourse && body.radius == 0 && body.mass != immovable);
  });
}

void RigidSolver::placeSolids(const Pace& pace) {
  const double dt = step_->dt;
  solids_.velocities.assign(1, {});
  solids_.gains.assign(1, {});
  for (Thing& thing : scene_.things) {
    scene_.fetchAhead(thing);
    if (thing.movable ? !thing.awake : thing.velocity == Vec2{} && thing.spin == 0 && thing.pull == Vec2{}) continue;
    thing.solid = static_cast<int>(solids_.velocities.size());
    Vec2 velocity = thing.velocity;
    double spin = thing.spin;
    double torque = 0;
    if (const Body* body = thing.slowed ? thing.body : nullptr) {
      if (body->drag > 0) velocity = Flight(body->drag, dt).velocityAfter(velocity, Vec2{});
      if (body->friction > 0) velocity *= clamp(1 - body->friction * dt / quickLength(velocity), 0, 1);
      if (body->spinDrag > 0) spin = Flight(body->spinDrag, dt).velocityAfter(spin, 0.0);
      torque = BodyAccess::torque(*body);
    }
    const double fastestSpin = pi / 4 / pace.h;
    solids_.velocities.push_back(rowOf(velocity, clamp(spin, -fastestSpin, fastestSpin)));
    solids_.gains.push_back(rowOf(thing.pull * pace.h, torque * thing.inverseInertia * pace.h));
  }
  solids_.moves.assign(solids_.velocities.size(), {});
  solids_.poses.assign(joints_.ties().empty() ? 0 : solids_.velocities.size(), {0, 0, 1, 0});
}

void RigidSolver::solve(const Pace& pace) {
  const auto run = [&](soft::Pass pass) {
    joints_.solve(pass, solids_, pace);
    contacts_.solve(pass, solids_, pace);
  };
  solids_.before = solids_.velocities;
  for (int left = pace.subSteps; left > 0; --left) {
    // A contact keeps its direction through the step, but a joint turns.
    if (left < pace.subSteps && joints_.ties().empty()) {
      soft::accelerateAsBefore(solids_);
    } else {
      soft::accelerate(solids_);
      joints_.solve(soft::Pass::Repeat, solids_, pace);
      contacts_.solve(left == pace.subSteps ? soft::Pass::Start : soft::Pass::Repeat, solids_, pace);
    }
    run(soft::Pass::Push);
    soft::advance(solids_, static_cast<float>(pace.h));
    run(left == 1 ? soft::Pass::LastRelax : soft::Pass::Relax);
  }
  contacts_.rebound(solids_);
}

void RigidSolver::moveBody(Thing& thing) {
  Body& body = *thing.body;
  if (!step_->area) checkNeedsNoArea(body.edges, step_->dt);
  BodyAccess::remember(body);
  BodyAccess::asleep(body) = thing.asleep;
  if (thing.movable && !thing.awake) return;
  BodyAccess::piled(body) = thing.piled;
  // What nothing has touched flies exactly.
  if (!thing.movable || !thing.touched) {
    BodyAccess::fly(body, thing.pull, step_->dt);
    BodyAccess::turn(body, step_->dt);
    if (!thing.movable && step_->area && body.edges == EdgePolicy::Clamp) stopAtEdges(body, *step_->area);
    return;
  }
  const soft::Row& move = solids_.moves[thing.solid];
  const soft::Row& velocity = solids_.velocities[thing.solid];
  if (!expect(isFinite(move.x + move.y + move.z + velocity.x + velocity.y + velocity.z),
              "Body: too fast to follow; it was not moved"))
    return;
  body.rotation += move.z;
  Vec2 way{move.x, move.y};
  if (thing.shift != Vec2{}) way += thing.shift * std::min(1.0, thing.inner / quickLength(thing.shift));
  body.position += way;
  thing.strayed = hasStrayed(thing, way, step_->dt);
  if (thing.localCenter != Vec2{}) body.position = thing.center + way - rotated(thing.localCenter, body.rotation);
  body.velocity = {velocity.x, velocity.y};
  if (thing.inverseInertia > 0 || body.spinDrag > 0) body.spin = velocity.z;
}

Pace RigidSolver::attempt() {
  const WorldStep& step = *step_;
  detail::WorldMemory& memory = WorldAccess::memory(step.world);
  scene_.layOut(step);
  joints_.gather(scene_, step);
  scene_.findNeighbours([&](const Thing& a, const Thing& b, bool& allowed) { allowed = joints_.allow(scene_, a, b); });
  islands_.find(scene_, joints_, step, movers_);

  Pace pace(step.world, memory.firmness, step.dt);
  pace.noteStrain(islands_.expectedStrain());
  const double affordable = affordableFirmness();
  if (const double expected = std::min({pace.neededFirmness(), affordable, Pace::mostFirmness / 2});
      expected > memory.firmness) {
    adaptFirmness(memory, expected, 0);
    pace = Pace(step.world, memory.firmness, step.dt);
  }
  pace.mostStrain = 0;
  pace.canBeFirmer = affordable > 1;
  placeSolids(pace);
  contacts_.prepare(scene_, step, pace, solids_.velocities.size());
  joints_.prepare(scene_, pace, solids_.velocities.size());
  solve(pace);
  return pace;
}

void RigidSolver::step(const WorldStep& step) {
  step_ = &step;
  detail::WorldMemory& memory = WorldAccess::memory(step.world);
  // A joint that breaks must not stop a cannonball first, so the step is taken again without it.
  constexpr int mostAttempts = 8;
  Pace pace = attempt();
  for (int attempts = 1; attempts < mostAttempts && joints_.breakOverloaded(step); ++attempts) pace = attempt();
  const double affordable = affordableFirmness();
  contacts_.finish(scene_, step, pace);
  joints_.finish(scene_, step, solids_, pace);
  joints_.breakOverloaded(step);

  loose_.clear();
  bool anyAsleep = false;
  for (Thing& thing : scene_.things) {
    scene_.fetchAhead(thing);
    if (&scene_.things.back() - &thing >= 8 && (&thing + 8)->body) detail::prefetchWhole((&thing + 8)->body);
    if (!thing.body || movers_[thing.slot] == Mover::Swept) continue;
    moveBody(thing);
    anyAsleep |= thing.asleep;
    if (thing.slowed || (step.area && !confines(thing.body->edges))) loose_.push_back({thing.slot, thing.generation});
  }
  // A pile that sleeps must wake to the firmness that it settled at.
  const double needed = std::min(pace.neededFirmness(), affordable);
  if (!anyAsleep || needed > memory.firmness) adaptFirmness(memory, needed, step.dt);
  islands_.lull(scene_, step);
}

void RigidSolver::finish() {
  stopTunnelling(scene_, *step_);
  for (const Thing& thing : scene_.things) {
    if (!thing.lulled) continue;
    Body& body = *thing.body;
    body.velocity = {};
    body.spin = 0;
    BodyAccess::remember(body);
    BodyAccess::asleep(body) = true;
  }
}

}  // namespace gesso
