// What is in each sensor, or went through it, once everything has moved.

#include "sim/physics/broad_phase.hpp"
#include "sim/physics/pieces.hpp"

#include <set>
#include <tuple>

namespace gesso {
namespace {

/// Where `visitor` is in `sensor` or, if it has been through it on its way here, where it came in.
std::optional<SweepHit> findVisit(const Convex& visitor, Vec2 move, const Convex& sensor) {
  Convex before;
  before.setPlaced(visitor, {-move});
  const std::optional<SweepHit> entry = castConvex(before, move, sensor);
  if (entry && entry->time > 0) return entry;
  const Gap gap = gapBetween(visitor, sensor);
  return gap.distance < 0 ? std::optional(SweepHit{0, gap.normal, gap.point}) : std::nullopt;
}

class SensorWatch {
 public:
  explicit SensorWatch(const WorldStep& step)
      : world_(step.world), dt_(step.dt), memory_(WorldAccess::memory(step.world)) {
    for (const Collision& touch : memory_.earlier) {
      if (touch.wall) inWalls_.emplace(touch.wall.generation, touch.a.generation, touch.character.generation);
    }
  }

  /// `visitor` is a body or a character.
  void look(const Collision& visitor, const Convex& own, Vec2 move, std::uint32_t layers, std::uint32_t mask) {
    const Rect bounds = sweptBy(own.bounds(), -move);
    if (!isArea(bounds)) return;
    for (const int index : hash_.query(bounds)) {
      const Sensor& sensor = sensors_[index];
      if ((sensor.layers & mask) == 0 || (sensor.mask & layers) == 0) continue;
      if (const std::optional<SweepHit> visit = findVisit(own, move - sensor.move, sensor.convex))
        note(visitor, sensor, *visit, move);
    }
  }

  void gather() {
    const auto add = [&](const Sensor& sensor) {
      const Rect bounds = sweptBy(sensor.convex.bounds(), -sensor.move);
      if (!isArea(bounds)) return;
      hash_.insert(static_cast<int>(sensors_.size()), bounds);
      sensors_.push_back(sensor);
    };
    std::as_const(world_.bodies).forEach([&](const Body& body, Handle<Body> handle) {
      if (!body.sensor) return;
      forEachPiece(body, Pose::of(body.position, body.rotation), everywhere, [&](const Convex& convex, int /*part*/) {
        add({convex, handle, {}, BodyAccess::move(body), {}, body.layers, body.mask});
      });
    });
    std::as_const(world_.walls).forEach([&](const Wall& wall, Handle<Wall> handle) {
      if (!wall.sensor || !wall.enabled || !checkWall(wall)) return;
      forEachPiece(wall, everywhere, [&](const Convex& convex, int /*part*/) {
        add({convex, {}, handle, {}, wall.oneWay ? frontOf(convex) : Vec2{}, wall.layers, ~0U});
      });
    });
    hash_.fitCells();
  }

 private:
  struct Sensor {
    Convex convex;
    Handle<Body> body;
    Handle<Wall> wall;
    Vec2 move;
    Vec2 front;
    std::uint32_t layers;
    std::uint32_t mask;
  };

  void note(Collision touch, const Sensor& sensor, const SweepHit& visit, Vec2 move) {
    touch.point = visit.point;
    touch.normal = visit.normal;
    touch.speed = std::abs(dot(move - sensor.move, visit.normal)) / dt_;
    touch.wall = sensor.wall;
    (touch.a ? touch.b : touch.a) = sensor.body;
    const std::tuple key(touch.wall.generation, touch.a.generation, touch.character.generation);
    const bool enters = sensor.wall && !inWalls_.contains(key);
    if (enters && !pushesAlong(sensor.front, visit.normal)) return;
    memory_.brushes.push_back(touch);
    const Body* const body = std::as_const(world_.bodies).find(touch.a);
    // The course has told of a plain ball.
    if (!enters || !body || (isPlain(*body) && body->radius > 0)) return;
    inWalls_.insert(key);
    WorldAccess::wallHits(world_).push_back(
        {touch.a, touch.wall, {}, world_.walls.find(touch.wall)->tag, touch.point, touch.normal, touch.speed});
  }

  World& world_;
  double dt_;
  detail::WorldMemory& memory_;
  std::vector<Sensor> sensors_;
  BroadPhase hash_;
  std::set<std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>> inWalls_;
};

}  // namespace

void noteSensors(const WorldStep& step) {
  SensorWatch watch(step);
  watch.gather();
  const World& world = step.world;
  world.bodies.forEach([&](const Body& body, Handle<Body> handle) {
    const Vec2 move = BodyAccess::move(body);
    if (body.sensor || (body.mass == immovable && body.velocity == Vec2{})) return;
    forEachPiece(body, Pose::of(body.position, body.rotation), everywhere, [&](const Convex& convex, int /*part*/) {
      watch.look({.a = handle}, convex, move, body.layers, body.mask);
    });
  });
  world.characters.forEach([&](const CharacterMover& character, Handle<CharacterMover> handle) {
    watch.look({.character = handle}, convexOf(character.bounds()), character.position - character.at({.alpha = 0}),
               character.layers, character.mask);
  });
}

}  // namespace gesso
