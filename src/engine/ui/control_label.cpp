#include "engine/ui/control_label.hpp"

#include <gesso/engine/ui/hud.hpp>
#include <gesso/engine/ui/menu.hpp>

#include "engine/game/player_controls.hpp"

#include <algorithm>

namespace gesso {
namespace {

bool hasButton(const TouchControls& buttons, std::string_view name) {
  return std::ranges::count(buttons.left, name) + std::ranges::count(buttons.right, name) > 0;
}

std::string buttonLabel(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> arrows[] = {
      {"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}};
  const auto* const arrow = std::ranges::find(arrows, name, [](const auto& each) { return each.first; });
  return std::string(arrow == std::end(arrows) ? name : arrow->second);
}

/// `action` is empty for a key by itself.
std::string labelOn(const PlayerControls& controls, std::string_view action, std::span<const Key> keys) {
  if (controls.device == InputDevice::Touch) {
    if (hasButton(controls.buttons, action)) return buttonLabel(action);
    for (const Key key : keys) {
      if (key == Key::MouseLeft) return "Tap";
      if (hasButton(controls.buttons, keyName(key))) return keyLabel(key);
    }
    return "";
  }
  const auto own =
      std::ranges::find_if(keys, [&](Key key) { return (key >= Key::PadA) == (controls.device == InputDevice::Pad); });
  const Key key = own == keys.end() ? keys.front() : *own;
  return key == Key::MouseLeft ? "Click" : keyLabel(key);
}

std::optional<Key> keyLabelled(std::string_view label) {
  if (label == "Click") return Key::MouseLeft;
  if (label == "Right click") return Key::MouseRight;
  for (int number = 1; number < static_cast<int>(Key::PadA); ++number) {
    if (keyLabel(static_cast<Key>(number)) == label) return static_cast<Key>(number);
  }
  return std::nullopt;
}

}  // namespace

std::string controlLabel(Control control) {
  const ControlScope* const scope = ControlScope::current();
  if (!scope) return control.action.empty() ? keyLabel(control.key) : std::string(control.action);
  const Input& input = scope->input;
  if (!control.action.empty()) {
    const std::span<const Key> keys = input.keysOf(control.action);
    if (!keys.empty()) return labelOn(scope->controls, control.action, keys);
    const std::optional<Key> key = keyNamed(control.action);
    return key ? controlLabel(*key) : "";
  }
  // Away from the keyboard, a key stands for its action. The game's own come last, and count before the directions.
  std::string label = labelOn(scope->controls, "", {&control.key, 1});
  if (scope->controls.device == InputDevice::Keyboard) return label;
  for (const std::string_view action : input.actionNames()) {
    const std::span<const Key> keys = input.keysOf(action);
    if (std::ranges::count(keys, control.key) == 0) continue;
    if (std::string other = labelOn(scope->controls, action, keys); !other.empty()) label = std::move(other);
  }
  return label;
}

std::string hintLabel(std::string_view control) {
  const ControlScope* const scope = ControlScope::current();
  if (!scope || control.empty()) return std::string(control);
  if (!scope->input.keysOf(control).empty()) return controlLabel(control);
  const InputDevice device = scope->controls.device;
  if (device == InputDevice::Keyboard) return std::string(control);
  if (device == InputDevice::Touch && control == "Pointer") return "Finger";
  if (control == "Arrows" || control == "WASD") return device == InputDevice::Pad ? "Stick" : "Arrows";
  const std::optional<Key> key = keyLabelled(control);
  return key ? controlLabel(*key) : std::string(control);
}

}  // namespace gesso
