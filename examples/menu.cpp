// One menu with tabs, cards and settings, skinned by the nine-slices of a sheet.
// It works alike by pointer, touch, keys and pad.

#include <gesso/gesso.hpp>

using namespace gesso;

struct Upgrade {
  std::string name;
  std::string icon;
  std::string description;
  int level = 1;
};

struct Armoury {
  Assets assets{};
  Menu menu{{.area = Rect{0, 130, 800, 386}, .width = 660, .rowHeight = 48, .gap = 12}};
  int tab = 0;
  std::vector<Upgrade> upgrades{{"Keen edge", "sword", "Every blow deals a fifth more damage."},
                                {"Stout heart", "heart", "Gain a heart, and heal all the others."},
                                {"Storm call", "bolt", "Lightning leaps to one more foe."},
                                {"Bulwark", "shield", "Shrug off the first hit of each wave."},
                                {"Green brew", "flask", "Leave a trail of poison as you run."},
                                {"Lodestone", "magnet", "Gems fly to you from twice as far."}};
  double volume = 0.8;
  std::vector<Action> actions{{"Attack", {Key::KeyJ, Key::PadX}},
                              {"Dash", {Key::ShiftLeft, Key::PadY}},
                              {"Guard", {Key::KeyK, Key::PadLeftTrigger}}};
  Sound tick = synthesize({.wave = Waveform::Triangle, .frequency = 660, .duration = 0.06});

  void start(Step& step) {
    assets.load({{"skin", "assets/menu/skin.json", loadSheet}});
    step.audio().setMasterVolume(volume);
  }

  void update(Step& step) {
    assets.update(step);
    menu.update(step, [&](MenuRows& rows) {
      rows.tabs(tab, {"Upgrades", "Options", "Controls"});
      if (tab == 0) listUpgrades(step, rows);
      if (tab == 1) listOptions(step, rows);
      if (tab == 2) {
        for (Action& action : actions) rows.binding(action.name, action);
      }
    });
    if (menu.event() != MenuEvent::None) step.audio().play(tick);
  }

  void listUpgrades(Step& step, MenuRows& rows) {
    bool deal = false;
    rows.columns(3);
    for (Upgrade& upgrade : std::span(upgrades).first(3)) {
      const std::string title = upgrade.name + ' ' + std::to_string(upgrade.level);
      if (!rows.card(title, {.description = upgrade.description, .icon = upgrade.icon, .height = 264})) continue;
      ++upgrade.level;
      deal = true;
    }
    rows.columns(2);
    if (rows.button("Deal again")) deal = true;
    if (rows.button("Start over")) upgrades = Armoury().upgrades;
    if (deal) step.random().shuffle(upgrades);
  }

  void listOptions(Step& step, MenuRows& rows) {
    if (rows.slider("Volume", volume)) step.audio().setMasterVolume(volume);
    bool fullScreen = step.window().fullScreen();
    if (rows.toggle("Full screen", fullScreen)) step.window().setFullScreen(fullScreen);
  }

  void draw(Canvas& canvas) const {
    const auto* sheet = assets.find<SpriteSheet>("skin");
    if (!sheet) return drawLoadingScreen(canvas, assets);
    drawGlow(canvas, {400, 120}, 560, Color("#5b2f86"));
    drawLabel(canvas, "LEVEL UP", {400, 76},
              {.size = 44, .color = "#ffd666", .align = TextAlign::Center, .bold = true});
    canvas.setImageSmoothingEnabled(false);
    const MenuSkin skin{.sheet = *sheet,
                        .scale = 3,
                        .panel = "panel",
                        .padding = 27,
                        .row = "row",
                        .focusedRow = "row_lit",
                        .card = "card",
                        .focusedCard = "card_lit",
                        .tab = "tab",
                        .openTab = "tab_open",
                        .focusedTab = "tab_lit",
                        .well = "well",
                        .fill = "fill",
                        .knob = "knob"};
    drawMenu(canvas, menu, {.accent = "#ffd666"}, skin);
    drawHints(canvas, {{"Arrows", "move"}, {"Enter", "choose"}, {"Q E", "turn the tabs"}});
  }
};

int main(int argc, char** argv) { return run<Armoury>(argc, argv, {.title = "Menu", .background = "#120d1f"}); }
