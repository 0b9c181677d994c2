#include <gesso/sim/physics/spatial_hash.hpp>
#include <gesso/sim/physics/world.hpp>

#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <algorithm>

namespace gesso::test {
namespace {

constexpr Rect arena{0, 0, 400, 400};

Body randomBody(Random& random, const Rect& within, double speed) {
  Body body({.position = random.inside(within),
             .velocity = random.inside({-speed, -speed, 2 * speed, 2 * speed}),
             .size = random.inside({4, 4, 20, 20}),
             .mass = random.between(0.2, 5)});
  if (random.chance(0.5)) body.radius = body.size.x / 2;
  return body;
}

Vec2 momentumOf(const Body& body) { return body.velocity * body.mass; }
double energyOf(const Body& body) { return dot(body.velocity, body.velocity) * body.mass / 2; }

TEST(Overlap, IsSymmetricAndCountsContainmentButNotTouching) {
  const auto expect = [](const auto& a, const auto& b, bool expected) {
    EXPECT_EQ(overlaps(a, b), expected);
    EXPECT_EQ(overlaps(b, a), expected);
  };
  const Rect box{0, 0, 10, 10};
  expect(box, Rect::fromCenter({5, 5}, {2, 2}), true);
  expect(box, Rect{10, 0, 10, 10}, false);
  expect(box, Rect{9.9, 9.9, 10, 10}, true);
  expect(Circle{{0, 0}, 10}, Circle{{1, 1}, 1}, true);
  expect(Circle{{0, 0}, 2}, Circle{{3, 4}, 3}, false);
  expect(box, Circle{{5, 5}, 1}, true);
  expect(box, Circle{{5, 5}, 100}, true);
  expect(box, Circle{{13, 14}, 5}, false);
  expect(box, Circle{{13, 14}, 5.01}, true);
  expect(box, Circle{{15, 5}, 5}, false);
}

TEST(Collide, EqualCirclesReboundByTheirRestitution) {
  Body a({.velocity = {100, 0}, .radius = 10});
  Body b({.position = {19, 0}, .velocity = {-100, 0}, .radius = 10});
  EXPECT_TRUE(collide(a, b));
  EXPECT_TRUE(isNear(a.velocity, {-80, 0}) && isNear(b.velocity, {80, 0}));
  EXPECT_TRUE(isNear(a.position, {-0.5, 0}) && isNear(b.position, {19.5, 0}));

  b.position.x = 10;
  EXPECT_TRUE(collide(a, b));
  EXPECT_TRUE(isNear(a.velocity, {-80, 0})) << "they were parting already";
  b.position.x = 100;
  b.velocity.x = -500;
  EXPECT_FALSE(collide(a, b));
  EXPECT_EQ(b.velocity.x, -500);
  EXPECT_EQ(b.position.x, 100);
}

TEST(Collide, CoincidentCirclesPartAndImmovableOnesStay) {
  Body a({.radius = 10});
  Body b = a;
  collide(a, b);
  EXPECT_EQ(a.position, (Vec2{0, -10}));
  EXPECT_EQ(b.position, (Vec2{0, 10}));

  Body post({.velocity = {5, 0}, .radius = 10, .mass = immovable});
  Body other({.position = {1, 0}, .radius = 10, .mass = immovable});
  collide(post, other);
  EXPECT_TRUE(post.position == Vec2{} && other.position.x == 1 && other.velocity == Vec2{});
}

TEST(Collide, ConservesMomentumNeverGainsEnergyAndRemovesTheOverlap) {
  Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    Body a = randomBody(random, {0, 0, 15, 15}, 300);
    Body b = randomBody(random, {0, 0, 15, 15}, 300);
    const Vec2 momentum = momentumOf(a) + momentumOf(b);
    const double energy = energyOf(a) + energyOf(b);
    collide(a, b, trial % 5 / 4.0);
    ASSERT_TRUE(isNear(momentumOf(a) + momentumOf(b), momentum));
    ASSERT_LE(energyOf(a) + energyOf(b), energy * (1 + 1e-12));
    ASSERT_LT(findContact(a, b).value_or(Contact{}).depth, 1e-9);
  }
}

TEST(Sweep, AgreesWithSteppingFinelyForEveryPairOfShapes) {
  Random random(4);
  int hits = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Body a = randomBody(random, {0, 0, 60, 60}, 100);
    const Body b = randomBody(random, {0, 0, 60, 60}, 100);
    const auto contactAt = [&](double time) {
      Shape one = a;
      Shape other = b;
      one.center += a.velocity * time;
      other.center += b.velocity * time;
      return findContact(one, other);
    };
    const std::optional<SweepHit> hit = sweep(a, a.velocity, b, b.velocity);
    for (int i = 0; i < 100 && (!hit || i / 100.0 < hit->time); ++i) ASSERT_FALSE(contactAt(i / 100.0)) << trial;
    if (!hit) continue;
    ++hits;
    ASSERT_EQ(hit->time == 0, overlaps(a, b));
    const std::optional<Contact> contact = contactAt(hit->time + 1e-9);
    ASSERT_TRUE(contact) << trial;
    ASSERT_TRUE(isNear(hit->normal, contact->normal, 1e-5)) << trial;
  }
  EXPECT_GT(hits, 300);
}

TEST(Sweep, ABulletHitsAThinWallFromEveryOffsetAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (int offset = 0; offset < 140; ++offset) {
      Rect bullet{offset / 2.0, 0, 4, 4};
      std::optional<SweepHit> hit;
      rate.run(0.2, [&](double dt) {
        if (hit) return;
        hit = sweep(bullet, {2000 * dt, 0}, Rect{100, -50, 8, 100});
        bullet.x += 2000 * dt * (hit ? hit->time : 1);
      });
      ASSERT_NEAR(bullet.right(), 100, 1e-9);
      ASSERT_EQ(hit->normal, (Vec2{-1, 0}));
    }
  });
}

TEST(Sweep, SlidingAlongOrLeavingASurfaceIsNoHit) {
  const Rect floor{0, 10, 100, 10};
  EXPECT_FALSE(sweep(Rect{0, 0, 10, 10}, {50, 0}, floor));
  EXPECT_FALSE(sweep(Circle{{20, 5}, 5}, {3, -1}, floor));
  EXPECT_EQ(sweep(Circle{{20, 5}, 5}, {3, 1}, floor).value().time, 0);
}

TEST(Raycast, FindsTheFirstPointOfAShapeOrAWorld) {
  EXPECT_TRUE(isNear(raycast({-20, 3}, {20, 3}, Circle{{}, 5}).value().point, {-4, 3}));
  EXPECT_EQ(raycast({0, 0}, {20, 10}, Rect{10, 0, 0, 50}).value().point, (Vec2{10, 5}));
  EXPECT_FALSE(raycast({0, 0}, {9, 0}, Rect{10, -5, 5, 10}));

  World world;
  const Handle<Body> far = world.add({.position = {90, 0}, .size = {20, 20}});
  const Handle<Body> near = world.add({.position = {50, 0}, .radius = 10});
  EXPECT_EQ(world.raycast({}, {100, 0}).value().body, near);
  EXPECT_EQ(world.raycast({}, {100, 0}, near).value().body, far);
}

TEST(SpatialHash, FindsExactlyWhatTestingAllPairsFinds) {
  Random random(9);
  for (const double cellSize : {0.01, 4.0, 16.0, 50.0, 1e9}) {
    // Whole multiples of 4 put many edges on cell borders and on each other.
    const auto multiple = [&](int low, int high) { return 4.0 * random.integer(low, high); };
    std::vector<Rect> boxes;
    SpatialHash hash(cellSize);
    std::vector<std::pair<int, int>> expected;
    for (int id = 0; id < 300; ++id) {
      const int most = id % 20 == 0 ? 60 : 6;
      const Rect box{multiple(-80, 80), multiple(-80, 80), multiple(0, most), multiple(0, most)};
      std::vector<int> near;
      for (int other = 0; other < id; ++other) {
        if (!overlaps(box.grown(1), boxes[other])) continue;
        expected.emplace_back(other, id);
        near.push_back(other);
      }
      boxes.push_back(box);
      hash.insert(id, box);
      ASSERT_TRUE(std::ranges::equal(hash.query(box, id), near)) << cellSize;
    }
    std::vector<std::pair<int, int>> found;
    for (const IdPair pair : hash.pairs()) found.emplace_back(pair.first, pair.second);
    std::ranges::sort(found);
    std::ranges::sort(expected);
    EXPECT_EQ(found, expected) << cellSize;
    EXPECT_GT(found.size(), 100U);
  }
}

TEST(SpatialHash, CopesWithEnormousAndInvalidBounds) {
  const WarningLog log;
  SpatialHash hash(10);
  hash.setCellSize(0);
  hash.insert(0, {NAN, 0, 1, 1});
  hash.insert(1, {-1e300, -1e300, 1e305, 1e305});
  hash.insert(2, {0, 0, INFINITY, INFINITY});
  hash.insert(3, {-5, -5, 1, 1});
  EXPECT_EQ(log.messages().size(), 2U);
  EXPECT_TRUE(std::ranges::equal(hash.pairs(), std::vector<IdPair>{{1, 2}, {1, 3}}));
  EXPECT_EQ(hash.query({-1e20, -1e20, INFINITY, INFINITY}).size(), 3U);
  hash.clear();
  EXPECT_TRUE(hash.pairs().empty() && hash.query(arena).empty());
}

TEST(World, ABulletStopsAtTheNearerWallAndReportsOneHit) {
  World world({.restitution = 0});
  world.add({.position = {80, 0}, .size = {4, 100}, .mass = immovable});
  const Handle<Body> wall = world.add({.position = {56, 0}, .size = {16, 100}, .mass = immovable});
  const Handle<Body> bullet = world.add({.position = {2, 0}, .velocity = {6000, 0}, .size = {4, 4}});
  std::vector<Collision> hits;
  Rate{}.run(0.1, [&](double dt) {
    world.update(dt);
    hits.insert(hits.end(), world.collisions().begin(), world.collisions().end());
  });
  EXPECT_NEAR(world.bodies.find(bullet)->bounds().right(), 48, 1e-6);
  ASSERT_EQ(hits.size(), 1U);
  EXPECT_TRUE(hits[0].a == wall && hits[0].b == bullet && hits[0].speed == 6000);
  EXPECT_TRUE(isNear(hits[0].point, {48, 0}));
}

TEST(World, FastBodiesMeetWithinAStep) {
  World world;
  const Handle<Body> a = world.add({.velocity = {100, 0}, .radius = 1});
  world.add({.position = {102, 0}, .velocity = {-100, 0}, .radius = 1});
  world.update(1);
  EXPECT_TRUE(isNear(world.bodies.find(a)->velocity, {-80, 0}));
  EXPECT_TRUE(isNear(world.bodies.find(a)->position, {10, 0}, 1e-6));
}

TEST(World, NothingTunnelsOutOfThinWalls) {
  for (const double speed : {300.0, 5000.0, 1e6}) {
    Random random(6);
    World world({.gravity = {0, 900}, .restitution = 1});
    for (const double side : {0, 200}) {
      world.add({.position = {side, 100}, .size = {1, 201}, .mass = immovable});
      world.add({.position = {100, side}, .size = {201, 1}, .mass = immovable});
    }
    for (int i = 0; i < 30; ++i) world.bodies.add(randomBody(random, {20, 20, 160, 160}, speed));
    Rate{}.run(4, [&](double dt) {
      world.update(dt);
      for (const Body& body : world.bodies) {
        ASSERT_TRUE(body.mass == immovable || !touchingEdges(body.bounds(), {0.499, 0.499, 199.002, 199.002})) << speed;
      }
    });
  }
}

TEST(World, ConservesMomentumAndNeverGainsEnergy) {
  for (const double restitution : {0.0, 0.8, 1.0}) {
    Random random(8);
    World world({.restitution = restitution});
    for (int i = 0; i < 200; ++i) world.bodies.add(randomBody(random, arena, 150));
    const auto total = [&](auto measure) {
      decltype(measure(Body{})) sum{};
      for (const Body& body : world.bodies) sum += measure(body);
      return sum;
    };
    const Vec2 momentum = total(momentumOf);
    const double startEnergy = total(energyOf);
    std::size_t collisions = 0;
    Rate{}.run(2, [&](double dt) {
      const double energy = total(energyOf);
      world.update(dt);
      collisions += world.collisions().size();
      ASSERT_LE(total(energyOf), energy * (1 + 1e-12));
    });
    EXPECT_TRUE(isNear(total(momentumOf), momentum, 1e-7));
    EXPECT_EQ(total(energyOf) > startEnergy * (1 - 1e-9), restitution == 1);
    EXPECT_GT(collisions, 200U);
  }
}

TEST(World, ACopyStepsExactlyAsItsOriginal) {
  Random random(10);
  World world({.gravity = {0, 500}});
  for (int i = 0; i < 150; ++i) world.bodies.add(randomBody(random, arena, 300));
  Rate{}.run(0.5, [&](double dt) { world.update(dt, arena); });
  World copy = world;
  for (World* each : {&world, &copy}) Rate{}.run(2, [&](double dt) { each->update(dt, arena); });
  world.bodies.forEach([&](const Body& body, Handle<Body> handle) {
    EXPECT_EQ(copy.bodies.find(handle)->position, body.position);
    EXPECT_EQ(copy.bodies.find(handle)->velocity, body.velocity);
  });
}

TEST(World, APileSettlesWithoutSinkingIntoItself) {
  Random random(12);
  World world({.gravity = {0, 980}, .restitution = 0.5});
  for (int i = 0; i < 120; ++i) world.add({.position = random.inside(arena), .radius = random.between(10, 16)});
  Rate{}.run(8, [&](double dt) { world.update(dt, arena); });
  double fastest = 0;
  double deepest = 0;
  for (const Body& body : world.bodies) {
    fastest = std::max(fastest, length(body.velocity));
    EXPECT_FALSE(touchingEdges(body.bounds(), arena.grown(1e-6)));
    for (const Body& other : world.bodies) {
      if (&other != &body) deepest = std::max(deepest, findContact(body, other).value_or(Contact{}).depth);
    }
  }
  EXPECT_LT(fastest, 10);
  EXPECT_LT(deepest, 1);
}

TEST(World, BallsThatAlmostTouchInAPileDoNotRattle) {
  for (const int seed : {8, 9, 10}) {
    Random random(seed);
    World world({.gravity = {0, 980}, .restitution = 0.5});
    for (int i = 0; i < 120; ++i) world.add({.position = random.inside(arena), .radius = random.between(10, 16)});
    Rate{}.run(10, [&](double dt) { world.update(dt, arena); });
    double speeds = 0;
    for (const Body& body : world.bodies) speeds += length(body.velocity);
    EXPECT_LT(speeds / 120, 980.0 / 60 / 10) << "a tenth of what gravity adds in a step";
  }
}

TEST(World, ABallReboundsToTheHeightThatItsRestitutionGivesAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const double restitution : {0.7, 1.0}) {
      World world({.gravity = {0, 980}, .restitution = restitution});
      const Body& ball = *world.bodies.find(world.add({.position = {200, 90}, .radius = 10}));
      int bounces = 0;
      rate.run(restitution == 1 ? 30 : 2.5, [&](double dt) {
        world.update(dt, arena);
        bounces += static_cast<int>(world.collisions().size());
        const double apex = 390 - ball.position.y + ball.velocity.y * ball.velocity.y / (2 * 980);
        ASSERT_NEAR(apex, 300 * std::pow(restitution, 2 * bounces), 0.01);
      });
      EXPECT_GE(bounces, 2);
    }
  });
}

TEST(World, ABoxSlidesOverTheSeamsOfATiledFloor) {
  World world({.gravity = {0, 980}});
  for (int i = 0; i < 60; ++i) world.add({.position = {16.1 * i, 15.3}, .size = {16.1, 16}, .mass = immovable});
  const Handle<Body> box = world.add({.velocity = {170, 0}, .size = {14, 14}});
  Rate{}.run(5, [&](double dt) { world.update(dt); });
  EXPECT_TRUE(isNear(world.bodies.find(box)->position, {850, 0.3}, 1e-5));
}

TEST(World, AppliesEachBodysEdgePolicy) {
  World world({.restitution = 1});
  const auto leaving = [&](double y, EdgePolicy edges) {
    return world.add({.position = {380, y}, .velocity = {50, 0}, .radius = 10, .edges = edges});
  };
  const Handle<Body> bounced = leaving(50, EdgePolicy::Bounce);
  const Handle<Body> clamped = leaving(100, EdgePolicy::Clamp);
  const Handle<Body> wrapped = leaving(150, EdgePolicy::Wrap);
  const Handle<Body> removed = leaving(200, EdgePolicy::Remove);
  world.update(1, arena);
  EXPECT_NEAR(world.bodies.find(bounced)->position.x, 350, 1e-6);
  EXPECT_NEAR(world.bodies.find(clamped)->position.x, 390, 1e-6);
  EXPECT_NEAR(world.bodies.find(wrapped)->position.x, 10, 1e-6);
  EXPECT_EQ(world.bodies.find(removed), nullptr);
  ASSERT_EQ(world.collisions().size(), 2U);
  EXPECT_FALSE(world.collisions()[0].b);
}

TEST(World, AnImmovablePaddleThatIsClampedStopsAtTheEdge) {
  World world;
  const Handle<Body> paddle = world.add(
      {.position = {50, 50}, .velocity = {600, 0}, .size = {20, 4}, .mass = immovable, .edges = EdgePolicy::Clamp});
  for (int step = 0; step < 30; ++step) world.update(1.0 / 60, {0, 0, 100, 100});
  EXPECT_EQ(world.bodies.find(paddle)->position, (Vec2{90, 50}));
  EXPECT_EQ(world.bodies.find(paddle)->velocity, Vec2{});
}

}  // namespace
}  // namespace gesso::test
