#pragma once

#include <gesso/sim/input/key.hpp>
#include <gesso/sim/math/vec2.hpp>

namespace gesso {

namespace detail {

/// A key, button or action, with its edges since the last step.
struct ButtonState {
  int presses = 0;
  int repeats = 0;
  bool down = false;
  bool released = false;
};

}  // namespace detail

/// How many pads can be connected at once.
inline constexpr int maxGamepads = 8;

/// One player's pad. An absent pad reads as released and centred.
class Gamepad {
 public:
  /// Whether a pad is plugged in for this player.
  bool connected() const { return connection_.down; }
  /// Whether it was plugged in since the last step.
  bool justConnected() const { return connection_.presses > 0; }
  /// Whether it was unplugged since the last step.
  bool justDisconnected() const { return connection_.released; }

  /// Whether the button is held.
  bool down(Key button) const { return state(button).down; }
  /// Whether the button went down since the last step.
  bool pressed(Key button) const { return state(button).presses > 0; }
  /// Whether the button came up since the last step.
  bool released(Key button) const { return state(button).released; }

  /// From -1 to 1, right and down (triggers from 0). 0 within `deadZone`, and the raw value beyond it.
  double axis(PadAxis axis, double deadZone = 0.1) const;
  /// Zero within a round dead zone. From its rim the length grows to 1 at a full push, in every direction.
  Vec2 leftStick(double deadZone = 0.2) const;
  /// As `leftStick`.
  Vec2 rightStick(double deadZone = 0.2) const;

 private:
  friend class Input;
  static constexpr int buttonCount = static_cast<int>(detail::lastKey) - static_cast<int>(Key::PadA) + 1;
  static constexpr int axisCount = static_cast<int>(PadAxis::RightTrigger) + 1;

  detail::ButtonState state(Key button) const;
  double push(Key stickDirection) const;

  detail::ButtonState connection_;
  detail::ButtonState buttons_[buttonCount];
  double axes_[axisCount] = {};
};

}  // namespace gesso
