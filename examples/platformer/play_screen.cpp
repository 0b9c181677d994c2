#include "screens.hpp"
#include "sounds.hpp"
#include "sprites.hpp"

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <cmath>

namespace platformer {
namespace {

constexpr Color plate{24, 20, 38, 170};

Controls readControls(const Input& input) {
  const Gamepad& pad = input.pad();
  return {.run = clamp(input.axis("left", "right") + 1.4 * pad.leftStick().x, -1, 1),
          .jumpPressed = input.pressed("jump"),
          .jumpHeld = input.down("jump"),
          .drop = input.down("down") || pad.leftStick().y > 0.8};
}

std::string hintText(std::string_view hint, const Profile& profile) {
  if (hint == "move") {
    return controlLabel("left") + ' ' + controlLabel("right") +
           std::string(profile.say("  run      ", "  奔跑      ")) + controlLabel("jump") +
           std::string(profile.say("  jump", "  跳跃"));
  }
  if (hint == "jump") return std::string(profile.say("Hold it to jump higher", "按住跳跃键，跳得更高"));
  if (hint == "wall") return std::string(profile.say("Jump at a wall, then jump again", "跳向墙壁，再跳一次"));
  return std::string(profile.say("These stones will not hold for long", "这些石头撑不了多久"));
}

void drawSigns(Canvas& canvas, const Frame& frame, const Play& play, const Profile& profile) {
  for (const MapObject& sign : play.level.map.layer("things").objects) {
    const double nearness = 1 - smoothstep(70, 90, distance(play.level.hero.feet(), sign.position));
    if (sign.type != "sign" || nearness == 0) continue;
    const std::string text = hintText(sign.properties.text("hint"), profile);
    const Vec2 at = play.view.camera().toScreen(sign.position + Vec2{0, 24}, frame);
    canvas.save();
    canvas.setGlobalAlpha(nearness);
    canvas.setFont("20px sans-serif");
    fillBox(canvas, Rect::fromCenter(at, {canvas.measureText(text).width + 32, 40}), plate, 12);
    drawLabel(canvas, text, at + Vec2{0, 7}, {.size = 20, .align = TextAlign::Center});
    canvas.restore();
  }
}

void drawStatus(Canvas& canvas, const Play& play, const SpriteSheet& sheet) {
  const Level& level = play.level;
  canvas.setImageSmoothingEnabled(false);
  fillBox(canvas, {16, 16, 244 + 36.0 * level.allGems, 52}, plate, 14);
  for (int i = 0; i < Hero::maxHearts; ++i) {
    drawTag(canvas, sheet, i < level.hero.hearts ? "heart" : "heart lost", {46.5 + 36 * i, 43}, 0, {.scale = 3});
  }
  drawTag(canvas, sheet, "coin", {170, 42}, 0, {.scale = 3});
  drawLabel(canvas, std::to_string(level.coins), {194, 51}, {.size = 26, .bold = true});
  for (int i = 0; i < level.allGems; ++i) {
    const Color tint = i < level.gems ? Color{255, 255, 255} : Color{70, 70, 100, 200};
    drawTag(canvas, sheet, "gem", {268.0 + 36 * i, 42}, 0, {.scale = 2, .tint = tint});
  }
  const double middle = screenSize.x / 2;
  fillBox(canvas, {middle - 70, 16, 140, 52}, plate, 14);
  drawLabel(canvas, std::to_string(play.score()), {middle, 52}, {28, "#fff7b0", TextAlign::Center, true});
}

void drawBanner(Canvas& canvas, std::string_view text, double alpha) {
  if (alpha <= 0) return;
  canvas.save();
  canvas.setGlobalAlpha(alpha);
  fillBox(canvas, {0, 130, screenSize.x, 76}, plate);
  drawCaption(canvas, text, 168, 36);
  canvas.restore();
}

}  // namespace

void Play::begin(int number, int scoreBefore, const Shared& shared, Screens& screens) {
  const Result<Level> level = Level::build(shared.map(number));
  if (!level) return warnOnce(std::string(levelNames[number]) + ".tmx: " + level.error().message);
  screens.change(Play{number, scoreBefore, *level, LevelView(*level, shared.sheet())}, iris);
}

void Play::update(Step& step, Shared& shared, Screens& screens) {
  const bool playing = level.outcome == Level::Outcome::Playing;
  const bool lostPad = step.input().pad().justDisconnected();
  if (playing && (step.input().pressed("pause") || lostPad)) screens.push(Pause{});
  level.update(readControls(step.input()), step.dt());
  view.update(level, step.dt(), step.random(), shared.profile.settings.shake);
  for (const Event& event : level.events) playSound(step.audio(), event, level);
  if (playing) {
    step.audio().playMusic(music(static_cast<Tune>(number)), {.crossFade = 0.4});
    return;
  }

  const bool won = level.outcome == Level::Outcome::Won;
  if (sinceEnd == 0) step.audio().stopMusic(0.3);
  sinceEnd += step.dt();
  if (sinceEnd < (won ? 3 : 1)) return;
  BestScore& best = shared.profile.best;
  if (won && number + 1 < levelCount) return begin(number + 1, score(), shared, screens);
  Ending ending{.won = won, .score = score(), .isBest = score() > best.score};
  if (ending.isBest) {
    best.score = score();
    step.save("best", best);
    ending.menu.setFocus(won ? 0 : 1);
  }
  if (!won) playGameOver(step.audio());
  screens.push(ending);
}

void Play::draw(Canvas& canvas, const Frame& frame, const Shared& shared) const {
  const Profile& profile = shared.profile;
  view.draw(canvas, frame, level);
  drawSigns(canvas, frame, *this, profile);
  drawStatus(canvas, *this, shared.sheet());
  const std::string_view names[] = {profile.say("1 · Clover Meadow", "第一关 · 青草原"),
                                    profile.say("2 · Ember Ridge", "第二关 · 落霞岭"),
                                    profile.say("3 · Moonlit Peaks", "第三关 · 明月峰")};
  if (frame.dt == 0 && level.time > 0) return;  // A menu is over it.
  drawBanner(canvas, names[number], 1 - smoothstep(1.8, 2.3, level.time));
  if (level.outcome == Level::Outcome::Won) {
    drawBanner(canvas, profile.say("Level clear!", "过关！"),
               smoothstep(0.2, 0.5, sinceEnd) - smoothstep(2.6, 2.9, sinceEnd));
  }
}

}  // namespace platformer
