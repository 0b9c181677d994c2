#include <gesso/engine/ui/menu.hpp>

namespace gesso {

std::string keyLabel(Key key) {
  // clang-format off
  constexpr std::pair<Key, const char*> own[] = {
      {Key::ArrowLeft, "←"}, {Key::ArrowRight, "→"}, {Key::ArrowUp, "↑"}, {Key::ArrowDown, "↓"},
      {Key::PadLeft, "Pad ←"}, {Key::PadRight, "Pad →"}, {Key::PadUp, "Pad ↑"}, {Key::PadDown, "Pad ↓"},
      {Key::PadLeftShoulder, "Pad LB"}, {Key::PadRightShoulder, "Pad RB"}, {Key::PadLeftTrigger, "Pad LT"},
      {Key::PadRightTrigger, "Pad RT"}, {Key::PadLeftStick, "Pad LS"}, {Key::PadRightStick, "Pad RS"},
      {Key::ShiftLeft, "Left Shift"}, {Key::ShiftRight, "Right Shift"}, {Key::ControlLeft, "Left Ctrl"},
      {Key::ControlRight, "Right Ctrl"}, {Key::AltLeft, "Left Alt"}, {Key::AltRight, "Right Alt"},
      {Key::MetaLeft, "Left Meta"}, {Key::MetaRight, "Right Meta"}, {Key::Escape, "Esc"},
      {Key::Minus, "-"}, {Key::Equal, "="}, {Key::BracketLeft, "["}, {Key::BracketRight, "]"}, {Key::Backslash, "\\"},
      {Key::Semicolon, ";"}, {Key::Quote, "'"}, {Key::Backquote, "`"}, {Key::Comma, ","}, {Key::Period, "."},
      {Key::Slash, "/"}};
  // clang-format on
  for (const auto& [known, label] : own) {
    if (known == key) return label;
  }
  const std::string_view name = keyName(key);
  if (key >= Key::PadLeftStickLeft) {
    constexpr const char* arrows[] = {"←", "→", "↑", "↓"};
    const int index = static_cast<int>(key) - static_cast<int>(Key::PadLeftStickLeft);
    if (!name.empty()) return std::string(index < 4 ? "Pad LS " : "Pad RS ") + arrows[index % 4];
  }
  if (name.starts_with("Key") || name.starts_with("Digit")) return {name.back()};
  std::string label;
  for (const char letter : name) {
    const bool startsWord = !label.empty() && label.back() >= 'a' && letter < 'a';
    if (startsWord) label += ' ';
    label += letter;
  }
  return label;
}

}  // namespace gesso
