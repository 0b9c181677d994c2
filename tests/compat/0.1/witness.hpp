#pragma once

#include <gesso/engine.hpp>

#include <string>
#include <vector>

namespace compat {

struct ThreeItems : gesso::BackgroundWork {
  int total() const override { return 3; }
  int done() const override { return 3; }
  void waitUntil(int) const override {}
};

/// The game of stored/events.replay, which has a variable step, every type of entry, and a rewind.
struct Witness {
  std::vector<double> dts{};
  std::string seen{};
  GESSO_FIELDS(dts, seen)

  static gesso::RunOptions options() {
    return {.title = "Witness", .size = {64, 48}, .scaling = gesso::Scaling::Resize, .variableStep = true};
  }

  void update(gesso::Step& step) {
    using gesso::Key;
    using gesso::Vec2;
    const gesso::Input& input = step.input();
    const auto note = [&](bool happened, const char* what) { seen += happened ? what : ""; };
    dts.push_back(step.dt());
    note(input.pressed(Key::KeyA), "down ");
    note(input.released(Key::KeyA), "up ");
    note(input.down(Key::KeyB) && !input.pressed(Key::KeyB), "held ");
    note(input.released(Key::KeyB), "blur ");
    note(input.pressed(Key::KeyZ), "rewound ");
    note(!input.pointerMoves().empty() && input.pointer() == Vec2{1.5, -2}, "move ");
    note(input.wheel() == Vec2{0, 3}, "wheel ");
    note(input.text() == "é", "text ");
    for (const gesso::Touch& touch : input.touches()) {
      note(touch.id == 4 && touch.position.y == 9, touch.started ? "touch " : touch.ended ? "lift " : "drag ");
    }
    note(input.pad(2).justConnected(), "plug ");
    note(input.pad(2).pressed(Key::PadX), "button ");
    note(input.pad(2).axis(gesso::PadAxis::RightY) == -0.5, "axis ");
    note(input.pad(2).justDisconnected(), "unplug ");
    note(step.size() == Vec2{32, 24}, "resize ");
    note(step.index() == 4 && step.observe(ThreeItems()) == 2, "observe ");
    note(step.saveFailed(), "full ");
    seen += "|";
  }

  void draw(gesso::Canvas&) const {}
};

}  // namespace compat
