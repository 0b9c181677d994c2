// A gas of elastic circles in a walled square, without gravity, friction or spin. Every engine gets the same start.

#include "measure.hpp"

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/physics/world.hpp>

#include <box2d/box2d.h>
#include <chipmunk/chipmunk.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <memory>

namespace gesso::bench {
namespace {

constexpr double radius = 4;

/// 2,000 pixels for 10,000 circles.
double sideFor(int count) { return 20 * std::sqrt(count); }

std::vector<BodyOptions> scatter(int count) {
  Random random;
  const Rect inside = Rect{0, 0, sideFor(count), sideFor(count)}.grown(-radius);
  std::vector<BodyOptions> circles(count);
  for (BodyOptions& circle : circles) {
    circle.position = random.inside(inside);
    circle.velocity = random.inside({-100, -100, 200, 200});
    circle.radius = radius;
  }
  return circles;
}

/// As its manual advises: in metres, with bodies of 0.1 to 10, and 8 and 3 iterations.
Stepper makeBox2d(int count) {
  const auto metres = [](double pixels) { return static_cast<float>(pixels / 16); };
  const auto world = std::make_shared<b2World>(b2Vec2(0, 0));
  b2FixtureDef fixture;
  fixture.density = 1;
  fixture.friction = 0;
  fixture.restitution = 1;
  fixture.restitutionThreshold = 0;

  const float side = metres(sideFor(count));
  const b2Vec2 corners[] = {{0, 0}, {0, side}, {side, side}, {side, 0}};
  b2ChainShape walls;
  walls.CreateLoop(corners, 4);
  fixture.shape = &walls;
  b2BodyDef body;
  world->CreateBody(&body)->CreateFixture(&fixture);

  b2CircleShape disc;
  disc.m_radius = metres(radius);
  fixture.shape = &disc;
  body.type = b2_dynamicBody;
  body.fixedRotation = true;
  for (const BodyOptions& circle : scatter(count)) {
    body.position = {metres(circle.position.x), metres(circle.position.y)};
    body.linearVelocity = {metres(circle.velocity.x), metres(circle.velocity.y)};
    world->CreateBody(&body)->CreateFixture(&fixture);
  }
  return [world] { world->Step(static_cast<float>(dt), 8, 3); };
}

class ChipmunkScene {
 public:
  /// Its manual advises the spatial hash for many objects of one size: cells of that size, ten for each object.
  ChipmunkScene(int count, bool spatialHash) {
    if (spatialHash) cpSpaceUseSpatialHash(space_, 2 * radius, 10 * count);
    constexpr double wall = 10;
    const double far = sideFor(count) + wall;
    const std::array<cpVect, 4> corners{{{-wall, -wall}, {far, -wall}, {far, far}, {-wall, far}}};
    for (std::size_t i = 0; i < 4; ++i) {
      add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), corners[i], corners[(i + 1) % 4], wall));
    }
    for (const BodyOptions& circle : scatter(count)) {
      cpBody* body = bodies_.emplace_back(cpSpaceAddBody(space_, cpBodyNew(1, INFINITY)));
      cpBodySetPosition(body, {circle.position.x, circle.position.y});
      cpBodySetVelocity(body, {circle.velocity.x, circle.velocity.y});
      add(cpCircleShapeNew(body, radius, cpvzero));
    }
  }
  ChipmunkScene(const ChipmunkScene&) = delete;
  ChipmunkScene& operator=(const ChipmunkScene&) = delete;
  ~ChipmunkScene() {
    cpSpaceFree(space_);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  void step() { cpSpaceStep(space_, dt); }

 private:
  void add(cpShape* shape) { cpShapeSetElasticity(shapes_.emplace_back(cpSpaceAddShape(space_, shape)), 1); }

  cpSpace* space_ = cpSpaceNew();
  std::vector<cpShape*> shapes_;
  std::vector<cpBody*> bodies_;
};

Stepper makeChipmunk(int count, bool spatialHash) {
  return [scene = std::make_shared<ChipmunkScene>(count, spatialHash)] { scene->step(); };
}

}  // namespace

Stepper makeCircles(int count) {
  World start({.restitution = 1});
  for (const BodyOptions& circle : scatter(count)) start.add(circle);
  return [world = std::move(start), side = sideFor(count)]() mutable { world.update(dt, {0, 0, side, side}); };
}

bool compareCircles() {
  constexpr int count = 10'000;
  constexpr int steps = 60;
  std::puts("10,000 colliding circles of radius 4 in a 2,000 pixel square");
  const std::vector contestants{warmUp([] { return makeCircles(count); }, steps),
                                warmUp([] { return makeBox2d(count); }, steps),
                                warmUp([] { return makeChipmunk(count, true); }, steps),
                                warmUp([] { return makeChipmunk(count, false); }, steps)};
  const std::vector<double> seconds = race(contestants, 8, 15);
  const char* names[] = {"gesso", "Box2D", "Chipmunk, spatial hash", "Chipmunk, box tree"};
  for (std::size_t i = 0; i < contestants.size(); ++i) printRow(names[i], seconds[i], contestants[i].bytes, count);
  bool met = atLeast("times as fast as Box2D", seconds[1] / seconds[0], 5);
  met &= atLeast("times as fast as the faster Chipmunk", std::min(seconds[2], seconds[3]) / seconds[0], 5);
  return met;
}

}  // namespace gesso::bench
