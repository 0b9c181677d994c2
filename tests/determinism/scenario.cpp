// Runs every part of gesso::sim for 10,000 steps, and prints each part's hash every 1,000.
// The parts feed each other and the physics is chaotic, so one wrong bit anywhere soon shows everywhere.

#include <gesso/sim.hpp>

#include <cinttypes>
#include <cstdio>
#include <unordered_map>

namespace gesso {
namespace {

constexpr Rect arena{0, 0, 400, 300};

/// A player with a jittery display.
struct Controls {
  Input input;
  FixedStep clock;
  Timer tick = Timer::every(0.37);
  Vec2 push;
  int frames = 0;
  GESSO_FIELDS(tick, push, frames)
  GESSO_SKIP(input, clock)

  void update(double dt, Random& random) {
    input.endStep();
    while (clock.advance(random.between(0.004, 0.012)) == 0) ++frames;
    if (tick.update(dt)) {
      input.apply(random.chance(0.5) ? InputEvent::down(Key::KeyW) : InputEvent::up(Key::KeyW));
      input.apply(InputEvent::tilt(PadAxis::LeftX, random.normal(0, 0.6)));
    }
    push = input.movement();
  }
};

struct Maths {
  double sum = 0;
  Transform turned;
  Color color;
  std::unordered_map<int, double> buckets;
  GESSO_FIELDS(sum, turned, color, buckets)

  void update(Random& random, Vec2 at) {
    const double x = random.between(-20, 20);
    sum += math::sin(x * 1e5) + math::cos(at.x) + math::tan(x) + math::atan2(at.y, x) + math::exp(x / 4) +
           math::log(x * x) + math::pow(length(at), x / 10);
    sum = wrapAngle(sum);
    turned = turned * Transform::rotation(sum) * Transform::translation(random.direction());
    color = lerp(Color::hsl(degrees(sum), 0.7, 0.6), Color("oklch(70% 0.1 200)"), random.unit());
    buckets[random.integer(0, 20)] += sum + color.r;
  }
};

struct Sketch {
  Noise noise{{.seed = 99, .frequency = 0.013, .octaves = 3, .lacunarity = 2.1}};
  Easing swing = Easing::elastic(Ease::InOutElastic, 1.7, 0.4);
  Easing lean = Easing::back(Ease::OutBack, 3);
  Oklab ink;
  double sum = 0;

  void update(Vec2 at, Color color) {
    const double height = noise(sum) + noise(at) + noise(at, sum) + noise(at, sum, -at.x);
    sum += math::asin(height / 4) + math::acos(noise(at.y));
    sum += swing(wrap(sum, 0, 1)) + lean(wrap(height, 0, 1));
    ink = lerp(ink, color, std::abs(height) / 4);
    sum += ink.color().g;
  }
};

struct Animation {
  struct Resting {};
  struct Counting {
    double seconds = 0;
    void update(double dt) { seconds += dt; }
  };

  Tween<Vec2> tween;
  Spring<Vec2> spring{{.frequency = 1.5, .dampingRatio = 0.3}};
  Camera camera{{.deadZone = {8, 8}, .zoom = 1.3, .rotation = 0.2}};
  Camera framing{{.rotation = 0.1, .viewport = Rect{10, 20, 300, 200}}};
  Timeline timeline{{.loop = true}};
  Cue cue = timeline.then({.duration = 1.7, .easing = "cubic-bezier(.3, .1, .6, 1.4)", .count = 3, .stagger = 0.2});
  Keyframes<double> keys{{0, 0}, {0.5, 9, Ease::InOutSine}, {1, 2, Ease::OutExpo}};
  AnimationMachine<Flipbook> machine{{"idle", FlipbookClip::strip(3, 7), {{"go", "walk"}}, 0.2},
                                     {"walk", FlipbookClip::strip(5, 12), {{"go", "idle"}}, 0.3}};
  Scenes<Resting, Counting> scenes{Resting{}};
  Vec2 seen;
  GESSO_FIELDS(tween, spring, camera, framing, timeline, cue, keys, machine, scenes, seen)

  void update(double dt, Random& random, Vec2 target) {
    tween.update(dt);
    if (!tween.running()) {
      const auto curve = static_cast<Ease>(random.integer(0, 30));
      tween = Tween<Vec2>({.from = tween.value(), .to = target, .duration = 0.6, .easing = curve});
      camera.shake(5);
      machine.send("go");
      scenes.is<Resting>() ? scenes.change(Counting{}, {.duration = 0.2}) : scenes.change(Resting{});
    }
    spring.setTarget(tween.value());
    spring.update(dt);
    camera.update(dt);
    camera.follow(spring.value(), dt);
    const Vec2 framed[] = {spring.value(), target};
    framing.followAll(framed, dt, {.margin = 30});
    timeline.update(dt);
    machine.update(dt);
    scenes.update(dt, dt);
    seen = camera.toWorld(target) + Vec2{keys(cue(timeline.time(), 1)), 1.0 * machine.animation().frame()};
  }
};

struct Physics {
  World world{{.gravity = {0, 200}, .restitution = 1}};
  Body ball{gravityBall({200, 40}, 12, {90, 0})};
  Body puck{{.position = {50, 50}, .size = {10, 10}, .friction = 40, .edges = EdgePolicy::Wrap}};
  SpringNetwork rope;
  ObjectList<> debris;
  double reach = 0;
  GESSO_FIELDS(world, ball, puck, rope, debris, reach)

  explicit Physics(Random& random) {
    for (int i = 0; i < 24; ++i) {
      const Vec2 position = random.inside(arena.grown(-20));
      world.add(
          {.position = position, .velocity = random.direction() * 150, .radius = i % 4 ? 11.0 : 0, .size = {18, 14}});
    }
    rope.gravity = {0, 400};
    for (int i = 0; i < 6; ++i) rope.add({.position = {100.0 + 15 * i, 20}, .drag = 0.2, .pinned = i == 0});
    for (int i = 1; i < 6; ++i) rope.connect(i - 1, i, 15, 600, 2);
  }

  void update(double dt, Random& random, Vec2 push, Vec2 anchor) {
    world.update(dt, arena);
    ball.velocity += push * (900 * dt);
    ball.update(dt, arena);
    puck.velocity += push * (60 * dt);
    puck.update(dt, arena);
    rope.teleport(0, anchor);
    rope.update(dt);
    for (const Collision& hit : world.collisions()) {
      if (debris.size() < 12) {
        debris.add(Object({.position = hit.point,
                           .velocity = hit.normal * hit.speed,
                           .spin = random.normal(),
                           .edges = EdgePolicy::Remove}));
      }
    }
    debris.update(dt, arena);
    if (const auto hit = world.raycast(ball.position, puck.position)) reach += hit->hit.time;
  }
};

/// Three balls in a closed pinball table.
struct Flippers {
  World world{{.gravity = {0, 900}, .restitution = 0.7}};
  Vec2 struck;
  GESSO_FIELDS(world, struck)

  Flippers() {
    world.walls.add({CircleArc{{}, 150, 0.3, 0.3 + tau}, 4});
    world.walls.add({.shape = CircleArc{{0, -20}, 70, -2.5, -0.8}, .oneWay = true});
    world.walls.add({.shape = LineSegment{{-60, 132}, {60, 136}}, .kick = 750});
    world.walls.add({.shape = Circle{{40, 0}, 15}, .kick = 400});
    world.walls.add({.shape = LineSegment{{-150, 0}, {-80, 10}}, .sensor = true});
    world.flippers.add(FlipperOptions{.pivot = {-90, 60}});
    for (int i = 0; i < 3; ++i) world.add({.position = {30.0 * i - 60, 0}, .radius = 9, .drag = 0.1, .friction = 5});
  }

  void update(double dt, Random& random) {
    world.flippers.begin()->raised ^= random.chance(0.1);
    world.update(dt);
    for (const WallHit& hit : world.wallHits()) struck += hit.point + hit.normal * hit.speed;
  }
};

struct Platforms {
  CollisionGrid grid = CollisionGrid::fromText({"############",   //
                                                "#          #",   //
                                                "#   ---  3 #",   //
                                                "#  5       #",   //
                                                "#   /##\\   #",  //
                                                "############"});
  CharacterMover hero{{.position = {30, 40}, .size = {10, 12}, .gravity = 700, .stepHeight = 2}};
  SolidBox lift{.box = {144, 60, 20, 4}, .oneWay = true};
  GridPath path;
  double time = 0;
  GESSO_FIELDS(grid, hero, lift, path, time)

  void update(double dt, Random& random, Vec2 push) {
    lift.moveTo({144, 56 + 18 * math::sin(time += dt)});
    hero.velocity.x = push.x * 190;
    if (hero.onGround() && random.chance(0.03)) hero.velocity.y = -random.between(100, 260);
    hero.update(dt, grid, {&lift, 1});
    if (hero.justLanded()) path = findPath(grid, grid.cellAt(hero.position), {10, 1});
  }
};

/// A pile that is stirred on a small level, with every kind of shape and joint in it.
struct Rigid {
  World world{{.gravity = 700, .restitution = 0.3}};
  Handle<Joint> hand;
  FlowField flow;
  double sum = 0;
  GESSO_FIELDS(world, hand, flow, sum)

  Rigid() {
    world.grid = CollisionGrid::fromText({"#      #", "#  --  #", R"(#\    /#)", "########"}, {50, 75});
    world.walls.add({CircleArc{{200, 60}, 30, 0, 2}, 3});
    world.add({.position = {200, 195}, .size = {110, 6}, .mass = immovable, .spin = 1.3});
    world.add({.position = {300, 150}, .radius = 20, .sensor = true});
    world.characters.add(CharacterOptions{.position = {70, 20}});
    const Shape shapes[] = {Circle{{}, 7}, Rect{-8, -5, 16, 10}, Shape::capsule({-6, 0}, {6, 0}, 4),
                            Shape::polygon({{0, 0}, {16, 0}, {6, 6}, {0, 16}})};
    Handle<Body> last;
    for (int i = 0; i < 24; ++i) {
      const Vec2 at{100.0 + i % 12 * 20, i < 12 ? 10.0 : 35.0};
      const Handle<Body> body =
          world.add({.position = at, .shape = shapes[i % 4], .density = 0.01 * (1 + i % 3), .turns = true});
      if (i < 12 && i % 2 == 1) {
        world.join({.kind = static_cast<JointKind>(i / 2),
                    .a = body,
                    .b = last,
                    .low = -9,
                    .high = 30,
                    .motorSpeed = 2,
                    .motorForce = 300});
      }
      last = body;
    }
    for (int i = 0; i < 4; ++i) world.add({.position = {90.0 + 60 * i, 60}, .radius = i % 2 * 6.0, .size = {12, 12}});
    hand = world.join({.kind = JointKind::Pointer, .a = last});
  }

  void update(double dt, Vec2 push, Vec2 target) {
    world.joints.find(hand)->to = target;
    CharacterMover& walker = *world.characters.begin();
    walker.velocity.x = 150 * push.x;
    world.update(dt, {0, -400, 400, 700});
    for (const Collision& touch : world.began()) sum += touch.impulse;
    if (const auto hit = world.sweep(Circle{target, 3}, {40, 300})) sum += hit->hit.time;
    if (walker.justLanded()) flow = FlowField(world.grid, {world.grid.cellAt(walker.position)});
  }
};

struct Sparks {
  Particles particles;
  Emitter emitter{
      {.rate = 40, .style = {.speed = {20, 90}, .gravity = Vec2{20, 100}, .drag = {0, 2}, .gravityScale = {0.5, 2}}}};
  Vec2 sampled;
  GESSO_FIELDS(particles, emitter, sampled)

  void update(double dt, Random& random, Vec2 at) {
    particles.update(dt);
    emitter.position = at;
    emitter.update(dt, particles, random);
    if (random.chance(0.01)) particles.burst(random, at, 37);
    if (!particles.empty()) sampled += particles[particles.size() / 2].position;
  }
};

/// A character who chases a point through a cave that keeps changing.
struct Cave {
  CollisionGrid grid = CollisionGrid::fromText({R"(##########)",  //
                                                R"(#..3...-.#)",  //
                                                R"(#.--.#...#)",  //
                                                R"(#\.../\./#)",  //
                                                R"(##########)"},
                                               {40, 33.3});
  CharacterMover runner{{.position = {60, 50}, .size = {11, 17.5}, .gravity = 700, .stepHeight = 3}};
  CharacterMover flier{{.position = {100, 50}, .topDown = true}};
  SolidBox lifts[2] = {{{250, 80, 30, 6}}, {.box = {130, 90, 40, 4}, .oneWay = true}};
  GridPath path;
  double time = 0;
  GESSO_FIELDS(grid, runner, flier, lifts, path, time)

  void update(double dt, Random& random, Vec2 push) {
    time += dt;
    lifts[0].moveTo(Vec2{290, 70} + fromPolar(time, 20));
    lifts[1].moveTo({130, 90 + 25 * math::sin(2 * time)});
    if (random.chance(0.01)) grid.set({5, 2}, random.integer(0, 1));
    if (runner.onGround() && random.chance(0.05)) runner.velocity.y = -300;
    if (random.chance(0.02)) runner.dropThrough();
    runner.velocity.x = 200 * push.x;
    runner.update(dt, grid, lifts);
    path = findPath(grid, grid.cellAt(flier.position), grid.cellAt(runner.position));
    if (path.cells.size() > 1) flier.velocity += (grid.cellBounds(path.cells[1]).center() - flier.position) * (5 * dt);
    flier.update(dt, grid, lifts);
  }
};

/// A crowd that presses through a door after a point.
struct Throng {
  struct Member {
    CrowdBody body;
  };
  CollisionGrid grid = CollisionGrid::fromText({"########", "#..#...#", "#......#", "#..#...#", "########"}, {50, 60});
  std::vector<Member> members;
  GESSO_FIELDS(grid, members)

  void update(double dt, Vec2 goal) {
    const int count = static_cast<int>(members.size());
    if (count < 40) members.push_back({{.position = {90, 90}, .radius = 5.0 + count % 4, .mass = 1.0 + count % 3}});
    for (Member& member : members) member.body.velocity = normalized(goal - member.body.position) * 70;
    moveCrowd(members, &Member::body, grid, dt);
  }
};

}  // namespace
}  // namespace gesso

int main() {
  using namespace gesso;
  constexpr double dt = 1.0 / 60;
  Random random(2024);
  Controls controls;
  Maths maths;
  Sketch sketch;
  Animation animation;
  Physics physics(random);
  Flippers flippers;
  Platforms platforms;
  Sparks sparks;
  Cave cave;
  Rigid rigid;
  Throng throng;
  for (int step = 1; step <= 10000; ++step) {
    controls.update(dt, random);
    physics.update(dt, random, controls.push, animation.seen);
    maths.update(random, physics.rope.points().back().position);
    animation.update(dt, random, physics.ball.position);
    flippers.update(dt, random);
    platforms.update(dt, random, controls.push);
    sketch.update(physics.ball.position, maths.color);
    sparks.update(dt, random, physics.puck.position);
    cave.update(dt, random, controls.push);
    rigid.update(dt, controls.push, physics.ball.position * 0.6 + Vec2{80, 0});
    throng.update(dt, physics.ball.position);
    if (step == 5000) {
      Rigid restored = *restoreState<Rigid>(*snapshotState(rigid), "the pile");
      for (int i = 0; i < 100; ++i) {
        for (Rigid* each : {&rigid, &restored}) each->update(dt, {1, 0}, {200, 100});
      }
      GESSO_ASSERT(hashState(restored) == hashState(rigid), "a restored world must step as its original does");
      rigid = restored;
    }
    if (step % 1000 != 0) continue;
    const auto print = [&](const char* part, const auto& state) {
      std::printf("%d %s %016" PRIx64 "\n", step, part, hashState(state));
    };
    print("random", random);
    print("controls", controls);
    print("physics", physics);
    print("flippers", flippers);
    print("rigid", rigid);
    print("crowd", throng);
    print("maths", maths);
    print("sketch", sketch);
    print("animation", animation);
    print("terrain", platforms);
    print("particles", sparks);
    print("terrain", cave);
    print("text", serializeState(animation));
    print("snapshot", *snapshotState(physics));
    print("snapshot", *snapshotState(animation));
  }
}
