#include "toys.hpp"

namespace ragdolls {

void addCrate(World& world, const Rect& box) {
  world.add({.position = box.center(), .size = box.size(), .density = 0.001, .turns = true, .tag = Crate});
}

void addBridge(World& world, Vec2 from, Vec2 to) {
  const int planks = static_cast<int>(distance(from, to) / 26);
  const auto along = [&](double plank) {
    return lerp(from, to, plank / planks) + Vec2{0, 16 * math::sin(pi * plank / planks)};
  };
  Handle<Body> last;
  for (int plank = 0; plank < planks; ++plank) {
    const Shape shape = Shape::capsule(along(plank + 0.2), along(plank + 0.8), 5);
    const auto next = world.add({.drag = 1.5, .mass = 1, .shape = shape, .turns = true, .tag = Plank});
    world.join({.a = next, .b = last, .at = along(plank)});
    last = next;
  }
  world.join({.a = last, .at = to});
}

void addDoll(World& world, Vec2 hips, Random& random) {
  const int shirt = Cloth + random.integer(0, 359);
  const Vec2 fling = random.inside({-90, -120, 180, 120});
  const auto part = [&](Vec2 from, Vec2 to, double radius, int look) {
    return world.add({.position = hips + from,
                      .velocity = fling * (1 - from.y / 30),
                      .shape = Shape::capsule({}, to - from, radius),
                      .density = 0.0016,
                      .turns = true,
                      .tag = look});
  };
  // A little friction in each joint keeps a doll from flailing for ever.
  const auto limb = [&](Handle<Body> parent, Vec2 from, Vec2 to, double radius, int look, Vec2 limits) {
    const auto body = part(from, to, radius, look);
    world.join({.a = body, .b = parent, .at = hips + from, .low = limits.x, .high = limits.y, .motorForce = 120});
    return body;
  };
  const auto belly = part({0, 0}, {0, -8}, 7, Cloth + 222);
  const auto chest = limb(belly, {0, -11}, {0, -20}, 7.5, shirt, {-0.5, 0.5});
  const auto head = world.add({.position = hips + Vec2{0, -37},
                               .velocity = fling * 2,
                               .radius = 9,
                               .density = 0.001,
                               .turns = true,
                               .tag = Head});
  world.join({.a = head, .b = chest, .at = hips + Vec2{0, -28}, .low = -0.6, .high = 0.6, .motorForce = 120});
  for (const double side : {-1, 1}) {
    const Vec2 bends = side < 0 ? Vec2{-2, 0.1} : Vec2{-0.1, 2};
    const auto arm = limb(chest, {side * 10, -22}, {side * 20, -12}, 3.5, shirt, {-2, 2});
    limb(arm, {side * 21, -11}, {side * 30, -2}, 3, Skin, bends);
    const auto thigh = limb(belly, {side * 5, 5}, {side * 8, 19}, 4.2, Cloth + 222, {-1.2, 1.2});
    limb(thigh, {side * 8, 21}, {side * 9, 36}, 3.6, Cloth + 222, bends);
  }
}

Buggy addBuggy(World& world, Vec2 at) {
  const Shape hull = shapeOf(Path2D("M-52 8 L-54 -8 L-30 -12 L-22 -2 L10 -2 L18 -16 Q48 -14 56 0 L54 8 Z"));
  const auto chassis = world.add({.position = at, .mass = 7, .shape = hull, .turns = true, .tag = Chassis});
  Buggy buggy;
  for (const int axle : {0, 1}) {
    const auto tyre = world.add({.position = at + Vec2{axle * 72.0 - 36, 18},
                                 .radius = 16,
                                 .mass = 1.5,
                                 .grip = 2,
                                 .turns = true,
                                 .tag = Tyre});
    buggy.axles[axle] = world.join({.kind = JointKind::Wheel,
                                    .a = tyre,
                                    .b = chassis,
                                    .low = -10,
                                    .high = 6,
                                    .motorForce = 60'000,
                                    .frequency = 5});
  }
  return buggy;
}

void Buggy::drive(World& world, double throttle) const {
  for (const Handle<Joint> axle : axles) world.joints.find(axle)->motorSpeed = 20 * throttle;
}

}  // namespace ragdolls
