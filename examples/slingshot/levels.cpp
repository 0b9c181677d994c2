#include "round.hpp"

namespace slingshot {
namespace {

struct Builder {
  World& world;

  /// It stands on `foot`.
  Handle<Body> block(Vec2 foot, Vec2 size, Material material = Wood) const {
    const double density = material == Rock ? 0.014 : 0.005;
    return world.add(
        {.position = foot - Vec2{0, size.y / 2}, .size = size, .density = density, .turns = true, .tag = material});
  }
  void imp(Vec2 foot) const {
    world.add(
        {.position = foot - Vec2{0, 15}, .radius = 15, .spinDrag = 6, .density = 0.004, .turns = true, .tag = Imp});
  }
  void earth(const std::vector<Vec2>& outline) const {
    world.add({.mass = immovable, .shape = Shape::polygon(outline), .tag = Earth});
  }

  /// Two posts and a beam. Returns the middle of its top.
  Vec2 storey(Vec2 foot, double width, Material posts = Wood) const {
    for (const double side : {-1, 1}) block(foot + Vec2{side * (width / 2 - 10), 0}, {13, 62}, posts);
    block(foot - Vec2{0, 62}, {width, 13});
    return foot - Vec2{0, 75};
  }
  void roof(Vec2 foot) const {
    const Shape gable = Shape::polygon({{-44, 0}, {0, -36}, {44, 0}});
    world.add({.position = foot, .shape = gable, .density = 0.004, .turns = true, .tag = Rock});
  }
};

void buildTowers(const Builder& build) {
  const Vec2 left{640, groundY};
  const Vec2 upper = build.storey(left, 110);
  build.imp(upper);
  build.roof(build.storey(build.storey(upper, 100, Ice), 90));
  const Vec2 right{790, groundY};
  build.imp(right);
  build.imp(build.storey(build.storey(right, 110, Ice), 100));
  build.block({545, groundY}, {34, 34}, Rock);
}

/// A boulder hangs over the imps, and one of them sits on a seesaw.
void buildWreckingYard(const Builder& build) {
  World& world = build.world;
  build.earth({{880, groundY}, {895, 150}, {600, 128}, {590, 96}, {960, 70}, {960, groundY}});
  const auto boulder = world.add({.position = {620, 300}, .radius = 27, .density = 0.012, .turns = true, .tag = Rock});
  world.join(
      {.kind = JointKind::Rope, .a = boulder, .at = Vec2{620, 273}, .to = Vec2{620, 129}, .breakingForce = 34'000});

  build.earth({{480, groundY}, {500, 452}, {520, groundY}});
  world.join({.a = build.block({500, 450}, {170, 11}), .motorForce = 60'000});
  build.imp({470, 439});
  build.block({545, 439}, {18, 18}, Ice);
  const Vec2 hut{765, groundY};
  build.imp(hut);
  const Vec2 upper = build.storey(hut, 110, Rock);
  build.imp(upper);
  build.roof(build.storey(upper, 100, Ice));
}

void buildBridge(const Builder& build) {
  World& world = build.world;
  build.earth({{450, groundY}, {478, 320}, {540, 320}, {552, groundY}});
  build.earth({{808, groundY}, {820, 320}, {900, 320}, {940, groundY}});
  constexpr int planks = 8;
  Handle<Body> last;
  for (int i = 0; i <= planks; ++i) {
    const auto sagAt = [](double along) {
      return Vec2{540 + 280 * along / planks, 326 + 22 * math::sin(pi * along / planks)};
    };
    const Shape plank = Shape::capsule(sagAt(i + 0.16), sagAt(i + 0.84), 5);
    const auto next =
        i < planks ? world.add({.shape = plank, .density = 0.008, .turns = true, .tag = Wood}) : Handle<Body>{};
    world.join({.a = next ? next : last, .b = next ? last : next, .at = sagAt(i), .breakingForce = 150'000});
    last = next;
  }
  build.imp({680, 343});
  build.imp({680, groundY});
  build.imp(build.storey({860, 320}, 80, Ice));
  build.block(build.storey({509, 320}, 62), {30, 30}, Rock);
}

}  // namespace

Round Round::ofLevel(int level) {
  Round round;
  const Builder build{round.world};
  build.earth({{-400, groundY}, {1400, groundY}, {1400, 700}, {-400, 700}});
  (level == 0 ? buildTowers : level == 1 ? buildWreckingYard : buildBridge)(build);
  return round;
}

}  // namespace slingshot
