// One word means one thing, whichever type has it.

#include <gmock/gmock.h>
#include <gesso/engine.hpp>

#include "support/warning_log.hpp"

namespace gesso::words {

TEST(Words, GravityIsANumberOrAVectorEverywhere) {
  const Vec2 down{0, 980};
  EXPECT_EQ(BodyOptions{.gravity = 980}.gravity, down);
  EXPECT_EQ(WorldOptions{.gravity = 980}.gravity, down);
  EXPECT_EQ(ParticleStyle{.gravity = 980}.gravity, down);
  CharacterMover blown({.gravity = {40, 10}});
  for (int step = 0; step < 8; ++step) blown.update(0.25, CollisionGrid());
  EXPECT_LT(distance(blown.position, {80, 20}), 1e-9);
}

TEST(Words, CollideMindsTheRestitutionOfBothBodies) {
  Body ball({.velocity = {10, 0}, .radius = 5, .restitution = 0.5});
  Body post({.position = {9, 0}, .radius = 5, .restitution = 0.5, .mass = immovable});
  collide(ball, post);
  EXPECT_DOUBLE_EQ(ball.velocity.x, -10 * 0.8 * 0.5 * 0.5);
}

struct Leavers {
  Body body{{.velocity = {-600, 0}, .radius = 1, .edges = EdgePolicy::Remove}};
  ObjectList<Sprite> sprites{};
  World world{};

  void start(Step& /*step*/) {
    sprites.add(Sprite({.velocity = {-6000, 0}, .edges = EdgePolicy::Remove}, {}));
    world.add(body);
  }
  void update(Step& step) {
    body.update(step);
    sprites.update(step);
    world.update(step);
  }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(Words, EdgesApplyUnderAStepAndAreReportedWithoutAnArea) {
  Harness<Leavers> game;
  game.step(3);
  EXPECT_FALSE(game.game().body.alive);
  EXPECT_TRUE(game.game().sprites.empty());
  EXPECT_TRUE(game.game().world.bodies.empty());

  const test::WarningLog log;
  Body().update(0.1);
  EXPECT_THAT(log.messages(), testing::IsEmpty());
  Body({.edges = EdgePolicy::Wrap}).update(0.1);
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("update(step)")));
}

TEST(Words, PointsAndColourStringsDrawAsNumbersAndColoursDo) {
  Canvas stamp(4, 4);
  fillBox(stamp, {0, 0, 4, 4}, "lime");
  const Image image = stamp.toImage();
  const std::string name = "tomato";
  Canvas plain(40, 40);
  plain.setFillStyle(Color(255, 99, 71));
  plain.fillText("A", 3, 20);
  plain.drawImage(image, 20, 5);
  plain.drawImage(image, 20, 12, 8, 6);
  fillCircle(plain, {30, 30}, 5, Color(255, 99, 71));
  Canvas brief(40, 40);
  brief.setFillStyle(name);
  brief.fillText("A", Vec2{3, 20});
  brief.drawImage(image, {20, 5});
  brief.drawImage(image, {20, 12, 8, 6});
  fillCircle(brief, {30, 30}, 5, name);
  EXPECT_TRUE(std::ranges::equal(plain.getImageData(0, 0, 40, 40).data(), brief.getImageData(0, 0, 40, 40).data()));
}

TEST(Words, AFactorForEachFrameComesToTheSameAtAnyRate) {
  EXPECT_NEAR(perFrame(0.9, 1.0 / 30), 0.81, 1e-12);
  EXPECT_NEAR(math::exp(-decayRate(0.9) / 60), 0.9, 1e-12);
}

}  // namespace gesso::words
