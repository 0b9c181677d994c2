#include "options_page.hpp"

#include "sounds.hpp"

#include <gesso/engine/ui/draw_menu.hpp>
#include <gesso/engine/ui/hud.hpp>

namespace platformer {

bool OptionsPage::update(Step& step, Profile& profile) {
  Settings& settings = profile.settings;
  const std::uint64_t before = hashState(settings);
  bool done = false;
  menu.update(step, [&](MenuRows& rows) {
    rows.choice(profile.say("Language", "语言"), settings.language, {"English", "中文"});
    rows.slider(profile.say("Music", "音乐"), settings.music);
    rows.slider(profile.say("Sounds", "音效"), settings.effects);
    rows.toggle(profile.say("Screen shake", "屏幕震动"), settings.shake);
    rows.binding(profile.say("Left", "向左"), settings.left);
    rows.binding(profile.say("Right", "向右"), settings.right);
    rows.binding(profile.say("Jump", "跳跃"), settings.jump);
    rows.binding(profile.say("Drop down", "下落"), settings.down);
    if (rows.button(profile.say("Restore defaults", "恢复默认"))) settings = {.language = settings.language};
    done = rows.button(profile.say("Back", "返回"));
  });
  if (hashState(settings) != before) {
    settings.apply(step);
    step.save("settings", settings);
  }
  playSound(step.audio(), menu.event());
  return !done && !menu.backPressed();
}

void OptionsPage::draw(Canvas& canvas, const Profile& profile) const {
  drawCaption(canvas, profile.say("Options", "选项"), 58, 40);
  drawGameMenu(canvas, menu, profile);
}

void drawGameMenu(Canvas& canvas, const Menu& menu, const Profile& profile) {
  drawMenu(
      canvas, menu,
      {.row = {24, 32, 48, 235}, .accent = {214, 98, 32}, .waitingForKey = profile.say("Press a key…", "请按一个键…")});
}

void drawCaption(Canvas& canvas, std::string_view text, double y, double size, Color color) {
  drawLabel(canvas, text, {canvas.width() / 2.0, y + 0.35 * size}, {size, color, TextAlign::Center, size > 30});
}

}  // namespace platformer
