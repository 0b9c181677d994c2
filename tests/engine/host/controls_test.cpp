// Which buttons a touch screen gets, and what hints call the controls.

#include <gesso/engine/ui/hud.hpp>
#include <gesso/engine/ui/menu.hpp>

#include "engine/host/touch_layout.hpp"
#include "engine/host/watched.hpp"
#include "engine/ui/control_label.hpp"

namespace gesso::test {
namespace {

using Names = std::vector<std::string>;

struct Reader {
  static inline void (*read)(Step&) = nullptr;
  int steps = 0;

  void update(Step& step) {
    ++steps;
    if (read) read(step);
  }
  void draw(Canvas& /*canvas*/) const {}
};

TouchControls buttonsFor(const RunOptions& options, void (*read)(Step&)) {
  Reader::read = read;
  Watched<Reader> run(options);
  TouchLayout layout(options, run.simulation().input());
  const ControlWatch watch(&layout);
  run.tap(Key::KeyW);
  run.frames(3);
  return layout.buttons();
}

TEST(TouchLayout, HasTheActionsAndTheDirectionsAndKeysThatAreRead) {
  const RunOptions options{.actions = {{"jump", {Key::Space}}, {"fire", {Key::KeyX, Key::MouseLeft}}}};
  EXPECT_EQ(buttonsFor({}, nullptr), TouchControls{});
  EXPECT_EQ(buttonsFor(options, nullptr), TouchControls{.right = {"jump"}});
  EXPECT_EQ(buttonsFor({}, [](Step& step) { step.input().movement(); }).left, (Names{"left", "right", "up", "down"}));
  const TouchControls mixed = buttonsFor(options, [](Step& step) {
    for (const Key key : {Key::KeyR, Key::ArrowLeft, Key::Space, Key::MouseRight, Key::PadA}) step.input().down(key);
  });
  EXPECT_EQ(mixed, (TouchControls{.left = {"left"}, .right = {"jump", "KeyR"}}));
}

TEST(TouchLayout, LeavesOutMenusTypingAndWhatAGameDeclines) {
  const auto menu = [](Step& step) { Menu().update(step, [](MenuRows& rows) { rows.button("Play"); }); };
  const auto typing = [](Step& step) {
    for (int letter = 0; letter < 26; ++letter) step.input().down(Key(static_cast<int>(Key::KeyA) + letter));
  };
  const auto steering = [](Step& step) { step.input().movement(); };
  EXPECT_EQ(buttonsFor({}, menu), TouchControls{});
  EXPECT_EQ(buttonsFor({}, typing), TouchControls{});
  EXPECT_EQ(buttonsFor({.touchControls = {.automatic = false}}, steering).left, Names{});
  EXPECT_EQ(buttonsFor({.touchControls = {.right = {"up"}}}, steering), TouchControls{.right = {"up"}});
}

struct Hinting {
  int steps = 0;
  mutable Names shown{};
  GESSO_FIELDS(steps)
  GESSO_SKIP(shown)

  void update(Step& /*step*/) { ++steps; }
  void draw(Canvas& /*canvas*/) const {
    shown = {controlLabel("jump"), controlLabel("left")};
    for (const char* hint : {"fire", "Space", "R", "Click", "Arrows", "F3", "1-5"}) shown.push_back(hintLabel(hint));
  }
};

TEST(Hints, NameTheDeviceThatWasUsedLast) {
  Watched<Hinting> run({.actions = {{"jump", {Key::Space, Key::PadA}}, {"fire", {Key::MouseLeft, Key::PadX}}}});
  const Names onKeys{"Space", "←", "Click", "Space", "R", "Click", "Arrows", "F3", "1-5"};
  run.loop.handle(InputEvent::tilt(PadAxis::LeftX, 0.1));
  run.frames(1);
  EXPECT_EQ(run.game().shown, onKeys);

  run.tap(Key::PadB);
  run.frames(1);
  EXPECT_EQ(run.game().shown, (Names{"Pad A", "Pad ←", "Pad X", "Pad A", "R", "Pad X", "Stick", "F3", "1-5"}));

  run.loop.controls() = {InputDevice::Touch, {.left = {"left"}, .right = {"jump", "KeyR"}}};
  run.frames(1);
  EXPECT_EQ(run.game().shown, (Names{"jump", "←", "Tap", "jump", "R", "Tap", "Arrows", "", "1-5"}));

  run.tap(Key::KeyQ);
  run.frames(1);
  EXPECT_EQ(run.game().shown, onKeys);
}

}  // namespace
}  // namespace gesso::test
