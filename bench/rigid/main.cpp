// A world's rigid bodies beside Box2D's, and how their cost grows. An argument names one part to run.

#include <gesso/sim.hpp>

#include "scenes.hpp"
#include "systems/measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace gesso::bench {
namespace {

constexpr double metre = 32;

std::shared_ptr<World> build(const RigidScene& scene) {
  const auto world = std::make_shared<World>(WorldOptions{.gravity = 10 * metre, .restitution = 0, .sleeps = false});
  std::vector<Handle<Body>> bodies;
  bodies.reserve(scene.solids.size());
  for (const RigidScene::Solid& solid : scene.solids) {
    bodies.push_back(world->add({.position = solid.position * metre,
                                 .radius = solid.radius * metre,
                                 .size = solid.size * metre,
                                 .mass = solid.fixed ? immovable : 1,
                                 .turns = true,
                                 .layers = solid.radius > 0 ? 2U : 1U,
                                 .mask = 1}));
  }
  std::vector<Shape> sides;
  sides.reserve(scene.drum.size());
  for (const RigidScene::Solid& side : scene.drum)
    sides.emplace_back(Rect::fromCenter(side.position * metre, side.size * metre));
  if (!sides.empty()) world->add({.mass = immovable, .shape = Shape::group(sides), .spin = scene.drumSpin});
  for (const RigidScene::Hinge& hinge : scene.hinges)
    world->join({.a = bodies[hinge.a], .b = bodies[hinge.b], .at = hinge.at * metre});
  return world;
}

RigidRun runInGesso(const std::shared_ptr<World>& world) {
  std::vector<const Body*> bodies;
  for (const Body& body : world->bodies) bodies.push_back(&body);
  return {[world] { world->update(dt); },
          [bodies](int index) { return Placing{bodies[index]->position / metre, bodies[index]->rotation}; }};
}

/// Both run the scene from its start for `steps` steps, by turns.
bool compare(const char* name, const RigidRun& ours, const RigidRun& theirs, int steps, double target) {
  std::puts(name);
  double sums[2] = {};
  for (int done = 0; done < steps; done += 30) {
    const std::vector<double> seconds = race({{ours.step}, {theirs.step}}, 10, 3);
    for (const int each : {0, 1}) sums[each] += seconds[each] * 30 / steps;
  }
  std::printf("  gesso %.2f ms a step, Box2D %.2f\n", 1000 * sums[0], 1000 * sums[1]);
  return atLeast("times as fast as Box2D", sums[1] / sums[0], target);
}

bool comparePyramid() {
  const RigidScene scene = pyramid();
  const std::shared_ptr<World> world = build(scene);
  const RigidRun run = runInGesso(world);
  bool met = compare("A pyramid of 5,050 boxes", run, runInBox2d(scene), 240, 5);
  for (int step = 0; step < 600; ++step) run.step();
  const int top = static_cast<int>(scene.solids.size()) - 1;
  met &= atMost("percent that its top has sunk", distance(run.placing(top).position, scene.solids[top].position), 1);

  const Stepper copy = [&] { World(*world).update(dt); };
  const std::vector<double> seconds = race({{run.step}, {copy}}, 5, 21);
  met &= atMost("a copy and its first step, in steps", seconds[1] / seconds[0], 1.5);
  return met & atMost("bytes of snapshot a body",
                      static_cast<double>(snapshotState(*world)->size()) / world->bodies.size(), 400);
}

bool compareDrum() {
  const RigidScene scene = drum();
  const RigidRun run = runInGesso(build(scene));
  const bool met = compare("2,025 boxes in a turning drum", run, runInBox2d(scene), 750, 8);
  const int count = static_cast<int>(scene.solids.size());
  int escaped = 0;
  for (int index = 0; index < count; ++index)
    escaped += !Rect{-9.5, -9.5, 19, 19}.contains(rotated(run.placing(index).position, -run.placing(count).angle));
  return met & atMost("that have escaped", escaped, 0);
}

bool compareNet() {
  const RigidScene scene = net();
  const RigidRun runs[] = {runInGesso(build(scene)), runInBox2d(scene)};
  const bool met = compare("A net of 100 x 100 hinged circles", runs[0], runs[1], 300, 3);
  const auto stretchOf = [&](const RigidRun& run) {
    double sum = 0;
    for (const RigidScene::Hinge& hinge : scene.hinges) {
      const auto end = [&](int solid) {
        return run.placing(solid).position + rotated(hinge.at - scene.solids[solid].position, run.placing(solid).angle);
      };
      sum += distance(end(hinge.a), end(hinge.b));
    }
    return sum;
  };
  return met & atMost("its hinges' gaps, over Box2D's", stretchOf(runs[0]) / stretchOf(runs[1]), 1);
}

enum class Mix { Equal, Sizes, Speeds };

/// A gas at one density. Of mixed sizes, one in fifty is a rock 80 times as wide.
Stepper makeGas(int count, Mix mix, bool turns) {
  constexpr int perTile = 50;
  Random random(1);
  World start({.restitution = 1});
  const int across = static_cast<int>(std::lround(std::sqrt(count / static_cast<double>(perTile))));
  const double tile = mix == Mix::Sizes ? 560 : 140;
  for (int index = 0; index < across * across * perTile; ++index) {
    const int place = index / perTile;
    const Vec2 middle = Vec2{place % across + 0.5, (place - place % across) / static_cast<double>(across) + 0.5} * tile;
    if (mix == Mix::Sizes && index % perTile == 0) start.add({.position = middle, .radius = 120, .mass = immovable});
    const Vec2 offset = mix == Mix::Sizes ? fromPolar(tau * index / perTile, random.between(130, 270))
                                          : random.inside(Rect::fromCenter({}, {tile, tile}));
    const double speed = mix == Mix::Speeds && index % 10 == 0 ? 6000 : 60;
    start.add({.position = middle + offset,
               .velocity = random.direction() * speed,
               .radius = mix == Mix::Sizes ? 1.5 : 4,
               .turns = turns});
  }
  // Collisions would share the speed out, so each turn starts again.
  return [start, world = start, area = Rect{0, 0, across * tile, across * tile}]() mutable {
    auto first = start.bodies.begin();
    for (Body& body : world.bodies) body.velocity = (first++)->velocity;
    world.update(dt, area);
  };
}

bool compareGrowth() {
  std::puts("50,000 bodies over 5,000, in times the time");
  bool met = true;
  for (const bool turns : {false, true}) {
    for (const auto& [mix, name] :
         {std::pair{Mix::Equal, "equal"}, {Mix::Sizes, "of mixed sizes"}, {Mix::Speeds, "a tenth of them fast"}}) {
      const Stepper small = makeGas(5'000, mix, turns);
      const Stepper large = makeGas(50'000, mix, turns);
      const std::vector<double> seconds = race({{small}, {large}}, 3, 11);
      met &= atMost(std::string(name) + (turns ? ", turning" : ""), seconds[1] / seconds[0] * 50'000 / 51'200, 15);
    }
  }
  return met;
}

bool compareCrowd() {
  std::puts("1,200 agents on a grid of 96 x 96");
  Random random(2);
  GridOptions options{.columns = 96, .rows = 96, .kinds = {{"rock", {TileShape::box({0, 0, 16, 16})}}}};
  options.cells.resize(std::size_t{96} * 96);
  std::ranges::generate(options.cells, [&] { return random.chance(0.15); });
  const CollisionGrid grid(options);
  std::vector<Vec2> agents(1200);
  std::ranges::generate(agents, [&] { return random.inside(grid.area()); });
  const Stepper field = [&] {
    const FlowField flow(grid, {{48, 48}});
    for (const Vec2 agent : agents) keep(&(options.origin = flow.direction(agent)));
  };
  const Stepper paths = [&] {
    for (const Vec2 agent : agents) keep(findPath(grid, grid.cellAt(agent), {48, 48}).cells.data());
  };
  const std::vector<double> seconds = race({{field}, {paths}}, 1, 7);
  std::printf("  a flow field %.2f ms, a path each %.2f\n", 1000 * seconds[0], 1000 * seconds[1]);
  return atLeast("times as fast as a path each", seconds[1] / seconds[0], 20);
}

}  // namespace
}  // namespace gesso::bench

int main(int argc, char** argv) {
  using namespace gesso::bench;
  const std::pair<std::string_view, bool (*)()> parts[] = {{"pyramid", comparePyramid},
                                                           {"drum", compareDrum},
                                                           {"net", compareNet},
                                                           {"growth", compareGrowth},
                                                           {"crowd", compareCrowd}};
  bool met = true;
  bool known = false;
  for (const auto& [name, compare] : parts) {
    if (argc > 1 && name != argv[1]) continue;
    met &= compare();
    known = true;
  }
  if (!known) std::fputs("usage: bench_rigid [pyramid | drum | net | growth | crowd]\n", stderr);
  return met && known ? 0 : 1;
}
