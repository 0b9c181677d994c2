#include "games/example.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace example::mover {
#include "../../examples/mover.cpp"
}
namespace example::balls {
#include "../../examples/balls.cpp"
}
namespace example::gravity {
#include "../../examples/gravity_ball.cpp"
}
namespace example::springs {
#include "../../examples/springs.cpp"
}
namespace example::collisions {
#include "../../examples/collisions.cpp"
}
namespace example::edges {
#include "../../examples/edges.cpp"
}
namespace example::topDown {
#include "../../examples/top_down.cpp"
}
// NOLINTEND(bugprone-suspicious-include)

namespace example {
namespace {

using namespace gesso;
using test::isNear;

TEST(Mover, Crosses200PixelsEachSecond) {
  auto harness = play<mover::Mover>(mover::main);
  harness.step(120);
  const Rect square = harness.game().square.bounds();
  EXPECT_TRUE(isNear({square.x, square.y}, {400, 100}));
}

TEST(Balls, StartInsideAndKeepTheirSpeed) {
  auto harness = play<balls::Balls>(balls::main, {.seed = 5});
  const std::vector<balls::Ball> start = harness.game().balls;
  ASSERT_EQ(start.size(), 10U);
  harness.step(1200);
  for (std::size_t i = 0; i < start.size(); ++i) {
    EXPECT_FALSE(touchingEdges(start[i].body.bounds(), {0, 0, 800, 600}));
    EXPECT_EQ(length(harness.game().balls[i].body.velocity), length(start[i].body.velocity));
  }
}

TEST(GravityBallExample, ComesToRestAndCanBeKicked) {
  auto harness = play<gravity::GravityBall>(gravity::main);
  harness.step(400);
  EXPECT_EQ(harness.game().ball.position.y, 570);
  harness.tap(Key::Space);
  EXPECT_LT(harness.game().ball.position.y, 560);
}

TEST(SpringsExample, ADraggedPointFollowsThePointerAndThenSwingsFree) {
  auto harness = play<springs::Springs>(springs::main);
  const SpringPoint& end = harness.game().network.points()[6];
  harness.send(InputEvent::move(end.position));
  harness.hold(Key::MouseLeft);
  harness.step();
  harness.send(InputEvent::move({300, 400}));
  harness.step(30);
  EXPECT_EQ(end.position, (Vec2{300, 400}));
  harness.release(Key::MouseLeft);
  harness.step(1200);
  EXPECT_NEAR(end.position.x, 150, 10);
}

TEST(CollisionsExample, APileOfMixedShapesAndMassesStaysFirm) {
  auto harness = play<collisions::Collisions>(collisions::main);
  harness.send(InputEvent::move({400, 100}));
  harness.tap(Key::MouseLeft);
  harness.tap(Key::KeyG);
  harness.step(500);
  double deepest = 0;
  for (const Body& body : harness.game().world.bodies) {
    for (const Body& other : harness.game().world.bodies) {
      if (&other == &body) break;
      deepest = std::max(deepest, findContact(body, other).value_or(Contact{}).depth);
    }
  }
  EXPECT_LT(deepest, 2);
}

TEST(EdgesExample, RemovesResetsAndStopsItsBodies) {
  auto harness = play<edges::Edges>(edges::main);
  const std::vector<edges::Panel>& panels = harness.game().panels;
  EXPECT_TRUE(harness.stepUntil([&](auto&) { return panels[1].bodies[0].position.y > 170; }));
  EXPECT_TRUE(harness.stepUntil([&](auto&) { return panels[1].bodies[0].position.y == 0; }, 10));
  harness.step(235 - harness.steps());
  EXPECT_LE(panels[0].bodies.size(), 4U);
  EXPECT_NEAR(panels[5].bodies[0].position.x, 20 + 700.0 * 700 / (2 * 360), 1e-6);
  EXPECT_GT(panels[6].bodies[0].velocity.x, 0);
}

TEST(TopDown, TheSquareMovesAt200AndStaysOnTheCanvas) {
  auto harness = play<topDown::TopDown>(topDown::main);
  const Body& player = harness.game().stages.find<topDown::Starter>()->player;
  EXPECT_EQ(player.bounds(), (Rect{100, 100, 32, 32}));
  harness.hold(Key::KeyD);
  harness.hold(Key::ArrowDown);
  harness.step(60);
  EXPECT_NEAR(length(player.position - Vec2{116, 116}), 200, 1e-9);
  harness.step(300);
  EXPECT_EQ(player.bounds(), (Rect{768, 568, 32, 32}));
}

TEST(TopDown, TheSecondStageLoadsWalksFollowsAndScores) {
  auto harness = play<topDown::TopDown>(topDown::main);
  harness.tap(Key::Enter);
  harness.step(60);
  topDown::Hunt& hunt = *harness.game().stages.find<topDown::Hunt>();
  EXPECT_TRUE(hunt.assets.ready() && hunt.assets.failures().empty());
  harness.hold(Key::ArrowLeft);
  harness.step(16);
  EXPECT_EQ(hunt.hero.flipbook().frame(), 3);
  harness.release(Key::ArrowLeft);

  const int before = hunt.score;
  hunt.slimes.add(Sprite({.position = hunt.hero.position}, {}));
  harness.step();
  EXPECT_EQ(hunt.score, before + 10);
  hunt.hero.teleport({600, 500});
  harness.step(120);
  EXPECT_TRUE(isNear(hunt.camera.center(), hunt.hero.position, 40));
}

}  // namespace
}  // namespace example
