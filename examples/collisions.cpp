// Balls and boxes in a World, which finds its pairs with a spatial hash. A second hash answers the pointer's queries.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Collisions {
  World world{{.restitution = 1, .iterations = 24}};
  Particles sparks;

  void start(Step& step) {
    world.add({.position = {400, 290}, .radius = 56, .mass = immovable});
    for (const double x : {170, 630}) world.add({.position = {x, 290}, .size = {26, 170}, .mass = immovable});
    addBodies(step, {0, 0, 800, 180}, 130);
    addBodies(step, {0, 400, 800, 200}, 130);
  }

  void addBodies(Step& step, const Rect& area, int count) {
    Random& random = step.random();
    for (int i = 0; i < count; ++i) {
      const double side = 8 + 30 * math::pow(random.unit(), 4);
      const bool round = random.chance(0.7);
      world.add({.position = random.inside(area),
                 .velocity = random.direction() * 110,
                 .radius = round ? side / 2 : 0,
                 .size = {side, side},
                 .mass = side});
    }
  }

  void update(Step& step) {
    const Input& input = step.input();
    if (input.pressed(Key::Space) && world.bodies.size() < 900) addBodies(step, {0, 0, 800, 120}, 50);
    if (input.pressed(Key::KeyG)) {
      const bool falling = world.gravity == Vec2{};
      world.gravity = {0, falling ? 700.0 : 0.0};
      world.restitution = falling ? 0.6 : 1;
    }
    if (input.pressed(Key::MouseLeft)) blast(step, {input.pointer(), 130});

    world.update(step);
    sparks.update(step.dt());
    for (const Collision& collision : world.collisions()) {
      if (collision.speed < 260) continue;
      sparks.burst(step.random(), collision.point, 5, {.speed = {40, 160}, .radius = 1.3, .lifetime = {0.1, 0.35}});
    }
  }

  void blast(Step& step, const Circle& reach) {
    SpatialHash hash(48);
    std::vector<Body*> bodies;
    for (Body& body : world.bodies) {
      hash.insert(static_cast<int>(bodies.size()), body.bounds());
      bodies.push_back(&body);
    }
    for (const int index : hash.query(reach.bounds())) {
      Body& body = *bodies[index];
      const Vec2 away = body.position - reach.center;
      if (body.mass != immovable && overlaps(body, reach)) body.velocity += away * (450 / (length(away) + 1));
    }
    sparks.burst(step.random(), reach.center, 120,
                 {.speed = 780, .evenlySpaced = true, .radius = 2, .lifetime = 0.45, .drag = 6});
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    for (const Body& body : world.bodies) {
      const double heat = clamp(length(body.velocity) / 260, 0, 1);
      const Color color = body.mass == immovable ? "#2b3160" : Color::hsl(205 + 190 * heat, 0.85, 0.62);
      drawBody(canvas, body, frame, color);
    }
    drawParticles(canvas, sparks, frame, {.additive = true});
    drawLabel(canvas, std::to_string(world.bodies.size()), {400, 294},
              {.size = 30, .align = TextAlign::Center, .bold = true});
    drawLabel(canvas, "bodies", {400, 314}, {.color = "#9aa3d0", .align = TextAlign::Center});
    drawHints(canvas, {{"Click", "blast"}, {"G", "gravity"}, {"Space", "add 50"}});
  }
};

int main(int argc, char** argv) {
  return run<Collisions>(argc, argv, {.title = "Collisions", .background = "#12142b"});
}
