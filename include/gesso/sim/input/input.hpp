#pragma once

#include <gesso/sim/input/gamepad.hpp>
#include <gesso/sim/input/input_event.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

namespace detail {
class Party;
}

/// A name for something that the player does, and the keys that do it.
struct Action {
  std::string name{};
  std::vector<Key> keys{};
  GESSO_FIELDS(name, keys)
};

/// A key, or the name of an action. An unknown name is reported once and reads as released.
struct Control {
  /// A key, a mouse button or a pad button.
  Control(Key which) : key(which) {}
  /// An action. The name is not copied.
  Control(const char* name) : action(name) {}
  Control(std::string_view name) : action(name) {}
  Control(const std::string& name) : action(name) {}

  Key key = Key::None;
  std::string_view action{};
};

/// One finger on the screen.
struct Touch {
  int id = 0;  ///< The same for as long as the finger stays down.
  Vec2 position{};
  bool started = false;  ///< Since the last step.
  bool ended = false;    ///< Since the last step; the touch is gone from the next.
};

/// How many fingers are followed at once.
inline constexpr int maxTouches = 32;

/// The state of keyboard, pointer, fingers and pads at one step. "Pressed" and "released" mean since the step before,
/// so each edge is seen by exactly one update, and a tap between two steps shows both.
/// Pad buttons read here stand for all pads together.
class Input {
 public:
  /// Binds "left", "right", "up" and "down" to the arrows, WASD and the directional pad.
  Input();

  /// Whether it is held.
  bool down(Control control) const { return state(control).down; }
  /// Whether it went down since the last step.
  bool pressed(Control control) const { return presses(control) > 0; }
  /// Whether it came up since the last step.
  bool released(Control control) const { return state(control).released; }
  /// More than 1 if it was pressed again before a step could run.
  int presses(Control control) const { return state(control).presses; }
  /// Presses and auto-repeats, for the editing keys of a text field.
  int strokes(Control control) const { return presses(control) + state(control).repeats; }

  /// 1 if it is held, and otherwise 0; but a direction of a stick gives how far it is pushed.
  double value(Control control) const;
  /// From -1 to 1; 0 when both are down.
  double axis(Control negative, Control positive) const { return value(positive) - value(negative); }
  /// The four direction actions, at most 1 long. Unless a stick is bound to them, the left sticks count too.
  Vec2 movement() const;

  /// In canvas pixels; outside the canvas when the pointer is. In a window, the first finger acts as the mouse too.
  Vec2 pointer() const { return pointer_; }
  /// The position after each move since the last step.
  std::span<const Vec2> pointerMoves() const { return pointerMoves_; }
  /// How far it has moved since the last step, in canvas pixels. A captured pointer has only this, and no edge stops
  /// it.
  Vec2 pointerMotion() const { return pointerMotion_; }
  /// Notches turned since the last step, right and down.
  Vec2 wheel() const { return wheel_; }
  /// UTF-8 typed or pasted since the last step. See `Step::captureText`.
  std::string_view text() const { return text_; }
  /// The fingers that are down, and those that have just lifted.
  std::span<const Touch> touches() const { return touches_; }
  /// A player's pad, from 0. Any other index reads as an absent one.
  const Gamepad& pad(int index = 0) const;

  /// Creates an action or replaces its keys. It is down while any of them is.
  void bind(std::string_view action, std::vector<Key> keys);
  /// Empty for an unknown action.
  std::span<const Key> keysOf(std::string_view action) const;
  /// The four directions, and then the others in the order in which they were made.
  std::vector<std::string_view> actionNames() const;

  // For a loop of your own: apply the events that came, update the game, end the step.

  /// An event that makes no sense, such as one for a ninth pad or with a NaN, does nothing.
  void apply(const InputEvent& event);
  /// Forgets the presses, releases, moves and text that the update has seen.
  void endStep();
  /// Events that bring this to the state of `other` and press nothing, as when a pause ends.
  std::vector<InputEvent> catchUpWith(const Input& other) const;

 private:
  friend class detail::Party;

  struct BoundAction {
    Action action;
    detail::ButtonState state;
  };

  detail::ButtonState state(Control control) const;
  void setKey(Key key, int pad, InputEvent::Type cause);
  void releasePad(int pad);
  void tilt(int pad, int axis, double value);
  /// Becomes all of them together, with each one's pad under their number.
  void combine(std::span<const Input* const> players);
  void applyTouch(const InputEvent& event);
  bool anyDown(std::span<const Key> keys) const;

  detail::ButtonState keys_[static_cast<int>(detail::lastKey) + 1];
  Gamepad pads_[maxGamepads];
  std::vector<BoundAction> actions_;
  Vec2 pointer_;
  std::vector<Vec2> pointerMoves_;
  Vec2 pointerMotion_;
  bool pointerSeen_ = false;
  Vec2 wheel_;
  std::string text_;
  std::vector<Touch> touches_;
};

}  // namespace gesso
