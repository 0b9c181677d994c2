// A start for a top-down game, in two stages. The first is a square that the arrows, WASD or a gamepad move.
// The second adds loaded images, a walk strip, slimes to catch, a score, a following camera and a fixed interface.

#include <gesso/gesso.hpp>

using namespace gesso;

constexpr double speed = 200;
constexpr Rect meadow{0, 0, 1728, 1344};

struct Starter {
  Body player{{.position = {116, 116}, .size = {32, 32}, .edges = EdgePolicy::Clamp}};

  void update(Step& step) {
    player.velocity = step.input().movement() * speed;
    player.update(step);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    drawBody(canvas, player, frame, Color("#4ade80"));
    drawHints(canvas, {{"Arrows", "move"}, {"stage", "second stage"}, {"Esc", "pause"}, {"F3", "overlay"}});
  }
};

struct Hunt {
  Assets assets{};
  Sprite hero{};
  ObjectList<Sprite> slimes{};
  ObjectList<Sprite> bushes{};
  Camera camera{{.deadZone = {80, 60}, .limits = meadow, .zoom = 1.5, .pixelSnap = true}};
  Particles splashes{};
  int score = 0;

  void enter() {
    assets.load({{"hero", "assets/top_down/hero.png"},
                 {"slime", "assets/top_down/slime.png"},
                 {"bush", "assets/top_down/bush.png"},
                 {"grass", "assets/top_down/grass.png"}});
  }

  void buildLevel(Random& random) {
    hero = Sprite({.position = meadow.center(), .edges = EdgePolicy::Clamp}, {assets.image("hero")},
                  {{"stand", FlipbookClip::strip(1)}, {"walk", FlipbookClip::strip(4, 12)}});
    camera.teleport(hero.position);
    for (int i = 0; i < 45; ++i) {
      bushes.add(
          {{.position = random.inside(meadow), .size = {64, 64}, .immovable = true}, {assets.image("bush"), {64, 64}}});
    }
    for (int i = 0; i < 40; ++i) addSlime(random);
  }

  void addSlime(Random& random) {
    const double hopRate = random.between(5, 8);  // Not below: compilers take a call's arguments in different orders.
    Sprite slime({.position = random.inside(meadow), .velocity = random.direction() * 50}, {assets.image("slime")},
                 {{"hop", FlipbookClip::strip(4, hopRate)}});
    slime.look.tint = Color::hsl(random.between(200, 420), 1, 0.72);
    slimes.add(slime);
  }

  void update(Step& step) {
    assets.update(step);
    if (!assets.ready()) return;
    if (bushes.empty()) buildLevel(step.random());

    hero.velocity = step.input().movement() * speed;
    hero.play(hero.velocity == Vec2{} ? "stand" : "walk");
    if (hero.velocity.x != 0) hero.look.flipX = hero.velocity.x < 0;
    hero.update(step.dt(), meadow);
    for (Sprite& bush : bushes) separate(hero, bush);
    camera.follow(hero.position, step.dt());

    splashes.update(step.dt());
    slimes.update(step.dt(), meadow);
    for (Sprite& slime : slimes) {
      const Vec2 away = slime.position - hero.position;
      const bool scared = length(away) < 110;
      if (overlaps(hero, slime)) {
        catchSlime(slime, step.random());
      } else if (scared || step.random().chance(step.dt() / 3)) {
        slime.velocity = scared ? away * (130 / length(away)) : step.random().direction() * 50;
      }
    }
  }

  void catchSlime(Sprite& slime, Random& random) {
    slime.alive = false;
    score += 10;
    camera.shake(4, 0.25);
    splashes.burst(random, slime.position, 28,
                   {.speed = {40, 220}, .radius = {2, 4}, .lifetime = {0.3, 0.7}, .drag = 4, .color = slime.look.tint});
    addSlime(random);
  }

  void draw(Canvas& canvas, const Frame& frame) const {
    if (bushes.empty()) return drawLoadingScreen(canvas, assets);
    canvas.setImageSmoothingEnabled(false);
    drawThrough(canvas, camera, frame, [&] {
      fillBox(canvas, meadow, Canvas::createPattern(assets.image("grass")));
      drawObjects(canvas, slimes, frame);
      drawObjects(canvas, bushes, frame);
      hero.draw(canvas, frame);
      drawParticles(canvas, splashes, frame);
    });

    fillBox(canvas, {630, 16, 154, 44}, Color("#0c0e1ac8"), 10);
    drawCell(canvas, {assets.image("slime")}, {}, {640, 18, 32, 32}, {.tint = "#ff9ad5"});
    drawLabel(canvas, std::to_string(score), {770, 47}, {.size = 24, .align = TextAlign::Right, .bold = true});
    drawHints(canvas, {{"Arrows", "catch the slimes"}, {"stage", "first stage"}, {"Esc", "pause"}});
  }
};

struct TopDown {
  Scenes<Starter, Hunt> stages;

  void start(Step& step) { step.flagNumber("stage") == 2 ? stages.change(Hunt{}) : stages.change(Starter{}); }

  void update(Step& step) {
    if (step.input().pressed("stage") && !stages.leaving()) {
      const Transition iris{.duration = 0.8, .style = TransitionStyle::Iris};
      stages.is<Starter>() ? stages.change(Hunt{}, iris) : stages.change(Starter{}, iris);
    }
    stages.update(step);
  }

  void draw(Canvas& canvas, const Frame& frame) const { drawScenes(canvas, stages, frame); }
};

int main(int argc, char** argv) {
  return run<TopDown>(argc, argv,
                      {.title = "Top-down",
                       .background = "#1a1a2e",
                       .actions = {{"stage", {Key::Enter, Key::PadA}}},
                       .flags = {{"stage", "The stage to start in: 1 or 2", "1"}}});
}
