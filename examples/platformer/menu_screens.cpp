#include "screens.hpp"
#include "sounds.hpp"
#include "sprites.hpp"

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/ui/hud.hpp>
#include <gesso/sim/math/scalar.hpp>

namespace platformer {
namespace {

constexpr Color titleBackground{0x2c, 0x3e, 0x50};
constexpr Color gold{255, 217, 74};

void dimScreen(Canvas& canvas, double alpha) {
  fillBox(canvas, {0, 0, screenSize.x, screenSize.y}, Color{}.withAlpha(alpha));
}

/// Runs the options if they are open, and returns whether they were.
bool updateOptions(std::optional<OptionsPage>& options, Step& step, Profile& profile) {
  if (!options) return false;
  if (!options->update(step, profile)) options.reset();
  return true;
}

std::string labelled(std::string_view label, int number) { return std::string(label) + "  " + std::to_string(number); }

/// The fox, running through the night for ever.
void drawNightRun(Canvas& canvas, const Shared& shared, double time) {
  const TileMap& night = shared.map(levelCount - 1);
  const TileMap& meadow = shared.map(0);
  canvas.save();
  canvas.scale(zoom, zoom);
  canvas.setImageSmoothingEnabled(false);
  const auto scroll = [&](const Image& image, double speed, double y, double alpha) {
    canvas.setGlobalAlpha(alpha);
    for (const double x : {0, image.width()}) canvas.drawImage(image, x - wrap(time * speed, 0, image.width()), y);
  };
  canvas.drawImage(night.layer("sky").image, 0, 0);
  fillBox(canvas, {142, 74, 100, 46}, titleBackground);  // A star among the letters would read as an accent.
  scroll(night.layer("mid").image, 12, 118, 0.45);
  scroll(night.layer("near").image, 30, 134, 0.8);
  canvas.setGlobalAlpha(1);
  const double ground = 200;
  const GridCell turf{2, meadow.cells().rows - 3};
  for (int i = 0; i < 26; ++i) {
    const MapTile tile = meadow.layer("ground").tile({turf.column + i % 2, turf.row});
    meadow.drawTile(canvas, tile, {i * 16 - wrap(time * 70, 0, 32), ground, 16.25, 16});
  }
  for (int i = 0; i < 9; ++i) {
    const Vec2 at{56 - 7.0 * i + 3 * math::sin(2 * time + i), ground - 14 - i + 5 * math::sin(3 * time - 0.9 * i)};
    drawGlow(canvas, at, 9 - 0.7 * i, {255, 150, 50, 200});
  }
  drawTag(canvas, shared.sheet(), "fox run", {76, ground}, time, {.pivot = bottomPivot});
  canvas.restore();
}

}  // namespace

void Title::update(Step& step, Shared& shared, Screens& screens) {
  Profile& profile = shared.profile;
  step.audio().playMusic(music(Tune::Title), {.crossFade = 0.5});
  if (updateOptions(options, step, profile)) return;
  menu.update(step, [&](MenuRows& rows) {
    if (rows.button(profile.say("Play", "开始游戏"))) Play::begin(0, 0, shared, screens);
    if (rows.button(profile.say("Options", "选项"))) options.emplace();
    if (rows.button(profile.say("中文", "English"))) {
      profile.settings.language = profile.settings.language == 1 ? 0 : 1;
      step.save("settings", profile.settings);
    }
  });
  playSound(step.audio(), menu.event());
}

void Title::draw(Canvas& canvas, const Frame& frame, const Shared& shared) const {
  const Profile& profile = shared.profile;
  fillBox(canvas, {0, 0, screenSize.x, screenSize.y}, titleBackground);
  drawNightRun(canvas, shared, frame.time);
  if (options) {
    dimScreen(canvas, 0.3);
    return options->draw(canvas, profile);
  }
  const Vec2 middle = screenSize / 2;
  canvas.setImageSmoothingEnabled(false);
  drawGlow(canvas, middle - Vec2{0, 170}, 150, {255, 140, 50, 70});
  drawTag(canvas, shared.sheet(), "fox idle", middle - Vec2{0, 108}, frame.time, {.scale = 6, .pivot = bottomPivot});
  drawLabel(canvas, profile.say("Foxfire", "狐火"), middle - Vec2{0, 50}, {48, "#ecf0f1", TextAlign::Center, true});
  const bool touched = controlLabel(Key::Enter).empty();
  drawLabel(canvas,
            touched ? profile.say("Tap to choose", "点击选择") : profile.say("Press Enter to start", "按回车键开始"),
            middle + Vec2{0, 20}, {24, "#ecf0f1", TextAlign::Center});
  if (profile.best.score > 0) {
    drawCaption(canvas, labelled(profile.say("Best", "最高分"), profile.best.score) + "  ·  " + profile.best.name, 568,
                20, gold);
  }
  drawGameMenu(canvas, menu, profile);
}

void Pause::update(Step& step, Shared& shared, Screens& screens) {
  Profile& profile = shared.profile;
  if (updateOptions(options, step, profile)) return;
  const Play& play = *screens.find<Play>();
  bool resume = false;
  menu.update(step, [&](MenuRows& rows) {
    resume = rows.button(profile.say("Resume", "继续"));
    if (rows.button(profile.say("Restart level", "重玩本关")))
      Play::begin(play.number, play.scoreBefore, shared, screens);
    if (rows.button(profile.say("Options", "选项"))) options.emplace();
    if (rows.button(profile.say("Main menu", "主菜单"))) screens.change(Title{}, iris);
  });
  playSound(step.audio(), menu.event());
  const bool toggled = step.input().pressed("pause") && menu.event() != MenuEvent::Chosen;
  if (resume || toggled || menu.backPressed()) screens.pop();
}

void Pause::draw(Canvas& canvas, const Frame& /*frame*/, const Shared& shared) const {
  dimScreen(canvas, 0.5);
  if (options) return options->draw(canvas, shared.profile);
  drawCaption(canvas, shared.profile.say("PAUSED", "暂停"), 220, 32, "white");
  drawGameMenu(canvas, menu, shared.profile);
}

void Ending::update(Step& step, Shared& shared, Screens& screens) {
  Profile& profile = shared.profile;
  const Play& play = *screens.find<Play>();
  if (won) step.audio().playMusic(music(Tune::Title), {.crossFade = 1});
  menu.update(step, [&](MenuRows& rows) {
    if (isBest && rows.textField(profile.say("Your name", "你的名字"), profile.best.name, 12))
      step.save("best", profile.best);
    if (rows.button(won ? profile.say("Play again", "再玩一次") : profile.say("Try again", "再试一次"))) {
      Play::begin(won ? 0 : play.number, won ? 0 : play.scoreBefore, shared, screens);
    }
    if (rows.button(profile.say("Main menu", "主菜单"))) screens.change(Title{}, iris);
  });
  playSound(step.audio(), menu.event());
}

void Ending::draw(Canvas& canvas, const Frame& frame, const Shared& shared) const {
  const Profile& profile = shared.profile;
  canvas.setGlobalAlpha(smoothstep(0, 0.3, menu.age()));
  dimScreen(canvas, 0.62);
  canvas.setImageSmoothingEnabled(false);
  drawTag(canvas, shared.sheet(), won ? "fox cheer" : "fox hurt", {screenSize.x / 2, 176}, frame.time,
          {.scale = 5, .pivot = bottomPivot});
  drawCaption(canvas, won ? profile.say("Home at last!", "终于到家了！") : profile.say("Game over", "游戏结束"), 216,
              48);
  drawCaption(canvas, labelled(profile.say("Score", "得分"), score), 274, 28);
  const std::string best = labelled(profile.say("Best", "最高分"), profile.best.score);
  drawCaption(canvas, isBest ? profile.say("A new best!", "新纪录！") : best, 312, 20, gold);
  drawGameMenu(canvas, menu, profile);
}

}  // namespace platformer
