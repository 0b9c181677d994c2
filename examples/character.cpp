// A puppet with three animations. A state machine chooses among them by events, and cross-fades their poses.

#include <gesso/gesso.hpp>

using namespace gesso;

/// Angles are from hanging straight down, and forward is positive.
struct Limb {
  double upper = 0;
  double bend = 0;
};

struct Pose {
  double crouch = 0;
  double lean = 0;
  Limb nearArm{}, farArm{}, nearLeg{}, farLeg{};
};

// With a `lerp`, any type can be blended or tweened.
Limb lerp(Limb a, Limb b, double t) { return {lerp(a.upper, b.upper, t), lerp(a.bend, b.bend, t)}; }
Pose lerp(const Pose& a, const Pose& b, double t) {
  return {lerp(a.crouch, b.crouch, t), lerp(a.lean, b.lean, t),       lerp(a.nearArm, b.nearArm, t),
          lerp(a.farArm, b.farArm, t), lerp(a.nearLeg, b.nearLeg, t), lerp(a.farLeg, b.farLeg, t)};
}

Pose standing(double phase) {
  const double breath = math::sin(phase);
  return {1 + breath, 0, {0.1 + 0.05 * breath, 0.25}, {-0.2, 0.2 + 0.05 * breath}, {0.2, -0.15}, {-0.1, -0.1}};
}

Pose striding(double phase) {
  const auto arm = [](double at) { return Limb{-0.8 * math::sin(at), 1.1}; };
  const auto leg = [](double at) { return Limb{0.2 + 0.7 * math::sin(at), -0.6 - 0.55 * math::cos(at)}; };
  return {4 - 3 * math::cos(2 * phase), 0.14, arm(phase), arm(phase + pi), leg(phase), leg(phase + pi)};
}

Pose leaping(double phase) {
  return {0, -0.08, {2.2 + 0.2 * math::sin(phase), 0.5}, {-1.3, 0.6}, {1.2, -1.5}, {-0.4, -0.8}};
}

struct Cycle {
  Pose (*poseAt)(double phase) = standing;
  Playhead clock{};

  void update(double dt) { clock.update(dt); }
};

Cycle cycle(Pose (*poseAt)(double), double seconds) { return {poseAt, {{.duration = seconds, .repeat = forever}}}; }

void drawLimb(Canvas& canvas, Vec2 root, Limb limb, double bone, Color color) {
  const Vec2 joint = root + fromPolar(pi / 2 - limb.upper, bone);
  strokeLine(canvas, root, joint, color, 15);
  strokeLine(canvas, joint, joint + fromPolar(pi / 2 - limb.upper - limb.bend, bone), color, 14);
}

/// With its hips at (0, 0), facing right.
void drawPuppet(Canvas& canvas, const Pose& pose) {
  const Vec2 spine = fromPolar(pose.lean - pi / 2);
  const Vec2 head = spine * 82;
  drawLimb(canvas, spine * 44, pose.farArm, 23, "#d9485f");
  drawLimb(canvas, {}, pose.farLeg, 30, "#232a55");
  drawLimb(canvas, {}, pose.nearLeg, 30, "#364080");
  strokeLine(canvas, spine * 8, spine * 40, Color("#ff6b6b"), 34);
  fillCircle(canvas, head + Vec2{-4, -4}, 23, Color("#232a55"));
  fillCircle(canvas, head + Vec2{3, 2}, 19, Color("#ffd9b8"));
  fillCircle(canvas, head + Vec2{12, -1}, 2.6, Color("#232a55"));
  drawLimb(canvas, spine * 44, pose.nearArm, 23, "#ff9488");
}

struct Character {
  static constexpr double ground = 360;

  AnimationMachine<Cycle> machine{{"idle", cycle(standing, 2.6), {{"walk", "walking"}, {"jump", "jumping"}}, 0.25},
                                  {"walking", cycle(striding, 0.7), {{"stop", "idle"}, {"jump", "jumping"}}, 0.25},
                                  {"jumping", cycle(leaping, 0.8), {{"land", "idle"}}, 0.15}};
  Body feet{{.position = {0, ground}, .gravity = {0, 1500}, .edges = EdgePolicy::Clamp}};
  Camera camera{{.size = {800, 450}}};
  Particles dust;
  double facing = 1;

  Character() { camera.teleport({0, 225}); }

  void update(Step& step) {
    const double steer = step.input().axis("left", "right");
    if (steer != 0) facing = steer;
    feet.velocity.x = moveToward(feet.velocity.x, 230 * steer, 1400 * step.dt());
    if (step.input().pressed("jump") && machine.send("jump")) feet.velocity.y = -620;

    dust.update(step.dt());
    if (feet.update(step.dt(), {-1e9, -1000, 2e9, 1000 + ground}).bottom && machine.send("land")) {
      dust.burst(step.random(), feet.position, 16,
                 {.velocityX = {-150, 150}, .velocityY = {-50, 0}, .radius = {3, 8}, .lifetime = 0.5, .drag = 4});
    }
    machine.send(steer != 0 ? "walk" : "stop");  // While jumping, neither has a rule.
    machine.update(step.dt());
    camera.follow({feet.position.x, 225}, step.dt());
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    fillCircle(canvas, {640, 110}, 46, Color("#fff6d6"));
    const double scroll = camera.toWorld({}, frame).x;
    for (int hill = 0; hill < 5; ++hill) {
      fillCircle(canvas, {wrap(330 * hill - 0.2 * scroll, -400, 1250), 520.0 + 30 * (hill % 2)}, 300, Color("#b5dcf0"));
    }
    for (int bush = 0; bush < 6; ++bush) {
      fillCircle(canvas, {wrap(37 * bush * bush - 0.6 * scroll, -100, 1000), 375}, 42 + 9 * (bush % 3),
                 Color("#8fd3b0"));
    }
    fillBox(canvas, {0, ground, 800, 90}, Color("#4fb286"));
    for (int mark = 0; mark < 11; ++mark) {
      fillBox(canvas, {wrap(80 * mark - scroll, -80, 800), ground + 14 + 9 * (mark % 2), 30, 5}, Color("#3f9c73"), 2);
    }

    drawThrough(canvas, camera, frame, [&] {
      drawParticles(canvas, dust, frame);
      const Pose pose = machine.blend([&](const Cycle& each) { return each.poseAt(tau * each.clock.progress(frame)); });
      canvas.translate(feet.at(frame).x, feet.at(frame).y - 66 + pose.crouch);
      canvas.scale(facing, 1);
      drawPuppet(canvas, pose);
    });

    double y = 12;
    for (const auto& row : {std::pair{"idle", &standing}, {"walking", striding}, {"jumping", leaping}}) {
      drawLabel(canvas, row.first, {24, y += 24}, {.color = "#232a55", .bold = machine.state() == row.first});
      const double weight = machine.blend([&](const Cycle& each) { return each.poseAt == row.second ? 1.0 : 0.0; });
      drawProgressBar(canvas, {92, y - 9, 110, 8}, weight);
    }
    drawHints(canvas, {{"← →", "walk"}, {"jump", "jump"}});
  }
};

int main(int argc, char** argv) {
  return run<Character>(argc, argv,
                        {.title = "Character",
                         .size = {800, 450},
                         .background = "#d4efff",
                         .actions = {{"jump", {Key::Space, Key::PadA}}}});
}
