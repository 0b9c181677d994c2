#include "fight.hpp"

namespace duel {
namespace {

constexpr double middle = room.width / 2;

void addLedge(World& world, Vec2 center, Vec2 size) {
  world.add({.position = center, .size = size, .mass = immovable, .layers = SceneryLayer, .tag = Ledge});
}

Handle<Body> addLoose(World& world, Thing thing, Vec2 center, Vec2 size, double mass) {
  return world.add({.position = center, .size = size, .mass = mass, .turns = true, .layers = LooseLayer, .tag = thing});
}

void addKeg(World& world, Vec2 foot) { addLoose(world, Keg, foot - Vec2{0, 22}, {36, 44}, 1.2); }

void addPyramid(World& world, Vec2 foot, int rows) {
  constexpr double side = 44;
  for (int row = 0; row < rows; ++row) {
    for (int crate = 0; crate < rows - row; ++crate) {
      const Vec2 offset{(crate - (rows - row - 1) / 2.0) * (side + 3), -(row + 0.5) * side};
      addLoose(world, Crate, foot + offset, {side, side}, 0.9);
    }
  }
}

Handle<Body> addDisc(World& world, Thing thing, Vec2 center, double radius, double spin) {
  return world.add(
      {.position = center, .radius = radius, .mass = immovable, .spin = spin, .layers = SceneryLayer, .tag = thing});
}

void hang(World& world, Handle<Body> body, Vec2 at, double hookX) {
  world.join({.kind = JointKind::Rope, .a = body, .at = at, .to = Vec2{hookX, room.y}});
}

void buildDocks(Fight& fight) {
  World& world = fight.world;
  addLedge(world, {middle, 560}, {300, 32});
  addPyramid(world, {middle, 544}, 3);
  addKeg(world, {middle, 544 - 3 * 44});
  for (const double side : {-1, 1}) {
    addLedge(world, {middle + side * 610, 270}, {140, 32});
    addKeg(world, {middle + side * 600, 254});
    addPyramid(world, {middle + side * 560, room.bottom()}, 2);
  }
}

void buildMill(Fight& fight) {
  World& world = fight.world;
  world.add({.position = room.center(),
             .mass = immovable,
             .shape = {Shape::capsule({-215, 0}, {215, 0}, 15), Shape::capsule({0, -215}, {0, 215}, 15)},
             .rotation = pi / 4,
             .spin = 0.7,
             .layers = SceneryLayer,
             .tag = Sail});
  addKeg(world, room.center() - Vec2{0, 50});
  for (const double side : {-1, 1}) {
    addLedge(world, {middle + side * 600, 660}, {160, 120});
    addPyramid(world, {middle + side * 600, 600}, 2);
  }
}

void buildFoundry(Fight& fight) {
  World& world = fight.world;
  fight.lava = 650;
  const Vec2 deck{middle, 400};
  const Handle<Body> plank = addLoose(world, Plank, deck, {300, 22}, 9);
  for (const double side : {-1, 1}) {
    hang(world, plank, deck + Vec2{side * 140, 0}, middle + side * 170);
    addKeg(world, deck + Vec2{side * 90, -11});
    addLedge(world, {middle + side * 590, 650}, {180, 140});
  }
  addPyramid(world, deck - Vec2{0, 11}, 2);
}

void buildSawmill(Fight& fight) {
  World& world = fight.world;
  fight.patrols.push_back({addDisc(world, Saw, room.center(), 52, 9), {0, 230}, 6});
  fight.patrols.push_back({addDisc(world, Saw, {middle, room.bottom() + 8}, 60, -9), {460, 0}, 11});
  for (const double side : {-1, 1}) {
    const Vec2 at{middle + side * 200, 250};
    hang(world, addLoose(world, Plank, at, {26, 170}, 5), at - Vec2{0, 78}, at.x);
    addLedge(world, {middle + side * 620, 560}, {120, 32});
    addKeg(world, {middle + side * 610, 544});
  }
}

void buildOrbit(Fight& fight) {
  World& world = fight.world;
  world.gravity = 0;
  addDisc(world, Bumper, room.center(), 62, 0);
  for (const double side : {-1, 1}) {
    addDisc(world, Bumper, {middle + side * 680, 270}, 56, 0);
    addDisc(world, Bumper, {middle + side * 330, 720}, 56, 0);
    addKeg(world, {middle, 382 + side * 220});
    for (const double up : {-1, 1}) {
      world.add({.position = room.center() + Vec2{side * 190, up * 170},
                 .velocity = Vec2{-up, side} * 30,
                 .drag = 0.25,
                 .mass = 3,
                 .shape = Shape::polygon({{-38, -12}, {-14, -36}, {24, -30}, {40, 6}, {16, 36}, {-26, 28}}),
                 .spin = side * 0.6,
                 .turns = true,
                 .layers = LooseLayer,
                 .tag = Boulder});
    }
  }
}

}  // namespace

const Theme& themeOf(int arena) {
  static constexpr Theme themes[arenaCount] = {
      {"The Docks", {36, 36, 98}, {214, 112, 126}, {38, 28, 62}, {255, 190, 140}},
      {"The Mill", {14, 48, 84}, {66, 160, 158}, {16, 42, 56}, {158, 240, 190}},
      {"The Foundry", {26, 12, 34}, {150, 48, 44}, {32, 16, 28}, {255, 142, 72}},
      {"The Sawmill", {20, 34, 46}, {128, 138, 84}, {26, 32, 34}, {230, 220, 140}},
      {"Orbit", {8, 8, 30}, {66, 40, 132}, {20, 16, 48}, {176, 150, 255}}};
  return themes[arena];
}

Fight Fight::inArena(int arena) {
  Fight fight{.arena = arena, .harmless = true};
  constexpr double thick = 300;
  for (const double side : {-1, 1}) {
    const auto addWall = [&](Vec2 offset, Vec2 size) {
      fight.world.add({.position = room.center() + offset * side, .size = size, .mass = immovable, .tag = Boundary});
    };
    addWall({(room.width + thick) / 2, 0}, {thick, room.height + 2 * thick});
    addWall({0, (room.height + thick) / 2}, {room.width + 2 * thick, thick});
  }
  constexpr std::array builders{buildDocks, buildMill, buildFoundry, buildSawmill, buildOrbit};
  builders[arena](fight);
  return fight;
}

}  // namespace duel
