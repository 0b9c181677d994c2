#include <gesso/engine/draw/physics.hpp>

#include <gtest/gtest.h>

namespace gesso::test {
namespace {

TEST(ShapeOfPath, FollowsCurvesAndKeepsHoles) {
  Path2D ring("M0 0 Q50 100 100 0 Z");
  ring.moveTo(60, 20);
  ring.arc(50, 20, 10, 0, tau);
  const Shape shape = shapeOf(ring, 0.01);
  EXPECT_NEAR(Body({.shape = shape, .density = 1}).mass, 2.0 / 3 * 100 * 50 - pi * 100, 2);
  EXPECT_TRUE(overlaps(Vec2{50, 45}, shape) && !overlaps(Vec2{50, 20}, shape));
}

TEST(FillShape, CoversJustWhatTheShapeDoesWithNoSeams) {
  const Shape star = Shape::polygon({{0, -30}, {8, -8}, {30, 0}, {8, 8}, {0, 30}, {-8, 8}, {-30, 0}, {-8, -8}});
  const Shape shape =
      Shape::group({star, Shape::capsule({}, {20, 25}, 6), Circle{{-20, -20}, 9}}).placed({40, 40}, 0.4);
  Canvas canvas(80, 80);
  fillShape(canvas, shape, Color("red"));
  const ImageData pixels = canvas.getImageData(0, 0, 80, 80);
  int covered = 0;
  for (int index = 0; index < 80 * 80; ++index) {
    const int row = index / 80;
    const Rect pixel{1.0 * (index % 80), 1.0 * row, 1, 1};
    const int alpha = pixels.pixel(index % 80, row).a;
    const Rect wide = pixel.grown(0.5);
    bool inside = true;
    for (const Vec2 corner :
         {wide.position(), Vec2{wide.right(), wide.y}, {wide.x, wide.bottom()}, {wide.right(), wide.bottom()}})
      inside = inside && overlaps(corner, shape);
    covered += inside;
    ASSERT_TRUE(inside ? alpha > 250 : alpha == 0 || overlaps(wide, shape)) << index;
  }
  EXPECT_GT(covered, 800);
}

TEST(DrawWorld, ShowsEachKindOfThingAndOfJoint) {
  const auto inked = [](const World& world) {
    Canvas canvas(64, 64);
    drawWorld(canvas, world);
    return canvas.getImageData(0, 0, 64, 64).pixel(32, 32).a > 0;
  };
  World tiled;
  EXPECT_FALSE(inked(tiled));
  tiled.grid = CollisionGrid::fromText({"#"}, {40, 40});
  World peopled;
  peopled.characters.add(CharacterOptions{.position = {30, 30}});
  World turned;
  turned.add({.position = {10, 10}, .size = {80, 4}, .rotation = pi / 4});
  EXPECT_TRUE(inked(tiled) && inked(peopled) && inked(turned));
  for (int kind = 0; kind <= static_cast<int>(JointKind::Pointer); ++kind) {
    World world;
    const Handle<Body> body = world.add({.position = {500, 0}, .radius = 1, .turns = true});
    world.join({.kind = static_cast<JointKind>(kind), .a = body, .at = Vec2{30, 32}, .to = Vec2{}});
    EXPECT_TRUE(inked(world)) << kind;
  }
}

}  // namespace
}  // namespace gesso::test
