#pragma once

#include <gesso/sim/input/key.hpp>
#include <gesso/sim/math/vec2.hpp>

#include <string>

namespace gesso {

/// One thing that the player did. Games read `Input`; events are for those who feed it.
struct InputEvent {
  /// The numbers are stored in replays.
  enum class Type : std::uint8_t {
    KeyDown,        ///< `key`, and `device` for a pad button. On a key that is down, this is auto-repeat.
    KeyUp,          ///< As `KeyDown`.
    KeyHeld,        ///< As `KeyDown`, for a key that went down unseen: it is down without having been pressed.
    PointerMove,    ///< `value` is the new position.
    Wheel,          ///< `value` is in notches, right and down.
    Text,           ///< `text`.
    TouchStart,     ///< `device` names the finger; `value` is its position.
    TouchMove,      ///< As `TouchStart`.
    TouchEnd,       ///< As `TouchStart`.
    PadConnect,     ///< `device`.
    PadDisconnect,  ///< `device`.
    PadAxisMove,    ///< `device` and `axis`; `value.x` is from -1 to 1.
    FocusLost,      ///< Releases everything.
    FocusGained,
    PointerMotion,  ///< `value` is how far a captured pointer has moved.
    CloseRequest,   ///< The player wants to close the window.
    WindowChange,   ///< `value` is the window's size, and `device` is 1 in full screen.
    PlayerJoin,     ///< `player` comes, or comes back.
    PlayerDrop,     ///< `player` has lost their connection, and keeps their seat.
    PlayerLeave,    ///< `player` gives up their seat.
    Bind,           ///< Adds `key` to `player`'s action named `text`. `Key::None` empties it.
  };

  Type type = Type::KeyDown;
  Key key = Key::None;
  PadAxis axis = PadAxis::LeftX;
  int device = 0;
  Vec2 value{};
  std::string text{};
  /// In a game for several: the seat that it is for. With -1, it goes to whoever has that device.
  int player = -1;

  /// A key or button goes down.
  static InputEvent down(Key key, int pad = 0) { return {.type = Type::KeyDown, .key = key, .device = pad}; }
  /// A key or button comes up.
  static InputEvent up(Key key, int pad = 0) { return {.type = Type::KeyUp, .key = key, .device = pad}; }
  /// The pointer moves.
  static InputEvent move(Vec2 to) { return {.type = Type::PointerMove, .value = to}; }
  /// A stick or trigger moves.
  static InputEvent tilt(PadAxis axis, double value, int pad = 0) {
    return {.type = Type::PadAxisMove, .axis = axis, .device = pad, .value = {value, 0}};
  }

  friend bool operator==(const InputEvent&, const InputEvent&) = default;
};

}  // namespace gesso
