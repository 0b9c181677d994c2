#include <box2d/box2d.h>

#include "scenes.hpp"
#include "systems/measure.hpp"

#include <memory>

namespace gesso::bench {
namespace {

b2Vec2 narrowed(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

void addFixture(b2Body& body, const RigidScene::Solid& solid, Vec2 offset) {
  b2PolygonShape box;
  b2CircleShape disc;
  b2FixtureDef fixture;
  fixture.density = 1;
  fixture.friction = 0.6F;
  if (solid.radius > 0) {
    disc.m_radius = static_cast<float>(solid.radius);
    fixture.shape = &disc;
    fixture.filter.categoryBits = 2;
    fixture.filter.maskBits = 1;
  } else {
    box.SetAsBox(narrowed(solid.size / 2).x, narrowed(solid.size / 2).y, narrowed(offset), 0);
    fixture.shape = &box;
  }
  body.CreateFixture(&fixture);
}

}  // namespace

/// With the 8 and 3 iterations that its manual advises.
RigidRun runInBox2d(const RigidScene& scene) {
  const auto world = std::make_shared<b2World>(b2Vec2(0, 10));
  world->SetAllowSleeping(false);
  std::vector<b2Body*> bodies;
  for (const RigidScene::Solid& solid : scene.solids) {
    b2BodyDef body;
    body.type = solid.fixed ? b2_staticBody : b2_dynamicBody;
    body.position = narrowed(solid.position);
    addFixture(*bodies.emplace_back(world->CreateBody(&body)), solid, {});
  }
  b2BodyDef turning;
  turning.type = b2_kinematicBody;
  turning.angularVelocity = static_cast<float>(scene.drumSpin);
  b2Body& drum = *world->CreateBody(&turning);
  for (const RigidScene::Solid& side : scene.drum) addFixture(drum, side, side.position);
  for (const RigidScene::Hinge& hinge : scene.hinges) {
    b2RevoluteJointDef joint;
    joint.Initialize(bodies[hinge.a], bodies[hinge.b], narrowed(hinge.at));
    world->CreateJoint(&joint);
  }
  return {[world] { world->Step(static_cast<float>(dt), 8, 3); },
          [bodies](int index) {
            const b2Vec2 at = bodies[index]->GetPosition();
            return Placing{{at.x, at.y}, bodies[index]->GetAngle()};
          }};
}

}  // namespace gesso::bench
