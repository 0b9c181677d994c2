// Box2D does the spinning bodies and the joints; gesso does the loop, the input and the drawing.

#include <gesso/gesso.hpp>

#include <box2d/box2d.h>

#include <memory>

using namespace gesso;

constexpr double pixelsPerMetre = 32;
constexpr double stepRate = 60;

b2Vec2 toMetres(Vec2 v) { return {static_cast<float>(v.x / pixelsPerMetre), static_cast<float>(v.y / pixelsPerMetre)}; }
Vec2 toPixels(b2Vec2 v) { return Vec2{v.x, v.y} * pixelsPerMetre; }

b2PolygonShape box(Vec2 size) {
  b2PolygonShape shape;
  shape.SetAsBox(toMetres(size / 2).x, toMetres(size / 2).y);
  return shape;
}

struct RigidBodies {
  // A b2World must not be copied, so this game replays but does not rewind.
  std::unique_ptr<b2World> world;
  b2Body* ground = nullptr;
  b2MouseJoint* grip = nullptr;

  b2Body* add(Vec2 at, const b2Shape& shape, float density, int hue) {
    b2BodyDef body;
    body.type = density > 0 ? b2_dynamicBody : b2_staticBody;
    body.position = toMetres(at);
    body.userData.pointer = hue;
    b2Body* made = world->CreateBody(&body);
    made->CreateFixture(&shape, density)->SetFriction(0.6F);
    return made;
  }

  void start(Step& /*step*/) {
    world = std::make_unique<b2World>(b2Vec2(0, 20));
    grip = nullptr;
    ground = add({400, 570}, box({4000, 60}), 0, 230);
    for (int row = 0; row < 10; ++row) {
      for (int i = 0; i < 10 - row; ++i)
        add({380.0 + 34 * i + 17 * row, 524.0 - 31 * row}, box({30, 30}), 1, 190 + 17 * row);
    }
    b2CircleShape disc;
    disc.m_radius = 1.2F;
    b2Body* ball = add({0, 50}, disc, 12, 40);
    b2DistanceJointDef rope;
    rope.Initialize(ground, ball, toMetres({390, 50}), ball->GetPosition());
    rope.minLength = 0;
    world->CreateJoint(&rope);
  }

  void grab(b2Vec2 at) {
    for (b2Body* body = world->GetBodyList(); body && !grip; body = body->GetNext()) {
      if (body == ground || !body->GetFixtureList()->TestPoint(at)) continue;
      b2MouseJointDef joint;
      joint.bodyA = ground;
      joint.bodyB = body;
      joint.collideConnected = true;
      joint.target = at;
      joint.maxForce = 1000 * body->GetMass();
      b2LinearStiffness(joint.stiffness, joint.damping, 5, 0.7F, ground, body);
      grip = static_cast<b2MouseJoint*>(world->CreateJoint(&joint));
    }
  }

  void update(Step& step) {
    const Input& input = step.input();
    if (input.pressed(Key::KeyR)) start(step);
    if (input.pressed(Key::MouseLeft)) grab(toMetres(input.pointer()));
    if (grip && !input.down(Key::MouseLeft)) world->DestroyJoint(std::exchange(grip, nullptr));
    if (grip) grip->SetTarget(toMetres(input.pointer()));
    world->Step(static_cast<float>(step.dt()), 8, 3);
  }

  static void drawBody(Canvas& canvas, const b2Body& body, double ago) {
    const Vec2 at = toPixels(body.GetPosition()) - toPixels(body.GetLinearVelocity()) * ago;
    const bool moves = body.GetType() == b2_dynamicBody;
    const b2Shape* shape = body.GetFixtureList()->GetShape();
    canvas.save();
    canvas.translate(at.x, at.y);
    canvas.rotate(body.GetAngle() - body.GetAngularVelocity() * ago);
    canvas.beginPath();
    if (shape->GetType() == b2Shape::e_circle) {
      canvas.arc(0, 0, shape->m_radius * pixelsPerMetre, 0, tau);
    } else {
      const auto* polygon = static_cast<const b2PolygonShape*>(shape);
      for (const b2Vec2 corner : std::span(polygon->m_vertices, polygon->m_count)) {
        canvas.lineTo(toPixels(corner).x, toPixels(corner).y);
      }
    }
    // Box2D 2.4 has no const way to read a body's user data.
    const auto hue = static_cast<double>(const_cast<b2Body&>(body).GetUserData().pointer);
    canvas.setFillStyle(Color::hsl(hue, moves ? 0.85 : 0.35, moves ? 0.62 : 0.26));
    canvas.closePath();
    canvas.fill();
    canvas.setStrokeStyle("#12142b");
    canvas.stroke();
    canvas.restore();
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    // Box2D keeps no previous positions, but its last step moved everything by its present velocity.
    const double ago = (1 - frame.alpha) / stepRate;
    for (const b2Joint* joint = world->GetJointList(); joint; joint = joint->GetNext()) {
      strokeLine(canvas, toPixels(joint->GetAnchorA()), toPixels(joint->GetAnchorB()), Color("#9aa3d0"), 3);
      fillCircle(canvas, toPixels(joint->GetAnchorA()), 6, Color("#ecf0f1"));
    }
    for (const b2Body* body = world->GetBodyList(); body; body = body->GetNext()) drawBody(canvas, *body, ago);
    drawHints(canvas, {{"Drag", "throw anything"}, {"R", "rebuild"}});
  }
};

int main(int argc, char** argv) {
  return run<RigidBodies>(argc, argv, {.title = "Rigid bodies", .background = "#12142b", .stepRate = stepRate});
}
