#include <gesso/sim/input/key.hpp>

#include <algorithm>
#include <array>

namespace gesso {
namespace {

/// Keys with consecutive numbers. Each name is followed by a space.
struct KeyRun {
  Key first;
  std::string_view names;
};

constexpr KeyRun keyRuns[] = {
    {Key::KeyA,
     "KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU "
     "KeyV KeyW KeyX KeyY KeyZ Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Enter Escape "
     "Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash "},
    {Key::Semicolon,
     "Semicolon Quote Backquote Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen "
     "ScrollLock Pause Insert Home PageUp Delete End PageDown ArrowRight ArrowLeft ArrowDown ArrowUp NumLock "
     "NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 "
     "Numpad6 Numpad7 Numpad8 Numpad9 Numpad0 NumpadDecimal IntlBackslash ContextMenu "},
    {Key::IntlRo, "IntlRo KanaMode IntlYen Convert NonConvert "},
    {Key::ControlLeft, "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight "},
    {Key::MouseLeft, "MouseLeft MouseMiddle MouseRight MouseBack MouseForward "},
    {Key::PadA,
     "PadA PadB PadX PadY PadLeftShoulder PadRightShoulder PadLeftTrigger PadRightTrigger PadBack PadStart "
     "PadLeftStick PadRightStick PadUp PadDown PadLeft PadRight PadGuide PadLeftStickLeft PadLeftStickRight "
     "PadLeftStickUp PadLeftStickDown PadRightStickLeft PadRightStickRight PadRightStickUp PadRightStickDown "},
};

constexpr auto namesByNumber = [] {
  std::array<std::string_view, static_cast<std::size_t>(detail::lastKey) + 1> table;
  table.fill("");
  for (auto [first, names] : keyRuns) {
    for (auto number = static_cast<std::size_t>(first); !names.empty(); ++number) {
      table[number] = names.substr(0, names.find(' '));
      names.remove_prefix(table[number].size() + 1);
    }
  }
  return table;
}();

}  // namespace

std::string_view keyName(Key key) {
  const auto number = static_cast<std::size_t>(key);
  return number < namesByNumber.size() ? namesByNumber[number] : "";
}

std::optional<Key> keyNamed(std::string_view name) {
  const auto found = std::ranges::find(namesByNumber, name);
  if (name.empty() || found == namesByNumber.end()) return std::nullopt;
  return static_cast<Key>(found - namesByNumber.begin());
}

}  // namespace gesso
