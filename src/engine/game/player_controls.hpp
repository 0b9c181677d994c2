#pragma once

#include <gesso/engine/game/options.hpp>

#include <utility>

namespace gesso {

enum class InputDevice { Keyboard, Pad, Touch };

/// What the player is holding. It is not game state: only `draw` learns of it, to name controls.
struct PlayerControls {
  InputDevice device = InputDevice::Keyboard;
  TouchControls buttons{};
  int player = -1;  ///< Whose bindings these are, in a match.
};

/// Lets `controlLabel` see the bindings and the player's controls while it lives.
class ControlScope {
 public:
  ControlScope(const Input& bindings, const PlayerControls& player)
      : input(bindings), controls(player), outer_(std::exchange(current(), this)) {}
  ControlScope(const ControlScope&) = delete;
  ControlScope& operator=(const ControlScope&) = delete;
  ~ControlScope() { current() = outer_; }

  /// Null outside `draw`.
  static const ControlScope*& current() {
    static thread_local const ControlScope* scope = nullptr;
    return scope;
  }

  const Input& input;
  const PlayerControls& controls;

 private:
  const ControlScope* outer_;
};

}  // namespace gesso
