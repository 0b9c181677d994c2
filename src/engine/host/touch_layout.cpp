#include "engine/host/touch_layout.hpp"

#include <algorithm>

namespace gesso {
namespace {

bool isOnKeyboard(Key key) { return key != Key::None && key < Key::MouseLeft; }

bool has(std::span<const Key> keys, Key key) { return std::ranges::find(keys, key) != keys.end(); }

bool isDirection(std::string_view action) {
  return action == "left" || action == "right" || action == "up" || action == "down";
}

}  // namespace

bool TouchLayout::hasRead(std::string_view name) const { return std::ranges::find(actions_, name) != actions_.end(); }

void TouchLayout::onRead(const Input& input, Control control) {
  if (&input != &input_ && !hasSeats_) return;
  if (control.action.empty()) {
    if (keys_.size() <= maxKeys && isOnKeyboard(control.key) && !has(keys_, control.key)) keys_.push_back(control.key);
  } else if (!hasRead(control.action) && !input.keysOf(control.action).empty()) {
    actions_.emplace_back(control.action);
  }
}

TouchControls TouchLayout::buttons() const {
  const TouchControls& named = options_.touchControls;
  if (!named.automatic || !named.left.empty() || !named.right.empty()) return named;

  TouchControls chosen;
  std::vector<Key> keys = keys_.size() <= maxKeys ? keys_ : std::vector<Key>();
  for (const std::string_view action : input_.actionNames()) {
    const std::span<const Key> own = input_.keysOf(action);
    const bool declared = std::ranges::count(options_.actions, action, &Action::name) > 0;
    // A button presses an action's first key, so an arrow serves a game that reads that key too.
    if (own.empty() || !(declared || hasRead(action) || has(keys, own.front()))) continue;
    std::erase(keys, own.front());
    if (!has(own, Key::MouseLeft)) (isDirection(action) ? chosen.left : chosen.right).emplace_back(action);
  }
  for (const Key key : keys) chosen.right.emplace_back(keyName(key));
  return chosen;
}

}  // namespace gesso
