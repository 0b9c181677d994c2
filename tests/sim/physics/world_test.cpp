// A world's events, queries and characters.

#include "sim/physics/rigid_support.hpp"

namespace gesso::test {
namespace {

/// "+" for each pair that began to touch, and "-" for each that ceased.
std::string eventsOf(Yard& yard, double seconds) {
  std::string events;
  yard.run(seconds, [&] { events += std::string(yard.began().size(), '+') + std::string(yard.ended().size(), '-'); });
  return events;
}

TEST(Events, ATouchBeginsOnceAndEndsOnceOnAnyGround) {
  for (const bool turns : {false, true}) {
    for (const int ground : {0, 1, 2}) {
      Yard yard;
      if (ground == 0) yard.add({.position = {80, 8}, .size = {160, 16}, .mass = immovable});
      if (ground == 1) yard.walls.add({LineSegment{{0, 0}, {160, 0}}});
      if (ground == 2) yard.grid = CollisionGrid::fromText({"##########"});
      const auto ball = yard.add({.position = {10, -30}, .velocity = {60, 0}, .radius = 8, .turns = turns});
      EXPECT_EQ(eventsOf(yard, 1.5), "+") << turns << ground;
      yard.update(0);
      EXPECT_TRUE(yard.began().empty() && yard.ended().empty());
      EXPECT_EQ(eventsOf(yard, 0.2), "") << turns << ground;
      yard.bodies.remove(ball);
      yard.update(0.01);
      ASSERT_EQ(yard.ended().size(), 1U) << turns << ground;
      EXPECT_TRUE(yard.ended()[0].involves(ball));
    }
  }
}

TEST(Events, AHitHasTheImpulseThatStoppedTheBody) {
  for (const bool turns : {false, true}) {
    World world({.restitution = 0.5});
    world.add({.position = {100, 0}, .size = {20, 200}, .mass = immovable});
    world.add({.velocity = {300, 0}, .size = {10, 10}, .mass = 2, .turns = turns});
    while (world.collisions().empty()) world.update(1.0 / 60);
    EXPECT_NEAR(world.collisions()[0].impulse, 2 * 300 * 1.5, 1);
    EXPECT_NEAR(world.began().at(0).speed, 300, 1e-3);
  }
}

TEST(Events, ASensorTellsOfWhatPassesAtAnySpeedAndStopsNothing) {
  for (const double speed : {100.0, 1e5}) {
    for (const bool isWall : {false, true}) {
      for (const int visitor : {0, 1, 2}) {
        Yard yard;
        yard.gravity = 0;
        if (isWall) yard.walls.add({.shape = Circle{{50, 0}, 10}, .sensor = true});
        if (!isWall) yard.add({.position = {50, 0}, .radius = 10, .sensor = true});
        if (visitor == 2) yard.characters.add(CharacterOptions{.velocity = {speed, 0}});
        const auto body =
            visitor == 2 ? Handle<Body>{} : yard.add({.velocity = {speed, 0}, .radius = 3, .turns = visitor == 1});
        EXPECT_EQ(eventsOf(yard, 1), "+-") << speed << isWall << visitor;
        EXPECT_TRUE(!body || yard[body].velocity == (Vec2{speed, 0}));
      }
    }
  }
}

TEST(Queries, FindEveryKindOfThing) {
  Yard yard;
  const auto body = yard.add({.position = {100, 8}, .size = {20, 20}, .rotation = pi / 4, .layers = 2, .tag = 1});
  const auto wall = yard.walls.add({.shape = LineSegment{{200, -50}, {200, 50}}, .tag = 2, .layers = 4});
  const auto character = yard.characters.add(CharacterOptions{.position = {300, 8}, .layers = 8});
  const auto sensor = yard.add({.position = {20, 8}, .radius = 5, .sensor = true});
  yard.grid = CollisionGrid::fromText({"                         #"});
  const auto ray = [&](const QueryFilter& filter) { return yard.raycast({0, 8}, {1000, 8}, filter).value(); };
  EXPECT_EQ(yard.raycast({0, 8}, {1000, 8}, {}).value().body, body);
  EXPECT_TRUE(ray({}).body == body && ray({}).tag == 1 && isNear(ray({}).hit.point, {100 - std::sqrt(200), 8}));
  EXPECT_TRUE(yard.raycast({0, 8}, {1000, 8}, body).value().wall == wall &&
              isNear(ray({.mask = 4}).hit.normal, {-1, 0}));
  EXPECT_EQ(ray({.mask = 8}).character, character);
  EXPECT_TRUE(ray({.mask = 1}).cell == (GridCell{25, 0}) && ray({.mask = 1}).hit.time == 0.4);
  EXPECT_EQ(ray({.sensors = true}).body, sensor);
  EXPECT_FALSE(yard.sweep(Vec2{0, 8}, {1000, 0}, {.ignored = body, .onlyBodies = true}));
  EXPECT_EQ(yard.overlapping(Rect{0, 0, 1000, 16}).size(), 4U);
  EXPECT_EQ(yard.overlapping(Vec2{100, 8}).at(0).body, body);
}

TEST(Queries, AgreeWithTestingEveryBodyWhileBodiesComeGoAndMove) {
  Random random(11);
  const Rect area{0, 0, 900, 900};
  World world;
  std::vector<Handle<Body>> handles;
  const auto add = [&] {
    const Vec2 at = random.inside(area);
    const double size = random.chance(0.05) ? 150 : random.between(2, 15);
    handles.push_back(world.add({.position = at, .size = {size, size / 2}, .mass = immovable, .rotation = size}));
  };
  for (int i = 0; i < 200; ++i) add();
  int hits = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Handle<Body> chosen = handles[random.integer(0, static_cast<int>(handles.size()) - 1)];
    if (trial % 3 == 0) add();
    if (trial % 7 == 0) world.bodies.remove(chosen);
    if (Body* body = world.bodies.find(chosen)) body->position = random.inside(area);
    if (trial % 50 == 0) world.update(0.01);
    if (trial % 90 == 0) world = World(world);
    if (trial % 40 == 0) world.bodies.forEach([](Body& body, Handle<Body>) { body.position.x += 9; });

    const Shape shape = Circle{random.inside(area), trial % 2 * 20.0};
    const Vec2 move = random.inside({-600, -600, 1200, 1200});
    double first = 2;
    std::size_t under = 0;
    for (const Body& body : std::as_const(world.bodies)) {
      first = std::min(first, sweep(shape, move, body).value_or(SweepHit{2}).time);
      under += overlaps(shape, body);
    }
    hits += first < 2;
    ASSERT_EQ(world.sweep(shape, move).value_or(BodyHit{.hit = {2}}).hit.time, first) << trial;
    ASSERT_EQ(world.overlapping(shape).size(), under) << trial;
  }
  EXPECT_GT(hits, 300);
}

struct Walker : Yard {
  explicit Walker(Vec2 at) : hero(characters.add(CharacterOptions{.position = at, .size = {14, 24}})) {}
  void walk(double speed, double seconds, bool staysOnGround = true) {
    (*this)[hero].velocity.x = speed;
    run(seconds, [&] {
      CharacterMover& mover = (*this)[hero];
      ASSERT_FALSE(mover.crushed());
      ASSERT_TRUE(mover.onGround() || !staysOnGround);
      mover.velocity.x = speed;
    });
  }
  Handle<CharacterMover> hero;
};

TEST(Characters, PushALightCrateAndAreBlockedByAHeavyOneOrAWall) {
  for (const double mass : {1.0, 100.0}) {
    Walker yard({0, -12});
    yard.addFloor();
    yard.walls.add({LineSegment{{300, -100}, {300, 0}}});
    const auto crate = yard.addCrate({40, -10}, mass);
    yard.walk(100, 2);
    EXPECT_NEAR(yard[crate].position.x, mass == 1 ? 200 : 40, mass == 1 ? 25 : 0.5);
    yard.walk(100, 3);
    EXPECT_NEAR(yard[crate].position.x, mass == 1 ? 290 : 40, 0.5);
    EXPECT_NEAR(yard[yard.hero].bounds().right(), yard[crate].position.x - 10, 0.5);
    EXPECT_NEAR(yard[crate].rotation, 0, 0.01);
  }
}

TEST(Characters, ThatGatherSpeedPushARowWithTheirMassTimesTheirAcceleration) {
  for (const double mass : {1.0, 2.0}) {
    Walker yard({0, -12});
    yard.addFloor();
    yard.addCrate({17, -10}, 0.5);
    const auto last = yard.addCrate({37, -10}, 2.5);
    CharacterMover& hero = yard[yard.hero];
    hero.mass = mass;
    yard.run(2, [&] { hero.velocity.x = std::min(hero.velocity.x + 1200.0 / 60, 200.0); });
    EXPECT_EQ(yard[last].position.x > 45, mass * 1200 > 3 * 0.6 * 980) << yard[last].position.x;
  }
}

TEST(Characters, RidePlatformsThatMoveOrTurnAndClimbAChain) {
  Walker lift({0, -12});
  const auto platform = lift.add({.position = {0, 5}, .size = {80, 10}, .mass = immovable, .tag = 6});
  lift.walk(0, 0.1);
  for (const Vec2 velocity : {Vec2{70, -90}, Vec2{-30, 120}}) {
    lift[platform].velocity = velocity;
    lift.walk(0, 1);
    EXPECT_TRUE(isNear(lift[lift.hero].position, lift[platform].position - Vec2{0, 17}, 0.01));
  }
  EXPECT_EQ(lift[lift.hero].ground().value().tag, 6);
  lift[platform].velocity = {};
  lift[platform].spin = 0.3;
  lift.walk(10, 1.5);

  Walker hiker({0, -12});
  hiker.add(
      {.mass = immovable, .shape = Shape::chain({{-50, 0}, {50, 0}, {150, -50}, {200, -50}, {300, 10}, {500, 10}})});
  hiker.walk(100, 4);
  EXPECT_TRUE(isNear(hiker[hiker.hero].position, {400, -2}, 0.01));
}

TEST(Characters, WeighOnWhatTheyStandOn) {
  Walker yard({60, -20});
  const auto plank = yard.add({.size = {200, 8}, .mass = 2, .turns = true});
  const auto hinge = yard.join({.a = plank, .low = -0.2, .high = 0.2});
  yard[yard.hero].mass = 3;
  yard.walk(0, 1.5, false);
  yard.walk(0, 1);
  EXPECT_NEAR(yard[plank].rotation, 0.2, 0.01);
  EXPECT_NEAR(yard[hinge].force().y, -5 * 980, 50);
  yard.walk(-60, 2);
  yard.walk(0, 2);
  EXPECT_NEAR(yard[plank].rotation, -0.2, 0.01);
}

TEST(Characters, StopBallsAndEachOther) {
  Walker yard({0, -12});
  yard.addFloor();
  const auto other = yard.characters.add(CharacterOptions{.position = {60, -12}, .size = {14, 24}});
  const auto ball = yard.add({.position = {200, -5}, .velocity = {-3000, 0}, .radius = 5});
  yard.walk(100, 1);
  EXPECT_NEAR(yard[yard.hero].position.x, 46, 0.01);
  EXPECT_NEAR(yard[other].position.x, 60, 0.5);
  EXPECT_NEAR(yard[ball].position.x, 72, 0.5);
}

TEST(Characters, CarryACrateOnTheirHeadsAndShareAJumpWithIt) {
  for (const double mass : {0.001, 1.0}) {
    Walker yard({0, -12});
    yard.addFloor();
    const auto crate = yard.addCrate({0, -34}, mass);
    CharacterMover& hero = yard[yard.hero];
    hero.mass = 1;
    double top = 0;
    const auto watch = [&] {
      EXPECT_FALSE(hero.crushed());
      top = std::max(top, -hero.bounds().bottom());
    };
    yard.run(1, watch);
    hero.velocity.y = -400;
    yard.run(3, watch);
    // They leave with the speed that they share, once the step in which they meet is over.
    const double speed = (400 - 980.0 / 60) / (1 + mass);
    EXPECT_NEAR(top, speed * speed / (2 * 980), 1);
    EXPECT_TRUE(isNear(hero.position, {0, -12}, 0.01));
    EXPECT_TRUE(isNear(yard[crate].position, {0, -34}, 0.1));
  }
}

TEST(Characters, AreCrushedAgainstAWallOnlyByWhatIsImmovable) {
  for (const double mass : {1.0, immovable}) {
    Walker yard({0, -12});
    yard.addFloor();
    yard.add({.position = {-27, -100}, .size = {40, 200}, .mass = immovable});
    yard.add({.position = {80, -10}, .velocity = {-100, 0}, .radius = 10, .mass = mass, .turns = true});
    bool crushed = false;
    yard.run(mass == immovable ? 0.8 : 5, [&] { crushed |= yard[yard.hero].crushed(); });
    EXPECT_EQ(crushed, mass == immovable);
    EXPECT_TRUE(crushed || isNear(yard[yard.hero].position, {0, -12}, 0.01)) << yard[yard.hero].position.x;
  }
}

TEST(World, BallsWhoseFlightsEndAtOnePointStillMeetHeadOn) {
  World world({.restitution = 1});
  world.add({.position = {0, 0}, .velocity = {20, 0}, .radius = 5});
  const Handle<Body> still = world.add({.position = {20, 0}, .radius = 5});
  world.update(1);
  EXPECT_EQ(world.bodies.find(still)->velocity, (Vec2{20, 0}));
}

}  // namespace
}  // namespace gesso::test
