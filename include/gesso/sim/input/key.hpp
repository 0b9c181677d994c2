#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace gesso {

/// Anything that is up or down. Keyboard keys are physical places, named as the web's `KeyboardEvent.code`: `KeyW` is
/// above `KeyS` in every layout. Pad buttons are places too, named as on an Xbox pad: `PadA` is the bottom one.
/// The numbers are stored in replays. They are USB usage IDs, and for pads follow the web's standard mapping.
enum class Key : std::uint16_t {
  // clang-format off
  None = 0,
  KeyA = 4, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS,
  KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
  Digit0, Enter, Escape, Backspace, Tab, Space, Minus, Equal, BracketLeft, BracketRight, Backslash,
  Semicolon = 51, Quote, Backquote, Comma, Period, Slash, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
  PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End, PageDown, ArrowRight, ArrowLeft, ArrowDown,
  ArrowUp, NumLock, NumpadDivide, NumpadMultiply, NumpadSubtract, NumpadAdd, NumpadEnter, Numpad1, Numpad2, Numpad3,
  Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9, Numpad0, NumpadDecimal, IntlBackslash, ContextMenu,
  IntlRo = 135, KanaMode, IntlYen, Convert, NonConvert,
  ControlLeft = 224, ShiftLeft, AltLeft, MetaLeft, ControlRight, ShiftRight, AltRight, MetaRight,
  MouseLeft = 240, MouseMiddle, MouseRight, MouseBack, MouseForward,
  PadA = 256, PadB, PadX, PadY, PadLeftShoulder, PadRightShoulder, PadLeftTrigger, PadRightTrigger, PadBack, PadStart,
  PadLeftStick, PadRightStick, PadUp, PadDown, PadLeft, PadRight, PadGuide,
  // A stick presses these when it is pushed over half way.
  PadLeftStickLeft, PadLeftStickRight, PadLeftStickUp, PadLeftStickDown,
  PadRightStickLeft, PadRightStickRight, PadRightStickUp, PadRightStickDown,
  // clang-format on
};

namespace detail {
inline constexpr Key lastKey = Key::PadRightStickDown;
}

/// One direction of a stick, or a trigger.
enum class PadAxis : std::uint8_t { LeftX, LeftY, RightX, RightY, LeftTrigger, RightTrigger };

/// The enumerator's name, such as "ArrowLeft"; empty for `None` and for a number that is no key.
std::string_view keyName(Key key);
/// The opposite of `keyName`; nothing for an unknown name.
std::optional<Key> keyNamed(std::string_view name);

}  // namespace gesso
