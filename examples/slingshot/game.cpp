#include "game.hpp"

namespace slingshot {
namespace {

constexpr double longestPull = 100;
constexpr double speedPerPull = 8.6;

}  // namespace

RunOptions Game::options() {
  return {.title = "Slingshot",
          .size = field.size(),
          .background = "#3b3f8f",
          .actions = {{"fire", {Key::Space, Key::PadA}},
                      {"undo", {Key::KeyZ, Key::Backspace, Key::PadB}},
                      {"skip", {Key::KeyN, Key::PadY}}},
          .flags = {{"level", "The level to start in: 1 to 3", "1"}},
          .touchControls = {.right = {"undo", "skip"}}};
}

void Game::start(Step& step) { begin(static_cast<int>(clamp(step.flagNumber("level"), 1, levelCount)) - 1); }

void Game::begin(int next) {
  level = next % levelCount;
  round = Round::ofLevel(level);
  beforeShots.clear();
  wonFor = 0;
}

void Game::aim(Step& step) {
  const Input& input = step.input();
  if (input.pressed(Key::MouseLeft)) grabbedAt = input.pointer();
  const bool dragged = grabbedAt && distance(*grabbedAt, input.pointer()) > 12;
  pull = dragged ? input.pointer() - *grabbedAt : pull - input.movement() * (60 * step.dt());
  pull *= std::min(1.0, longestPull / length(pull));
  const bool letGo = dragged && !input.down(Key::MouseLeft);
  if (!input.down(Key::MouseLeft)) grabbedAt.reset();
  if (!loaded() || !(letGo || input.pressed("fire"))) return;

  beforeShots.push_back(round);
  round.shoot(-pull * speedPerPull);
  static const Sound twang =
      synthesize({.wave = Waveform::Triangle, .frequency = 150, .endFrequency = 520, .duration = 0.18});
  step.audio().play(twang);
}

void Game::showWrecks(Step& step) {
  static const Sound knock = synthesize({.wave = Waveform::Noise, .frequency = 500, .duration = 0.07});
  static const Sound pop =
      synthesize({.wave = Waveform::Sine, .frequency = 420, .endFrequency = 1300, .duration = 0.14});
  if (round.loudestKnock > 90) step.audio().play(knock, {.volume = std::min(1.0, round.loudestKnock / 600)});
  for (const Wreck& wreck : round.wrecks) {
    debris.burst(step.random(), wreck.at, 26,
                 {.speed = {40, 240},
                  .radius = {2, 6},
                  .lifetime = {0.4, 0.9},
                  .gravity = 500,
                  .color = colorOf(wreck.material)});
    if (wreck.material == Imp) step.audio().play(pop);
  }
}

void Game::update(Step& step) {
  if (step.input().pressed("skip") || wonFor > 2.5) begin(level + 1);
  if (step.input().pressed("undo") && !beforeShots.empty()) {
    round = beforeShots.back();
    beforeShots.pop_back();
    flash = 1;
  }
  aim(step);
  round.update(step.dt());
  debris.update(step.dt());
  showWrecks(step);
  wonFor = round.imps() == 0 ? wonFor + step.dt() : 0;
  flash = moveToward(flash, 0, 3 * step.dt());
}

/// The first part of the stone's way, up to whatever it would meet.
void Game::drawAim(Canvas& canvas) const {
  Body ghost(
      {.position = fork, .velocity = -pull * speedPerPull, .radius = stoneRadius, .gravity = round.world.gravity});
  for (int dot = 0; dot < 14; ++dot) {
    ghost.update(0.04);
    if (!round.world.overlapping(ghost).empty()) return;
    fillCircle(canvas, ghost.position, 3.6 - dot * 0.15, Color("white").withAlpha(0.9 - dot * 0.055));
  }
}

void Game::draw(Canvas& canvas, const Frame& frame) const {
  drawBackdrop(canvas, frame.time);
  const Vec2 quiver = pull * (0.4 * math::exp(-7 * round.sinceShot) * math::cos(45 * round.sinceShot));
  drawSling(canvas, fork + (loaded() ? pull : quiver), loaded());
  drawRound(canvas, round, frame);
  if (loaded()) drawAim(canvas);
  drawParticles(canvas, debris, frame);
  fillBox(canvas, field, Color("white").withAlpha(flash * 0.6));

  drawLabel(canvas, "Level " + std::to_string(level + 1), {24, 42}, {.size = 24, .bold = true});
  for (int stone = 0; stone < round.stones; ++stone) fillCircle(canvas, {33.0 + 24 * stone, 66}, 8, Color("#fff3c9"));
  const LabelLook banner{.size = 38, .align = TextAlign::Center, .bold = true};
  if (wonFor > 0) drawLabel(canvas, "All popped!", {400, 190}, banner);
  if (wonFor == 0 && round.stones == 0 && round.sinceShot > 4)
    drawLabel(canvas, "Take a shot back?", {400, 190}, banner);
  drawHints(canvas, {{"Drag", "pull and let go"},
                     {"Arrows", "aim"},
                     {"fire", "fire"},
                     {"undo", "take a shot back"},
                     {"skip", "next level"}});
}

}  // namespace slingshot
