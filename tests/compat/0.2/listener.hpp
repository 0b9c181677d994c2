#pragma once

// A game that only notes what each step gives it, so that no arithmetic stands between a replay and its check.

#include <gesso/engine.hpp>

namespace compat {

using namespace gesso;

struct Listener {
  static constexpr MultiplayerOptions multiplayer{.maxPlayers = 3};

  Assets assets{};
  std::map<std::string, std::string> latest{};
  std::vector<std::string> changes{};  ///< As "STEP NAME VALUE".

  static RunOptions options() {
    return {.title = "Compat 0.2",
            .size = {160, 120},
            .scaling = Scaling::Resize,
            .actions = {{"jump", {Key::Space, Key::Enter, Key::PadA}}},
            .flags = {{"name", "A name", "nobody"}}};
  }

  /// In quarters.
  static std::string text(double number) { return std::to_string(static_cast<int>(number * 4)); }
  static std::string text(Vec2 point) { return text(point.x) + ',' + text(point.y); }

  void note(const Step& step, const std::string& name, const std::string& value, const std::string& usual = "") {
    std::string& before = latest.try_emplace(name, usual).first->second;
    if (before != value) changes.push_back(std::to_string(step.index()) + ' ' + name + ' ' + value);
    before = value;
  }
  void noteFlag(const Step& step, const std::string& name, bool on) { note(step, name, on ? "on" : "off", "off"); }

  void start(Step& step) {
    assets.load({{"tiles", "assets/tiles.png"}});
    note(step, "name", std::string(step.flagText("name")));
    noteFlag(step, "online", step.online());
  }

  void update(Step& step) {
    assets.update(step);
    noteFlag(step, "loaded", assets.ready());
    note(step, "size", text(step.size()), "640,480");
    note(step, "speed", text(tweak("speed", 1.0, 0.0, 9.0)), "4");
    noteDevices(step);
    noteSaves(step);
    for (const PlayerSeat& player : step.players()) {
      const std::string seat = "player" + std::to_string(player.index());
      note(step, seat, player.connected() ? "here" : player.joined() ? "away" : "gone", "gone");
      noteFlag(step, seat + ".jump", player.input().down("jump"));
      note(step, seat + ".stick", text(player.input().pad().leftStick()), "0,0");
    }
  }

  void noteDevices(Step& step) {
    const Input& input = step.input();
    noteFlag(step, "pressed", input.pressed(Key::F1));
    noteFlag(step, "down", input.down(Key::F1));
    note(step, "pointer", text(input.pointer()), "0,0");
    note(step, "motion", text(input.pointerMotion()), "0,0");
    note(step, "wheel", text(input.wheel()), "0,0");
    note(step, "text", std::string(input.text()));
    note(step, "touch", input.touches().empty() ? "" : text(input.touches().front().position));
    WindowControl& window = step.window();
    noteFlag(step, "unfocused", !window.focused());
    noteFlag(step, "fullScreen", window.fullScreen());
    noteFlag(step, "closing", window.closeRequested());
    window.keepOpen();
  }

  void noteSaves(Step& step) {
    noteFlag(step, "saveFailed", step.saveFailed());
    noteFlag(step, "saveChanged", step.saveChanged("best"));
    if (step.index() != 1) return;
    note(step, "best", text(*step.load<double>("best")));
    note(step, "absent", text(*step.load<double>("absent", 2)));
    noteFlag(step, "unread", step.hasSave("unread"));
    noteFlag(step, "damaged", !step.load<double>("damaged"));
  }

  void draw(Canvas& /*canvas*/) const {}
};

}  // namespace compat
