// A game whose state holds every engine type, so that stored/whole.save has them all. stored/input.txt is what was
// played for stored/game.replay. run_game.cmake runs it.

#include <gesso/gesso.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check.hpp"
#include "profile.hpp"

namespace compat {
using namespace gesso;

/// Folds `values` into `digest`, so that a hash pins them though they are not kept.
void foldInto(std::uint64_t& digest, const std::vector<double>& values) { digest = hashState(values) + 31 * digest; }

struct Numbers {
  Random random{};
  Transform transform{};
  Rect box{};
  Color color{};
  Angle angle{};
  Timer timer{};
  PathMeasure track{};
  std::vector<Easing> easings{};
  std::uint64_t digest = 0;
  GESSO_FIELDS(random, transform, box, color, angle, timer, track, easings, digest)

  void start(Step& step) {
    random = step.random().fork();
    timer = Timer::every(0.07);
    track = PathMeasure(Path2D("M0 0C20 40 60 -20 80 30Q90 60 40 70A20 10 30 0 1 10 50z"));
    for (int curve = 0; curve <= static_cast<int>(Ease::InOutBounce); ++curve) easings.emplace_back(Ease(curve));
    easings.insert(easings.end(),
                   {"cubic-bezier(0.3, -0.4, 0.6, 1.5)", "steps(5, jump-both)", "linear(0, 0.8 30%, 1)"});
  }

  void update(Step& step) {
    const double t = random.unit();
    const double x = random.normal(1, 20);
    const Vec2 v = random.inside({-5, -5, 9, 9});
    const Vec2 way = random.direction();
    std::vector<double> deck{1, 2, 3, 4, 5};
    random.shuffle(deck);
    deck.push_back(random.integer(-3, 1000));
    deck.push_back(random.chance(0.5));
    const double picked = random.pick(deck);
    foldInto(digest, deck);
    foldInto(digest, {picked,
                      math::sin(x),
                      math::cos(x),
                      math::tan(x),
                      math::atan2(x, t),
                      math::exp(x),
                      math::log(t),
                      math::pow(t, x),
                      math::sqrt(t),
                      math::hypot(x, t),
                      wrap(x, -1, 2),
                      wrapAngle(x),
                      radians(x),
                      degrees(x),
                      smoothstep(-40, 40, x),
                      moveToward(x, 3, t),
                      inverseLerp(t, 9, x),
                      lerp(x, 7, t),
                      angleOf(v),
                      dot(v, way),
                      cross(v, way),
                      rotated(normalized(v), x).x,
                      reflected(v, way).y});
    const PathPoint point = track.at(t * track.length());
    foldInto(digest, {point.position.x, point.direction.y, PathMeasure(track.part(5, 90 * t)).length()});
    for (const Easing& easing : easings) foldInto(digest, {easing(t)});
    transform = *(Transform::rotation(x) * Transform::translation(v) * Transform::scaling({2, 1 + t})).inverse();
    box = lerp(box.grown(t), Rect::fromCenter(v, {x, 3}), 0.3);
    color = lerp(color, Color::hsl(20 * x, t, 0.6).withAlpha(t), 0.4);
    angle = lerp(angle, Angle(x), t);
    timer.update(step.dt());
  }
};

struct Lobby {
  int steps = 0;
  GESSO_FIELDS(steps)
  void start(Step& step) { steps = static_cast<int>(step.index()); }
  void update(Step&) { ++steps; }
  void draw(Canvas& canvas) const { fillBox(canvas, {0, 0, 4, 4}, Color("gold")); }
};

struct Dialog {
  Timer open = Timer::after(0.4);
  GESSO_FIELDS(open)
  void update(Step& step, auto& scenes) {
    if (open.update(step.dt())) scenes.pop();
  }
};

struct Motion {
  Playhead playhead{};
  Tween<Vec2> slide{};
  Tween<Color> tint{};
  Keyframes<double> keys{};
  Timeline timeline{};
  Cue cue{};
  Spring<double> loose{};
  Spring<Vec2> firm{};
  Spring<double> heavy{};
  AnimationMachine<Flipbook> machine{};
  Camera camera{};
  Scenes<Lobby, Dialog> scenes{};
  Particles particles{};
  Emitter emitter{};
  std::uint64_t digest = 0;
  GESSO_FIELDS(playhead, slide, tint, keys, timeline, cue, loose, firm, heavy, machine, camera, scenes, particles,
               emitter, digest)

  void start(Step& step) {
    playhead = Playhead({.duration = 0.7, .delay = 0.1, .repeat = 1, .yoyo = true});
    slide = Tween<Vec2>({.from = {1, 2}, .to = {90, 40}, .duration = 0.9, .easing = Ease::OutBack, .repeat = forever});
    tint = Tween<Color>({.from = "tomato", .to = "#4d7cff80", .duration = 3});
    keys = {{0, 1}, {0.7, 9, Ease::InOutSine}, {2, -4, "ease"}};
    timeline = Timeline({.loop = true});
    timeline.then({.duration = 0.3});
    timeline.label("letters");
    cue = timeline.then({.duration = 0.8, .easing = Ease::OutQuad, .delay = -0.1, .count = 3, .stagger = 0.2});
    loose = Spring<double>({.frequency = 2, .dampingRatio = 0.3}, 5);
    heavy = Spring<double>(SpringOptions::fromStiffness(30, 40), 5);
    machine = {{.name = "idle", .animation = FlipbookClip::strip(2, 3), .on = {{"jump", "air"}}, .fade = 0.3},
               {.name = "air", .animation = FlipbookClip::strip(2, 12), .on = {{"jump", "idle"}}, .fade = 0.9}};
    camera = Camera({.size = step.size(), .deadZone = {8, 6}, .limits = Rect{-50, -50, 300, 200}, .pixelSnap = true});
    scenes.change(Lobby{});
    emitter = Emitter({.position = {40, 40},
                       .rate = 17,
                       .style = {.speed = {10, 60},
                                 .offsetX = {-2, 2},
                                 .radius = {1, 3},
                                 .lifetime = {0.1, 0.4},
                                 .gravity = 1,
                                 .drag = {0.5, 2},
                                 .color = "orange",
                                 .otherColor = Color("red"),
                                 .overLife = {.scale = 2, .middleColor = Color("gold"), .endColor = Color("gray")},
                                 .gravityScale = {20, 90}}});
  }

  void update(Step& step) {
    const double dt = step.dt();
    playhead.update(dt), slide.update(dt), tint.update(dt), timeline.update(dt), machine.update(dt);
    firm.setTarget(step.input().pointer());
    loose.update(dt), firm.update(dt), heavy.update(dt);
    camera.follow(slide.value() * 2, dt);
    scenes.update(step);
    particles.update(dt);
    emitter.position = firm.value();
    emitter.update(dt, particles, step.random());
    if (step.input().pressed("jump")) {
      machine.send("jump");
      loose.kick(30);
      camera.shake(6, 1);
      camera.setZoom(camera.zoom() * 1.1);
      camera.setRotation(0.2);
      scenes.push(Dialog{}, {.duration = 0.5, .style = TransitionStyle::Iris, .color = "navy"});
      particles.burst(step.random(), {9, 9}, 2);
      particles.burst(step.random(), {9, 9}, 2, shrinkingParticles);
    }
    foldInto(digest, {playhead.progress(), keys(step.time()), cue(timeline.time(), 1), 1.0 * tint.value().g,
                      machine.blend([](const Flipbook& book) { return 1.0 * book.frame(); }), scenes.cover(),
                      camera.toWorld({3, 4}).x, camera.visibleArea().width});
    for (int i = 0; i < particles.size(); ++i) {
      const Particle one = particles[i];
      foldInto(digest, {one.position.x, one.position.y, one.velocity.y, one.radius, one.age, 1.0 * one.color.g});
    }
  }
};

struct Physics {
  World world{};
  Handle<Flipper> flipper{};
  std::optional<Collision> collision{};
  std::optional<WallHit> wallHit{};
  std::vector<Body> loose{};
  Sides sides{};
  Shape shape{};
  ObjectList<> objects{};
  SpatialHash hash{};
  SpringNetwork rope{};
  std::uint64_t digest = 0;
  GESSO_FIELDS(world, flipper, collision, wallHit, loose, sides, shape, objects, hash, rope, digest)

  void start(Step&) {
    world.gravity = {0, 300};
    for (int i = 0; i < 8; ++i) {
      world.add(
          {.position = {14.0 + 18 * i, 10.0 + 3 * i}, .velocity = {50.0 - 17 * i, 0}, .radius = 6, .mass = 1.0 + i});
    }
    world.add({.position = {130, 90}, .velocity = {-30, 0}, .size = {14, 10}, .friction = 5});
    world.add({.position = {130, 112}, .size = {30, 10}, .mass = immovable});
    world.walls.add({.shape = LineSegment{{0, 50}, {40, 65}}, .thickness = 2, .oneWay = true, .tag = 1});
    world.walls.add({.shape = CircleArc{{120, 45}, 25, 0.2, 2.6}, .restitution = 0.6, .tag = 2});
    world.walls.add({.shape = Circle{{70, 50}, 7}, .kick = 160, .tag = 3});
    world.walls.add({.shape = LineSegment{{0, 80}, {160, 80}}, .sensor = true, .tag = 4});
    flipper = world.flippers.add(FlipperOptions{.pivot = {15, 90}, .length = 60, .restAngle = 0.2, .tag = 5});

    loose.emplace_back(gravityBall({30, 100}, 8, {140, -90}));
    for (int policy = 0; policy <= static_cast<int>(EdgePolicy::Ignore); ++policy) {
      const Vec2 position{20.0 + 15 * policy, 90};
      const auto edges = static_cast<EdgePolicy>(policy);
      loose.push_back(Body(
          {.position = position, .velocity = {170, 60}, .size = {9, 7}, .drag = 0.2, .friction = 9, .edges = edges}));
      objects.add(Object({.position = position, .velocity = {-150, 70}, .size = {9, 7}, .spin = 2, .edges = edges}));
    }
    hash.setCellSize(20);
    rope.gravity = {0, 200};
    rope.add({.position = {80, 0}, .pinned = true});
    for (int i = 1; i < 4; ++i) rope.connect(i - 1, rope.add({.position = {80.0 + 9 * i, 0}, .drag = 0.4}), 8, 900, 3);
  }

  void update(Step& step) {
    world.flippers.find(flipper)->raised = step.input().down("jump");
    world.update(step.dt(), step.bounds());
    for (const Collision& each : world.collisions()) collision = each;
    for (const WallHit& each : world.wallHits()) wallHit = each;
    hash.clear();
    for (Body& body : loose) {
      if (const Sides met = body.update(step.dt(), step.bounds())) sides = met;
      hash.insert(hash.size(), body.bounds());
    }
    for (const IdPair pair : hash.pairs()) collide(loose[pair.first], loose[pair.second]);
    objects.update(step.dt(), step.bounds());
    Object* before = nullptr;
    for (Object& object : objects) {
      if (before) separate(*before, object);
      before = &object;
    }
    rope.update(step.dt());
    shape = loose[0];
    if (const auto hit = sweep(shape, {60, 5}, Rect{90, 70, 30, 50})) foldInto(digest, {hit->time, hit->point.y});
    if (const auto met = findContact(shape, Circle{{80, 100}, 40})) foldInto(digest, {met->depth, met->normal.x});
    if (const auto seen = world.raycast({0, 0}, {160, 120})) foldInto(digest, {seen->hit.time});
  }
};

struct Level {
  CollisionGrid grid{};
  SolidBox lift{};
  CharacterMover hero{};
  CharacterMover rover{};
  GridPath path{};
  Assets assets{};
  Handle<AssetBatch> batch{};
  TileMap map{};
  MapObject door{};
  SpriteSheet sheet{};
  SheetAnimation blink{};
  Sprite sprite{};
  Sound sound{};
  Voice voice{};
  GESSO_FIELDS(grid, lift, hero, rover, path, assets, batch, map, door, sheet, blink, sprite, sound, voice)

  void start(Step&) {
    grid = CollisionGrid::fromText({"#........#", "#..--.3..#", "#../#\\...#", "##########"});
    lift.box = {100, 40, 24, 4};
    hero = CharacterMover({.position = {26, 20}, .size = {8, 12}, .gravity = 500, .stepHeight = 3});
    rover = CharacterMover({.position = {110, 20}, .size = {6, 6}, .topDown = true});
    batch = assets.load({{"tiles", "assets/tiles.png"},
                         {"level", "assets/level.tmx", loadMap},
                         {"sheet", "assets/sheet.json", loadSheet},
                         {"beep", "assets/beep.wav", loadSound}});
  }

  void update(Step& step) {
    assets.update(step);
    if (assets.batch(batch).justCompleted()) {
      map = *assets.find<TileMap>("level");
      door = *map.findObject("door");
      sheet = *assets.find<SpriteSheet>("sheet");
      blink.play(sheet, "blink", {.passes = forever});
      sound = *assets.find<Sound>("beep");
      sprite = Sprite({.position = {60, 60}, .velocity = {70, 30}, .spin = 1}, {assets.image("tiles"), {8, 8}},
                      {{"walk", FlipbookClip::strip(2, 7)}});
    }
    blink.update(step.dt());
    sprite.update(step.dt(), step.bounds());
    lift.moveTo({100 + 10 * math::sin(step.time()), 40});
    hero.velocity.x = step.input().movement().x * step.flagNumber("pace");
    if (step.input().pressed("jump")) {
      hero.velocity.y = -130;
      voice = step.audio().play(sound);
      grid.set({7, 0}, *grid.findKind("#"));
    }
    hero.update(step.dt(), grid, {&lift, 1});
    rover.velocity = step.input().pad().rightStick() * 90;
    rover.update(step.dt(), grid, {&lift, 1});
    path = findPath(grid, grid.cellAt(hero.position), {8, 2});
  }
};

/// Saves hold the names of these lists too, which the types derived from them do not use.
struct Settings {
  BodyOptions body{};
  EmitterOptions emitter{};
  FlipperOptions flipper{};
  WorldOptions world{};
  SliderOptions slider{};
  GESSO_FIELDS(body, emitter, flipper, world, slider)
};

struct Everything {
  Profile profile{};
  Numbers numbers{};
  Motion motion{};
  Physics physics{};
  Level level{};
  Settings settings{};
  Menu menu{};
  bool shake = false;
  double volume = 0;
  std::string typed{};
  Vec2 wheel{};
  int jumps = 0;
  std::uint64_t digest = 0;  ///< Of every step so far, where a replay has only a hash each second.
  GESSO_FIELDS(profile, numbers, motion, physics, level, settings, menu, shake, volume, typed, wheel, jumps, digest)

  void start(Step& step) {
    if (step.flagOn("resume")) {
      *this = *step.load<Everything>("whole");
      checkEnd();
      return;
    }
    profile = *step.load<Profile>("profile");
    numbers.start(step), motion.start(step), physics.start(step), level.start(step);
    menu = Menu({.area = Rect{0, 0, 160, 60}, .width = 150, .rowHeight = 16, .gap = 2});
  }

  void update(Step& step) {
    numbers.update(step), motion.update(step), physics.update(step), level.update(step);
    menu.update(step, [&](MenuRows& rows) {
      rows.toggle("Shake", shake);
      rows.slider("Volume", volume);
      rows.textField("Name", profile.name);
      rows.binding("Jump", profile.jump);
      rows.button("Locked", false);
    });
    step.captureText();
    typed += step.input().text();
    wheel += step.input().wheel();
    jumps += step.input().presses("jump");
    digest = hashState(*this);
    if (!step.input().pressed(Key::F2)) return;
    checkEnd();
    CHECK(step.index() == 179 && step.flagNumber("pace") == 55 && step.flagText("player") == "Zoë");
    CHECK(step.input().pointer() == Vec2{120, 100} && step.input().pad().axis(PadAxis::RightY) == 0.75);
    step.save("whole", *this);
    step.quit();
  }

  void checkEnd() const {
    CHECK(profile.best == -4200 && jumps == 3 && typed == "héllo" && wheel == Vec2{0, 2});
    CHECK(physics.collision && physics.wallHit && level.door.name == "door");
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawThrough(canvas, motion.camera, frame, [&] { drawParticles(canvas, motion.particles, frame); });
    for (const Body& body : physics.world.bodies) drawBody(canvas, body, frame);
    level.map.draw(canvas, {.time = frame.time});
    drawScenes(canvas, motion.scenes, frame);
  }

  void drawDebug(Canvas& canvas, const Frame& frame) const { drawSprings(canvas, physics.rope, frame); }
  int entityCount() const { return physics.world.bodies.size(); }
};

/// Half a second long, with no field list and no `update`.
struct Intro {
  double duration() const { return 0.5; }
  void draw(Canvas& canvas) const { canvas.fillRect(0, 0, 8, 8); }
  void drawDebug(Canvas& canvas) const { canvas.strokeRect(0, 0, 8, 8); }
};

}  // namespace compat

int main(int argc, char** argv) {
  using namespace gesso;
  if (argc > 1 && std::string_view(argv[1]) == "intro") return run<compat::Intro>(argc - 1, argv + 1);

  const RunOptions options{
      .title = "Compat 0.1",
      .size = {160, 120},
      .background = "ivory",
      .scaling = Scaling::Letterbox,
      .persistent = false,
      .actions = {{.name = "jump", .keys = {Key::Space, Key::PadA}}},
      .flags = {{"pace", "Pixels a second", "40"}, {"player", "A name", "nobody"}, {"resume", "Load a save", "false"}},
      .stepRate = 60,
      .variableStep = false,
      .maxFrameTime = 0.25,
      .frameCap = 60,
      .fullScreen = false,
      .pauseKey = Key::None,
      .pauseWhenHidden = true,
      .debugTools = true,
      .rewindBytes = 1 << 20,
      .redrawSeconds = 1,
      .postShader = "",
      .touchControls = TouchControls{.left = {"left", "right"}, .right = {"jump"}}};
  const int status = run<compat::Everything>(argc, argv, options);
  return status != 0 ? status : compat::exitStatus();
}
