// A world has two solvers. Upright circles and boxes with no grip are swept, which makes their bounces exact. Bodies
// that turn, are joined or lie in a pile go to the rigid solver, and so does whatever is near one of those.

#include <gesso/sim/physics/world.hpp>

#include "sim/math/checks.hpp"
#include "sim/physics/rigid_solver.hpp"
#include "sim/physics/swept_solver.hpp"
#include "sim/pool/pool_access.hpp"

#include <atomic>

namespace gesso {
namespace {

/// After a step of no length, all that touched still does.
void forgetEvents(World& world, bool timePasses) {
  detail::WorldMemory& memory = WorldAccess::memory(world);
  std::vector<Collision>& collisions = WorldAccess::collisions(world);
  collisions.erase(collisions.begin(),
                   collisions.begin() + std::min<std::ptrdiff_t>(memory.firstSwept, std::ssize(collisions)));
  collisions.insert(collisions.end(), memory.brushes.begin(), memory.brushes.end());
  memory.earlier.swap(collisions);
  memory.brushes.assign(memory.earlier.begin(), timePasses ? memory.earlier.begin() : memory.earlier.end());
  memory.began.clear();
  memory.ended.clear();
  memory.firstSwept = 0;
  collisions.clear();
  WorldAccess::wallHits(world).clear();
  WorldAccess::brokenJoints(world).clear();
}

void finishBody(const WorldStep& step, Handle<Body> handle) {
  Body& body = *step.world.bodies.find(handle);
  BodyAccess::forgetForces(body);
  if (step.area) BodyAccess::applyLeaving(body, *step.area);
  if (!body.alive) step.world.bodies.remove(handle);
}

}  // namespace

GESSO_DETAIL_DEFINE_COPYING(World)

World::World(const WorldOptions& options) : WorldOptions(options) {}

struct World::Solvers {
  std::atomic_flag busy;
  Course course;
  SweptSolver swept;
  RigidSolver rigid;

  void run(const WorldStep& step) {
    World& world = step.world;
    course.begin(world, step.dt);
    const bool isRigid = step.dt > 0 && RigidSolver::isNeeded(world);
    if (isRigid) rigid.step(step);
    world.memory_.firstSwept = static_cast<std::uint32_t>(world.collisions_.size());
    const std::span<const Mover> movers = isRigid ? rigid.movers() : std::span<const Mover>();
    const std::span<const Handle<Body>> loose = swept.step(step, course, movers);
    if (isRigid) rigid.finish();
    for (const Handle<Body> handle : loose) finishBody(step, handle);
    for (const Handle<Body> handle : isRigid ? rigid.loose() : std::span<const Handle<Body>>())
      finishBody(step, handle);

    PoolAccess::loans(world.bodies).watched = false;
    moveCharacters(step);
    if (step.dt > 0 && (course.hasSensors() || (isRigid && rigid.hasSensors()))) noteSensors(step);
  }
};

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it keeps what it has.
World::Scratch& World::Scratch::operator=(const Scratch& other) noexcept {
  if (!solvers) solvers = other.solvers;
  return *this;
}

void World::step(double dt, const Rect* area) {
  if (!checkStep(dt, "World") ||
      !expect(isFinite(gravity) && isAmount(restitution) && iterations >= 1 && iterations <= 1000,
              "World: gravity must be finite, restitution not negative and iterations 1 to 1000; it was not moved") ||
      !expect(!area || isArea(*area), "World: the area must be finite, with no negative size; it was not moved")) {
    return;
  }
  forgetEvents(*this, dt > 0);
  PoolAccess::loans(bodies).watched = PoolAccess::loans(walls).watched = PoolAccess::loans(characters).watched = false;
  // A copy may be using them on another thread.
  while (!scratch_.solvers || scratch_.solvers->busy.test_and_set()) scratch_.solvers = std::make_shared<Solvers>();
  scratch_.solvers->run({*this, dt, area});
  scratch_.solvers->busy.clear();
}

}  // namespace gesso
