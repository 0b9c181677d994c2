// Rigid bodies, against what mechanics says of them.

#include "sim/physics/rigid_support.hpp"

namespace gesso::test {
namespace {

TEST(Rigid, ABoxSlidesOnceTheSlopeIsSteeperThanItsGrip) {
  for (const double grip : {0.2, 0.6}) {
    for (const double steeper : {-0.01, 0.01, 0.15}) {
      const double slope = std::atan(grip) + steeper;
      Yard yard;
      yard.add({.size = {5000, 20}, .mass = immovable, .rotation = slope, .grip = grip});
      const auto box = yard.add(
          {.position = rotated({0, -15}, slope), .size = {30, 10}, .rotation = slope, .grip = grip, .turns = true});
      yard.run(2);
      const double expected = std::max(0.0, 2 * 980 * (std::sin(slope) - grip * std::cos(slope)));
      EXPECT_NEAR(length(yard[box].velocity), expected, 0.5) << grip << ' ' << steeper;
    }
  }
}

TEST(Rigid, ADiscRollsDownASlopeAtTwoThirdsOfTheAccelerationAtAnyRate) {
  atAnyRate([](Rate rate) {
    Yard yard;
    yard.walls.add({LineSegment{{-80, -60}, {4000, 3000}}});
    const auto disc = yard.add({.position = {6, -8}, .radius = 10, .turns = true});
    yard.run(1.5, [] {}, rate);
    EXPECT_NEAR(length(yard[disc].velocity), 2.0 / 3 * 980 * 0.6 * 1.5, 2);
    EXPECT_NEAR(yard[disc].spin * 10, length(yard[disc].velocity), 1);
  });
}

TEST(Rigid, CollisionsKeepMomentumAndAngularMomentumAndGainNoEnergy) {
  Random random(3);
  World world({.restitution = 0.5});
  const Shape shapes[] = {Circle{{}, 9}, Rect{-12, -5, 24, 10}, Shape::capsule({-8, 0}, {8, 0}, 5),
                          Shape::polygon({{0, 0}, {20, 0}, {20, 6}, {6, 6}, {6, 18}, {0, 18}})};
  for (int i = 0; i < 36; ++i) {
    const Vec2 at{50.0 * (i % 6) - 125, 50.0 * (i / 6 % 6) - 125};
    world.add({.position = at,
               .velocity = random.direction() * 40 + perpendicular(at) / 4 - at,
               .shape = shapes[i % 4],
               .spin = i % 5 - 2.0,
               .density = 0.01,
               .turns = true});
  }
  struct Totals {
    Vec2 momentum;
    double angular = 0;
    double energy = 0;
  };
  const auto totals = [&] {
    Totals sum;
    for (const Body& body : world.bodies) {
      sum.momentum += body.velocity * body.mass;
      sum.angular += body.inertia() * body.spin + cross(body.centerOfMass(), body.velocity) * body.mass;
      sum.energy += (body.mass * dot(body.velocity, body.velocity) + body.inertia() * body.spin * body.spin) / 2;
    }
    return sum;
  };
  const Totals start = totals();
  std::size_t hits = 0;
  Rate{}.run(3, [&](double dt) {
    world.update(dt);
    hits += world.collisions().size();
    ASSERT_LE(totals().energy, start.energy * (1 + 1e-6));
  });
  EXPECT_GT(hits, 40U);
  EXPECT_TRUE(isNear(totals().momentum, start.momentum, 0.01));
  EXPECT_NEAR(totals().angular / start.angular, 1, 0.01);
}

TEST(Rigid, AnImpulseOffCentreSpinsAndForcesActForOneStep) {
  for (const bool inWorld : {false, true}) {
    World world;
    Body& plank = *world.bodies.find(world.add({.size = {60, 20}, .density = 0.01, .turns = true}));
    const auto update = [&] { inWorld ? world.update(0.5) : plank.update(0.5); };
    EXPECT_NEAR(plank.inertia(), 12 * (60 * 60 + 20 * 20) / 12.0, 1e-9);
    plank.applyImpulse({0, 120}, Vec2{30, 0});
    EXPECT_TRUE(isNear(plank.velocity, {0, 10}));
    EXPECT_NEAR(plank.spin, 30 * 120 / 4000.0, 1e-12);
    plank.applyForce({48, 0});
    plank.applyTorque(-8000);
    update();
    update();
    EXPECT_TRUE(isNear(plank.velocity, {2, 10}) && isNear(plank.position, {1.5, 10}));
    EXPECT_NEAR(plank.rotation, 0.9 - 0.75, 1e-9);
  }
}

TEST(Rigid, AShapeFarFromItsOriginMovesAndIsDrawnAsOneAroundIt) {
  for (const EdgePolicy edges : {EdgePolicy::Bounce, EdgePolicy::Wrap}) {
    for (const bool inWorld : {false, true}) {
      World worlds[2];
      const Rect area{0, 0, 800, 600};
      for (const int far : {0, 1}) {
        const Vec2 offset = Vec2{700, 300} * far;
        worlds[far].add({.position = Vec2{700, 300} - offset,
                         .velocity = {200, 0},
                         .edges = edges,
                         .shape = {Rect::fromCenter(offset, {40, 10})},
                         .spin = 9,
                         .turns = true});
        Rate{}.run(1, [&](double dt) {
          inWorld ? worlds[far].update(dt, area) : void(worlds[far].bodies.begin()->update(dt, area));
        });
      }
      const Body& far = *worlds[1].bodies.begin();
      const Frame frame{.alpha = 0.4};
      EXPECT_TRUE(
          isNear(far.at(frame) + rotated({700, 300}, far.rotationAt(frame)), worlds[0].bodies.begin()->at(frame), 0.01))
          << inWorld;
    }
  }
}

TEST(Rigid, AColumnOfThirtyComesToRestAndSleeps) {
  for (const bool turns : {true, false}) {
    for (const double restitution : {0.0, 0.8}) {
      Yard yard;
      yard.restitution = restitution;
      yard.addFloor();
      Handle<Body> top;
      for (int i = 0; i < 30; ++i)
        top = yard.add({.position = {(i + 2) % 3 - 1.0, -10.0 - 20 * i}, .size = {20, 20}, .turns = turns});
      yard.run(15);
      EXPECT_TRUE(isNear(yard[top].position, {0, -590}, 6)) << turns << restitution;
      EXPECT_TRUE(yard[top].asleep()) << turns << restitution << ' ' << yard[top].velocity.x << ' '
                                      << yard[top].velocity.y;
    }
  }
}

TEST(Rigid, AMassOfTwoHundredRestsOnAMassOfOneAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const BodyOptions& kind : {BodyOptions{.size = {20, 20}}, {.radius = 10}, {.size = {20, 20}, .turns = true}}) {
      Yard yard;
      yard.restitution = 0.8;
      yard.addFloor();
      Body& light = yard[yard.add(kind)];
      Body& heavy = yard[yard.add(kind)];
      light.teleport({0, -10});
      heavy.teleport({kind.turns ? 2.0 : 0, -30});
      heavy.mass = 200;
      yard.run(6, [] {}, rate);
      EXPECT_TRUE(isNear(light.position, {0, -10}, 0.5) && std::abs(heavy.position.y + 30) < 1)
          << kind.radius << kind.turns << ' ' << heavy.position.x << ' ' << heavy.position.y;
      EXPECT_LT(length(heavy.velocity), 1);
    }
  });
}

TEST(Rigid, ABallBouncesOnTilesToTheHeightThatItsRestitutionGives) {
  for (const double restitution : {0.7, 1.0}) {
    for (const bool turns : {false, true}) {
      Yard yard;
      yard.restitution = restitution;
      yard.grid = CollisionGrid::fromText({"########"});
      const auto ball = yard.add({.position = {48, -310}, .radius = 10, .turns = turns});
      int bounces = 0;
      yard.run(restitution == 1 ? 20 : 2.5, [&] {
        bounces += static_cast<int>(yard.collisions().size());
        const double apex = -10 - yard[ball].position.y + std::pow(yard[ball].velocity.y, 2) / (2 * 980);
        ASSERT_NEAR(apex, 300 * std::pow(restitution, 2 * bounces), 0.5);
      });
      EXPECT_GE(bounces, 2);
    }
  }
}

TEST(Rigid, NothingSnagsOnTheSeamsOfTilesChainsWallsOrBoxes) {
  const std::string row(100, '#');
  for (int ground = 0; ground < 4; ++ground) {
    for (const Shape& shape : {Shape(Rect{-7, -7, 14, 14}), Shape(Circle{{}, 7}), Shape::capsule({-5, 0}, {5, 0}, 7)}) {
      for (const double speed : {40.0, 170.0, 700.0}) {
        Yard yard;
        std::vector<Vec2> points;
        for (int i = 0; i <= 100; ++i) points.push_back({16.0 * i, 0});
        if (ground == 0) yard.grid = CollisionGrid::fromText({row, row});
        if (ground == 1) yard.add({.mass = immovable, .shape = Shape::chain(points)});
        for (int i = 0; ground == 2 && i < 100; ++i) yard.walls.add({LineSegment{points[i], points[i + 1]}});
        for (int i = 0; ground == 3 && i < 100; ++i)
          yard.add({.position = points[i] + Vec2{8, 8}, .size = {16, 16}, .mass = immovable});
        const auto slider =
            yard.add({.position = {20, -6.9}, .velocity = {speed, 0}, .shape = shape, .grip = 0, .turns = true});
        yard.run(2);
        EXPECT_TRUE(isNear(yard[slider].position, {20 + 2 * speed, -7}, 0.5))
            << ground << ' ' << speed << ' ' << shape.radius << shape.halfSize.x;
      }
    }
  }
}

TEST(Rigid, ABodyInsideTheGroundComesOutOnTop) {
  Yard yard;
  yard.grid = CollisionGrid::fromText({"######", "######"});
  const auto crate = yard.addCrate({41, 6});
  yard.run(2);
  EXPECT_NEAR(yard[crate].position.y, -10, 0.1);
}

TEST(Rigid, NoShapeLeavesACageOfThinWallsAtAnySpeed) {
  for (const double speed : {400.0, 8000.0, 1e6}) {
    for (const int cage : {0, 1, 2}) {
      Random random(cage);
      Yard yard;
      yard.restitution = 0.9;
      const std::vector<Vec2> corners{{16, 16}, {160, 16}, {160, 160}, {16, 160}, {16, 16}};
      if (cage == 0) yard.add({.mass = immovable, .shape = Shape::chain(corners)});
      for (int i = 0; cage == 1 && i < 4; ++i) yard.walls.add({LineSegment{corners[i], corners[i + 1]}});
      std::vector<std::string_view> rows(11, "#.........#");
      rows.front() = rows.back() = "###########";
      if (cage == 2) yard.grid = CollisionGrid::fromText(rows);
      for (int i = 0; i < 16; ++i) {
        yard.add({.position = {40.0 + i % 4 * 30, 40.0 + i / 4 % 4 * 30},
                  .velocity = random.direction() * speed,
                  .radius = i % 3 == 0 ? 4.0 : 0,
                  .size = {4.0 + i, 4},
                  .mass = i % 5 == 0 ? 50.0 : 1,
                  .spin = i % 2 * 30.0,
                  .turns = i % 2 == 1});
      }
      yard.run(3, [&] {
        for (const Body& body : yard.bodies)
          ASSERT_TRUE(body.mass == immovable || (Rect{16, 16, 144, 144}.contains(body.position)))
              << speed << ' ' << cage << ' ' << body.size.x;
      });
    }
  }
}

TEST(Rigid, ABulletHitsAThinFreePlankFromEveryOffsetAndMissesWhatIsBesideItsWay) {
  for (int offset = 0; offset < 100; offset += 7) {
    World world({.restitution = 0});
    const auto plank = world.add({.position = {300, 0}, .size = {2, 100}, .mass = 3, .turns = true});
    const auto beside = world.add({.position = {150, 15}, .size = {20, 20}, .rotation = 0.1, .turns = true});
    const auto bullet = world.add({.position = {1.0 * offset, 0}, .velocity = {6000, 0}, .radius = 2, .turns = true});
    std::vector<Collision> hits;
    Rate{}.run(0.1, [&](double dt) {
      world.update(dt);
      hits.insert(hits.end(), world.collisions().begin(), world.collisions().end());
    });
    EXPECT_TRUE(isNear(world.bodies.find(plank)->velocity, {1500, 0}, 30)) << offset;
    EXPECT_EQ(world.bodies.find(beside)->velocity, Vec2{});
    ASSERT_EQ(hits.size(), 1U) << offset;
    EXPECT_TRUE(hits[0].involves(bullet) && hits[0].involves(plank));
    EXPECT_NEAR(hits[0].impulse, 4500, 90);
  }
}

TEST(Rigid, BoxesMeetWallsBumpersFlippersAndTheEdges) {
  Yard yard;
  yard.walls.add({.shape = CircleArc{{100, 100}, 80, 0, pi}, .tag = 1});
  yard.walls.add({.shape = Circle{{300, 150}, 20}, .kick = 700, .tag = 2});
  yard.flippers.add(FlipperOptions{.pivot = {450, 150}, .restAngle = 0, .tag = 3});
  const auto inBowl = yard.add({.position = {100, 50}, .size = {20, 20}});
  const auto kicked = yard.addCrate({300, 100});
  const auto flipped = yard.addCrate({495, 128});
  const auto onEdge = yard.add({.position = {700, 100}, .size = {20, 20}, .rotation = 0.3, .turns = true});
  std::vector<int> tags;
  Rate{}.run(3, [&](double dt) {
    yard.update(dt, {0, -2000, 800, 2300});
    for (const WallHit& hit : yard.wallHits()) {
      tags.push_back(hit.tag);
      if (hit.tag == 2 && hit.body == kicked && tags.size() == 1) {
        EXPECT_NEAR(yard[kicked].velocity.y, -700, 1);
      }
    }
  });
  EXPECT_NEAR(std::hypot(std::abs(yard[inBowl].position.x - 100) + 10, yard[inBowl].position.y - 90), 80, 0.1);
  EXPECT_NEAR(yard[onEdge].position.y, 290, 0.05);
  EXPECT_TRUE(std::ranges::count(tags, 1) == 1 && std::ranges::count(tags, 2) > 0) << testing::PrintToString(tags);
  yard.flippers.begin()->raised = true;
  yard.run(0.1);
  EXPECT_LT(yard[flipped].velocity.y, -500);
}

TEST(Rigid, AMovingPlatformCarriesACrateAndAOneWayLedgeLetsItUp) {
  Yard yard;
  yard.add({.position = {0, 5}, .velocity = {50, -20}, .size = {100, 10}, .mass = immovable});
  const auto rider = yard.addCrate({0, -10});
  yard.add({.position = {500, 5}, .size = {100, 10}, .mass = immovable, .oneWay = true});
  const auto jumper = yard.add({.position = {500, 60}, .velocity = {0, -450}, .size = {20, 20}, .turns = true});
  yard.run(3);
  EXPECT_TRUE(isNear(yard[rider].velocity, {50, -20}, 0.01));
  EXPECT_TRUE(isNear(yard[jumper].position, {500, -10}, 0.1));
}

TEST(Rigid, AJumpThroughAOneWayLedgeEndsOnTopOfItOrBackBelow) {
  for (const Vec2 size : {Vec2{20, 20}, Vec2{10, 60}}) {
    for (double shortfall = -4; shortfall < 50; shortfall += 0.7) {
      Yard yard;
      yard.addFloor();
      yard.add({.position = {0, -95}, .size = {100, 10}, .mass = immovable, .oneWay = true});
      const double speed = std::sqrt(2 * 980 * (100 - shortfall));
      const auto body = yard.add({.position = {0, -size.y / 2}, .velocity = {0, -speed}, .size = size, .turns = true});
      yard.run(2);
      const double feet = yard[body].bounds().bottom();
      EXPECT_NEAR(feet, shortfall < 0 || (shortfall < 2 && feet < -50) ? -100 : 0, 0.1) << shortfall;
      EXPECT_LT(length(yard[body].velocity), 1) << shortfall;
    }
  }
}

TEST(Rigid, ABodyThatIsKnockedOntoAOneWayLedgeStaysOnIt) {
  Yard yard;
  yard.add({.position = {0, 1}, .size = {100, 2}, .mass = immovable, .oneWay = true});
  const auto post = yard.add({.position = {0, -50}, .size = {10, 60}, .grip = 0.6});
  yard.add({.position = {0, -95}, .velocity = {0, 9000}, .size = {10, 10}, .grip = 0.6});
  yard.run(2);
  EXPECT_NEAR(yard[post].position.y, -30, 0.1);
}

TEST(Rigid, LayersAndMasksChooseWhatMeets) {
  for (const bool turns : {false, true}) {
    Yard yard;
    yard[yard.addFloor()].layers = 2;
    yard.walls.add({.shape = LineSegment{{-100, 200}, {100, 200}}, .layers = 4});
    const auto lands = [&](std::uint32_t mask) {
      return yard.add({.position = {0, -30}, .radius = 10, .turns = turns, .layers = 8, .mask = mask});
    };
    const Handle<Body> bodies[] = {lands(2), lands(4), lands(1)};
    yard.run(2);
    EXPECT_NEAR(yard[bodies[0]].position.y, -10, 0.1);
    EXPECT_NEAR(yard[bodies[1]].position.y, 190, 0.1);
    EXPECT_NEAR(yard[bodies[2]].position.y, -30 + 980 * 2, 1e-6);
  }
}

TEST(Rigid, ASleeperWakesToAnyChangeInItOrAroundIt) {
  using Change = void (*)(Yard&, Body&);
  const Change changes[] = {
      [](Yard& yard, Body&) { yard.grid.set({0, 0}, 0); },
      [](Yard& yard, Body&) { yard.gravity = -980; },
      [](Yard& yard, Body&) { yard.bodies.begin()->alive = false; },
      [](Yard& yard, Body&) { yard.bodies.begin()->size.y = 10; },
      [](Yard& yard, Body&) { yard.add({.position = {-80, -30}, .velocity = {900, 0}, .radius = 5}); },
      [](Yard& yard, Body&) { yard.walls.add({LineSegment{{0, -32}, {0, -200}}, 30}); },
      [](Yard&, Body& top) { top.velocity.x = 200; },
      [](Yard&, Body& top) { top.position.y -= 0.4, top.rotation = 0.5; },
      [](Yard&, Body& top) { top.applyForce({0, -20'000}); },
      [](Yard&, Body& top) { top.mask = 0; }};
  Yard rested;
  rested.grid = CollisionGrid::fromText({"#"}, {40, 40});
  rested.addCrate({20, -10});
  const auto top = rested.addCrate({20, -30});
  rested.run(2);
  const std::uint64_t hash = hashState<World>(rested);
  rested.run(1);
  ASSERT_TRUE(rested[top].asleep());
  EXPECT_EQ(hashState<World>(rested), hash);
  for (const Change& change : changes) {
    Yard yard = rested;
    change(yard, yard[top]);
    const Vec2 before = yard[top].position;
    yard.run(0.3);
    EXPECT_GT(distance(yard[top].position, before), 0.3) << &change - changes;
  }
}

TEST(Rigid, AThousandBodiesAtOnePointSpreadAndLeaveTheRestAlone) {
  for (const BodyOptions& kind : {BodyOptions{.radius = 4}, {.size = {8, 8}}, {.size = {8, 8}, .turns = true}}) {
    World world;
    const auto far = world.add({.position = {5000, 0}, .radius = 4, .turns = true});
    for (int i = 0; i < 1000; ++i) world.add(kind);
    Rate{}.run(1.5, [&](double dt) { world.update(dt); });
    EXPECT_EQ(world.bodies.find(far)->position, (Vec2{5000, 0}));
    world.bodies.remove(far);
    Vec2 spread;
    for (const Body& body : world.bodies) spread += Vec2{std::abs(body.position.x), std::abs(body.position.y)} / 1000;
    EXPECT_GT(std::min(spread.x, spread.y), 25) << kind.radius << kind.turns;
    EXPECT_LT(std::max(spread.x, spread.y), 200) << kind.radius << kind.turns;
  }
}

TEST(Rigid, ABadNumberIsReportedAndSpreadsToNothing) {
  for (const auto field : {&Body::rotation, &Body::spin, &Body::mass, &Body::density, &Body::radius}) {
    for (const double bad : {std::nan(""), 1e300}) {
      const WarningLog log;
      Yard yard;
      yard.addFloor();
      const auto below = yard.addCrate({0, -10});
      const auto above = yard.addCrate({0, -30});
      yard.join({.a = above, .b = below});
      yard.run(0.1);
      yard[above].*field = bad;
      yard.run(0.5);
      EXPECT_TRUE(isNear(yard[below].position, {0, -10}, 0.1));
      EXPECT_FALSE(log.messages().empty()) << bad;
    }
  }
}

TEST(Rigid, ACopyAndASnapshotAndASaveStepExactlyAsTheirOriginal) {
  Random random(5);
  Yard yard;
  yard.restitution = 0.3;
  yard.grid = CollisionGrid::fromText({"#          #", "#          #", "#\\   --   /#", "############"}, {24, 60});
  Handle<Body> last;
  for (int i = 0; i < 60; ++i) {
    const Shape shape = i % 3 == 0 ? Shape::polygon({{0, 0}, {14, 0}, {5, 5}, {0, 14}}) : Shape::capsule({}, {6, 0}, 4);
    const auto body = yard.add({.position = {50.0 + i % 10 * 20, 90.0 - i / 10 % 6 * 20},
                                .velocity = random.direction() * 90,
                                .shape = shape,
                                .turns = i % 7 > 0});
    if (i % 10 > 5) yard.join({.kind = static_cast<JointKind>(i % 4), .a = body, .b = last});
    last = body;
  }
  yard.characters.add(CharacterOptions{.position = {40, -60}});
  yard.run(1);
  World others[] = {yard, *restoreState<World>(*snapshotState<World>(yard), "a"),
                    *deserializeState<World>(serializeState<World>(yard), "a")};
  yard.run(3);
  for (World& other : others) {
    Rate{}.run(3, [&](double dt) { other.update(dt); });
    EXPECT_EQ(hashState(other), hashState<World>(yard));
  }
}

}  // namespace
}  // namespace gesso::test
