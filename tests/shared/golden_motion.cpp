// Easing and motion against the figures in $GESSO_SHARED/golden, at the tolerances stated there.

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/anim/spring.hpp>
#include <gesso/sim/camera/camera.hpp>
#include <gesso/sim/particles/particles.hpp>
#include <gesso/sim/physics/body.hpp>
#include <gesso/sim/physics/spring_network.hpp>

#include "support/step_rates.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace gesso::test {
namespace {

using Json = nlohmann::json;

Json readGolden(const std::string& name) {
  const char* folder = std::getenv("GESSO_SHARED");
  std::ifstream file(std::string(folder ? folder : "../shared") + "/golden/" + name);
  if (!file) throw std::runtime_error("cannot read golden/" + name + "; set GESSO_SHARED");
  return Json::parse(file);
}

template <typename Check>
void forEachCase(const std::string& list, Check&& check) {
  const Json golden = readGolden("motion.json");
  ASSERT_FALSE(golden.at(list).empty());
  for (const Json& each : golden.at(list)) {
    SCOPED_TRACE(each.dump().substr(0, 200));
    check(each, golden.at(list + "_info"));
  }
}

/// Calls `step(dt)` up to each of `times` in turn, and then `check(index)`.
template <typename Step, typename Check>
void runThrough(Rate rate, const Json& times, Step&& step, Check&& check) {
  for (std::size_t i = 0; i < times.size(); ++i) {
    rate.run(times[i].get<double>() - (i == 0 ? 0 : times[i - 1].get<double>()), step);
    check(i);
  }
}

Vec2 vectorOf(const Json& pair) { return {pair.at(0), pair.at(1)}; }

void expectCurve(const std::optional<Easing>& curve, const Json& times, const Json& values, double tolerance) {
  ASSERT_TRUE(curve);
  ASSERT_EQ(times.size(), values.size());
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_NEAR((*curve)(times[i]), values[i], tolerance) << times[i];
}

TEST(Golden, NamedCurves) {
  const Json golden = readGolden("easing.json");
  const Json& method = golden.at("penner");
  EXPECT_EQ(golden.at("curves").size(), easeNames().size());
  for (const auto& [name, curve] : golden.at("curves").items()) {
    SCOPED_TRACE(name);
    expectCurve(Easing::parse(name), method.at("t"), curve.at("values"), method.at("tolerance").at("double"));
  }
}

TEST(Golden, CssTimingFunctions) {
  const Json golden = readGolden("easing.json");
  for (const auto& [text, values] : golden.at("css_valid").items()) {
    SCOPED_TRACE(text);
    expectCurve(Easing::parse(text), golden.at("css").at("t"), values, golden.at("css").at("tolerance"));
  }
  for (const Json& text : golden.at("css_invalid")) EXPECT_FALSE(Easing::parse(text.get<std::string>())) << text;
}

TEST(Golden, CircleCollisions) {
  forEachCase("circle_collisions", [](const Json& each, const Json& info) {
    const auto bodyOf = [](const Json& circle) {
      return Body({.position = vectorOf(circle.at("p")),
                   .velocity = vectorOf(circle.at("v")),
                   .radius = circle.at("r"),
                   .mass = circle.at("m").is_null() ? immovable : circle.at("m").get<double>()});
    };
    Body a = bodyOf(each.at("a"));
    Body b = bodyOf(each.at("b"));
    const double tolerance = info.at("tolerance");
    EXPECT_NEAR(collide(a, b, each.at("restitution")).value_or(Contact{}).depth, each.at("depth"), tolerance);
    EXPECT_TRUE(isNear(a.velocity, vectorOf(each.at("va")), tolerance));
    EXPECT_TRUE(isNear(b.velocity, vectorOf(each.at("vb")), tolerance));
    EXPECT_TRUE(isNear(a.position, vectorOf(each.at("pa")), tolerance));
    EXPECT_TRUE(isNear(b.position, vectorOf(each.at("pb")), tolerance));
  });
}

TEST(Golden, ProjectilesAsBodiesAndAsParticles) {
  forEachCase("projectiles", [](const Json& each, const Json& info) {
    atAnyRate([&](Rate rate) {
      const Vec2 launch = vectorOf(each.at("v0"));
      const double gravity = each.at("gravity");
      const double drag = each.at("drag");
      Body body({.velocity = launch, .gravity = {0, gravity}, .drag = drag});
      Particles particles;
      Random random;
      particles.burst(random, {}, 1,
                      {.velocityX = launch.x, .velocityY = launch.y, .lifetime = 60, .gravity = gravity, .drag = drag});
      const auto step = [&](double dt) { body.update(dt), particles.update(dt); };
      runThrough(rate, info.at("t"), step, [&](std::size_t i) {
        for (const Vec2 place : {body.position, particles[0].position}) {
          EXPECT_TRUE(isNear(place, vectorOf(each.at("p").at(i)), 0.05));
        }
        for (const Vec2 velocity : {body.velocity, particles[0].velocity}) {
          EXPECT_TRUE(isNear(velocity, vectorOf(each.at("v").at(i)), 0.05));
        }
      });
    });
  });
}

void expectBounces(const Json& each, Rate rate) {
  Body ball({.position = {50, -10 - each.at("height").get<double>()},
             .radius = 10,
             .gravity = {0, each.at("gravity")},
             .drag = each.at("drag"),
             .restitution = each.at("restitution")});
  std::vector<double> impacts;
  std::vector<double> apexes;
  std::optional<double> restTime;
  double time = 0;
  rate.run(20, [&](double dt) {
    time += dt;
    if (ball.update(dt, {0, -1e5, 100, 1e5}).bottom) impacts.push_back(time), apexes.push_back(0);
    if (!apexes.empty()) apexes.back() = std::max(apexes.back(), -10 - ball.position.y);
    if (!restTime && ball.velocity.y == 0 && ball.position.y == -10) restTime = time;
  });
  for (std::size_t i = 0; i < each.at("impact_times").size(); ++i) {
    const double apex = each.at("apex_heights").at(i);
    EXPECT_NEAR(impacts.at(i), each.at("impact_times").at(i), rate.longestStep());
    EXPECT_NEAR(apexes.at(i), apex, std::max(0.5, apex / 100));
  }
  ASSERT_EQ(!restTime, each.at("rest_time").is_null());
  if (restTime) {
    EXPECT_NEAR(*restTime, each.at("rest_time"), 0.15);
  }
}

TEST(Golden, Bounces) {
  forEachCase("bounces",
              [](const Json& each, const Json&) { atAnyRate([&](Rate rate) { expectBounces(each, rate); }); });
}

TEST(Golden, ConstantFriction) {
  forEachCase("constant_friction", [](const Json& each, const Json&) {
    atAnyRate([&](Rate rate) {
      Body puck({.velocity = vectorOf(each.at("v0")), .friction = each.at("deceleration")});
      double stopTime = 0;
      rate.run(each.at("stop_time").get<double>() + 1, [&](double dt) {
        if (puck.velocity != Vec2{}) stopTime += dt;
        puck.update(dt);
      });
      // The file's times are rounded to a microsecond.
      EXPECT_NEAR(stopTime, each.at("stop_time"), rate.longestStep() + 1e-6);
      EXPECT_TRUE(isNear(puck.position, vectorOf(each.at("stop_point")), 0.05));
    });
  });
}

TEST(Golden, Drag) {
  forEachCase("drag", [](const Json& each, const Json& info) {
    atAnyRate([&](Rate rate) {
      Body puck({.velocity = {each.at("v0"), 0}, .drag = each.at("drag")});
      const auto step = [&](double dt) { puck.update(dt); };
      rate.run(1, step);
      EXPECT_NEAR(puck.velocity.x, each.at("v_at_1s"), info.at("tolerance"));
      EXPECT_NEAR(puck.position.x, each.at("x_at_1s"), info.at("tolerance"));
      rate.run(30, step);
      EXPECT_EQ(puck.velocity.x, 0);
      EXPECT_NEAR(puck.position.x, each.at("x_limit"), info.at("tolerance"));
    });
  });
}

TEST(Golden, SpringsInClosedForm) {
  forEachCase("springs", [](const Json& each, const Json& info) {
    atAnyRate([&](Rate rate) {
      Spring<double> spring(SpringOptions::fromStiffness(each.at("stiffness"), each.at("damping"), each.at("mass")),
                            each.at("x0"));
      spring.setTarget(0);
      spring.kick(each.at("v0"));
      const auto step = [&](double dt) { spring.update(dt); };
      runThrough(rate, info.at("t"), step, [&](std::size_t i) {
        EXPECT_NEAR(spring.value(), each.at("x").at(i), 0.01);
        EXPECT_NEAR(spring.velocity(), each.at("v").at(i), 0.1);
      });
    });
  });
}

TEST(Golden, SpringsBetweenPoints) {
  forEachCase("springs", [](const Json& each, const Json& info) {
    SpringNetwork network;
    network.add({.pinned = true});
    network.add(
        {.position = {200 + each.at("x0").get<double>(), 0}, .velocity = {each.at("v0"), 0}, .mass = each.at("mass")});
    network.connect(0, 1, 200, each.at("stiffness"), each.at("damping"));
    const auto step = [&](double dt) { network.update(dt); };
    runThrough(Rate{}, info.at("t"), step,
               [&](std::size_t i) { EXPECT_NEAR(network.points()[1].position.x - 200, each.at("x").at(i), 2); });
  });
}

TEST(Golden, Sweeps) {
  forEachCase("sweeps", [](const Json& each, const Json&) {
    const auto shapeOf = [](const Json& shape) -> Shape {
      if (shape.contains("r")) return Circle{vectorOf(shape.at("p")), shape.at("r")};
      return Rect::fromCenter(vectorOf(shape.at("p")), vectorOf(shape.at("size")));
    };
    const Json& a = each.at("a");
    const Json& b = each.at("b");
    const std::optional<SweepHit> hit = sweep(shapeOf(a), vectorOf(a.at("move")), shapeOf(b), vectorOf(b.at("move")));
    ASSERT_EQ(!hit, each.at("toi").is_null());
    if (!hit) return;
    EXPECT_NEAR(hit->time, each.at("toi"), 1e-5);
    EXPECT_TRUE(isNear(hit->normal, vectorOf(each.at("normal")), 1e-3));
  });
}

TEST(Golden, CameraSmoothing) {
  forEachCase("smoothing", [](const Json& each, const Json& info) {
    atAnyRate([&](Rate rate) {
      Camera camera({.followRate = each.at("rate")});
      const Vec2 target = camera.center() + Vec2{each.at("gap0"), 0};
      const auto step = [&](double dt) { camera.follow(target, dt); };
      runThrough(rate, each.at("t"), step, [&](std::size_t i) {
        EXPECT_NEAR(target.x - camera.center().x, each.at("gap").at(i), info.at("tolerance"));
      });
    });
  });
}

}  // namespace
}  // namespace gesso::test
