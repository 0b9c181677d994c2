#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/input/input.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "sim/input/control_watch.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

using detail::ButtonState;
using Type = InputEvent::Type;

constexpr int firstPadButton = static_cast<int>(Key::PadA);

bool isPad(int index) { return index >= 0 && index < maxGamepads; }

bool isStickDirection(Key key) { return key >= Key::PadLeftStickLeft && key <= detail::lastKey; }

void change(ButtonState& button, bool down, Type cause) {
  if (down && cause == Type::KeyDown && !button.down) ++button.presses;
  if (!down && button.down) button.released = true;
  button.down = down;
}

void forgetEdges(ButtonState& button) { button = {.down = button.down}; }

}  // namespace

ControlWatcher*& ControlWatch::current() {
  static thread_local ControlWatcher* watcher = nullptr;
  return watcher;
}

Input::Input() {
  bind("left", {Key::ArrowLeft, Key::KeyA, Key::PadLeft});
  bind("right", {Key::ArrowRight, Key::KeyD, Key::PadRight});
  bind("up", {Key::ArrowUp, Key::KeyW, Key::PadUp});
  bind("down", {Key::ArrowDown, Key::KeyS, Key::PadDown});
}

ButtonState Input::state(Control control) const {
  if (ControlWatcher* const watcher = ControlWatch::current()) watcher->onRead(*this, control);
  if (control.action.empty())
    return control.key <= detail::lastKey ? keys_[static_cast<int>(control.key)] : ButtonState{};
  for (const BoundAction& bound : actions_) {
    if (bound.action.name == control.action) return bound.state;
  }
  if (const std::optional<Key> key = keyNamed(control.action)) return state(*key);
  warnOnce("there is no action or key named \"" + std::string(control.action) + "\"");
  return {};
}

double Input::value(Control control) const {
  const bool held = down(control);
  Key own = control.key;
  std::span<const Key> keys = keysOf(control.action);
  if (keys.empty()) {
    if (!control.action.empty()) own = keyNamed(control.action).value_or(Key::None);
    keys = {&own, 1};
  }
  double furthest = 0;
  for (const Key key : keys) {
    if (!isStickDirection(key)) {
      if (anyDown({&key, 1})) return 1;
      continue;
    }
    for (const Gamepad& pad : pads_) furthest = std::max(furthest, pad.push(key));
  }
  return furthest > 0 ? furthest : held;
}

Vec2 Input::movement() const {
  Vec2 sum{axis("left", "right"), axis("up", "down")};
  const auto hasStick = [](const BoundAction& bound) {
    return std::ranges::any_of(bound.action.keys, isStickDirection);
  };
  if (std::none_of(actions_.begin(), actions_.begin() + 4, hasStick)) {
    for (const Gamepad& pad : pads_) {
      if (pad.connected()) sum += pad.leftStick();
    }
  }
  return sum / std::max(1.0, length(sum));
}

const Gamepad& Input::pad(int index) const {
  static constexpr Gamepad absent{};
  return isPad(index) ? pads_[index] : absent;
}

bool Input::anyDown(std::span<const Key> keys) const {
  return std::ranges::any_of(keys,
                             [&](Key key) { return key <= detail::lastKey && keys_[static_cast<int>(key)].down; });
}

void Input::bind(std::string_view action, std::vector<Key> keys) {
  auto bound = std::ranges::find_if(actions_, [&](const BoundAction& each) { return each.action.name == action; });
  if (bound == actions_.end()) bound = actions_.insert(bound, BoundAction{{std::string(action), {}}, {}});
  bound->action.keys = std::move(keys);
  change(bound->state, anyDown(bound->action.keys), Type::KeyHeld);
}

std::span<const Key> Input::keysOf(std::string_view action) const {
  for (const BoundAction& bound : actions_) {
    if (bound.action.name == action) return bound.action.keys;
  }
  return {};
}

std::vector<std::string_view> Input::actionNames() const {
  std::vector<std::string_view> names;
  names.reserve(actions_.size());
  for (const BoundAction& bound : actions_) names.emplace_back(bound.action.name);
  return names;
}

void Input::setKey(Key key, int pad, Type cause) {
  if (keyName(key).empty()) return;
  const int number = static_cast<int>(key);
  bool isDown = cause != Type::KeyUp;
  const bool repeat = number < firstPadButton && cause == Type::KeyDown && keys_[number].down;
  if (number >= firstPadButton) {
    if (!isPad(pad)) return;
    if (isDown) change(pads_[pad].connection_, true, Type::KeyDown);
    change(pads_[pad].buttons_[number - firstPadButton], isDown, cause);
    isDown = std::ranges::any_of(pads_, [&](const Gamepad& each) { return each.down(key); });
  }
  change(keys_[number], isDown, cause);
  keys_[number].repeats += repeat;
  for (BoundAction& bound : actions_) {
    if (std::ranges::find(bound.action.keys, key) == bound.action.keys.end()) continue;
    change(bound.state, anyDown(bound.action.keys), cause);
    bound.state.repeats += repeat;
  }
}

void Input::releasePad(int pad) {
  for (int i = 0; i < Gamepad::buttonCount; ++i) setKey(static_cast<Key>(firstPadButton + i), pad, Type::KeyUp);
  std::ranges::fill(pads_[pad].axes_, 0);
}

void Input::tilt(int pad, int axis, double value) {
  change(pads_[pad].connection_, true, Type::KeyDown);
  pads_[pad].axes_[axis] = value;
  for (int side = 0; side < 2 && axis <= static_cast<int>(PadAxis::RightY); ++side) {
    const auto key = static_cast<Key>(static_cast<int>(Key::PadLeftStickLeft) + 2 * axis + side);
    // It lets go later than it took hold, so that a trembling thumb does not press again and again.
    const bool down = (side == 0 ? -value : value) > (pads_[pad].down(key) ? 0.4 : 0.5);
    if (down != pads_[pad].down(key)) setKey(key, pad, down ? Type::KeyDown : Type::KeyUp);
  }
}

void Input::applyTouch(const InputEvent& event) {
  const auto touch = std::ranges::find_if(touches_, [&](const Touch& t) { return t.id == event.device && !t.ended; });
  if (touch != touches_.end()) {
    touch->position = event.value;
    touch->ended = event.type == Type::TouchEnd;
  } else if (event.type == Type::TouchStart && touches_.size() < maxTouches) {
    // The pointer has just leapt to a first finger from where the last one lifted.
    if (std::ranges::all_of(touches_, &Touch::ended)) pointerMotion_ = {};
    touches_.push_back({.id = event.device, .position = event.value, .started = true});
  }
}

void Input::apply(const InputEvent& event) {
  if (!std::isfinite(event.value.x) || !std::isfinite(event.value.y)) return;
  switch (event.type) {
    case Type::KeyDown:
    case Type::KeyUp:
    case Type::KeyHeld: setKey(event.key, event.device, event.type); break;
    case Type::PointerMove:
      if (pointerSeen_) pointerMotion_ += event.value - pointer_;
      pointerSeen_ = true;
      pointerMoves_.push_back(pointer_ = event.value);
      break;
    case Type::PointerMotion: pointerMotion_ += event.value; break;
    case Type::Wheel: wheel_ += event.value; break;
    case Type::Text: text_ += event.text; break;
    case Type::TouchStart:
    case Type::TouchMove:
    case Type::TouchEnd: applyTouch(event); break;
    case Type::PadConnect:
    case Type::PadDisconnect:
      if (!isPad(event.device)) break;
      if (event.type == Type::PadDisconnect) releasePad(event.device);
      change(pads_[event.device].connection_, event.type == Type::PadConnect, Type::KeyDown);
      break;
    case Type::PadAxisMove:
      if (!isPad(event.device) || event.axis > PadAxis::RightTrigger) break;
      tilt(event.device, static_cast<int>(event.axis), clamp(event.value.x, -1, 1));
      break;
    case Type::FocusLost:
      for (int number = 0; number < firstPadButton; ++number) setKey(static_cast<Key>(number), 0, Type::KeyUp);
      for (int pad = 0; pad < maxGamepads; ++pad) releasePad(pad);
      for (Touch& touch : touches_) touch.ended = true;
      break;
    case Type::FocusGained:
    case Type::CloseRequest:
    case Type::WindowChange:
    case Type::PlayerJoin:
    case Type::PlayerDrop:
    case Type::PlayerLeave:
    case Type::Bind: break;
  }
}

void Input::combine(std::span<const Input* const> players) {
  const auto merge = [&](ButtonState& merged, auto stateOf) {
    merged = {};
    for (const Input* player : players) {
      const ButtonState& own = stateOf(*player);
      merged = {merged.presses + own.presses, merged.repeats + own.repeats, merged.down || own.down,
                merged.released || own.released};
    }
    // One who lets go while another holds on releases nothing.
    merged.released = merged.released && (!merged.down || merged.presses > 0);
  };
  for (std::size_t key = 0; key < std::size(keys_); ++key) {
    merge(keys_[key], [&](const Input& player) -> auto& { return player.keys_[key]; });
  }
  // A player has the common actions, in their order.
  for (std::size_t action = 0; action < actions_.size(); ++action) {
    merge(actions_[action].state, [&](const Input& player) -> auto& { return player.actions_[action].state; });
  }
  touches_.clear();
  for (std::size_t index = 0; index < players.size(); ++index) {
    const Input& player = *players[index];
    pads_[index] = player.pads_[0];
    for (const Vec2 position : player.pointerMoves_) pointerMoves_.push_back(pointer_ = position);
    pointerMotion_ += player.pointerMotion_;
    wheel_ += player.wheel_;
    text_ += player.text_;
    for (Touch touch : player.touches_) {
      touch.id += static_cast<int>(index) * maxTouches;
      if (touches_.size() < maxTouches) touches_.push_back(touch);
    }
  }
}

void Input::endStep() {
  std::ranges::for_each(keys_, forgetEdges);
  for (Gamepad& pad : pads_) {
    forgetEdges(pad.connection_);
    std::ranges::for_each(pad.buttons_, forgetEdges);
  }
  for (BoundAction& bound : actions_) forgetEdges(bound.state);
  pointerMoves_.clear();
  pointerMotion_ = wheel_ = {};
  text_.clear();
  std::erase_if(touches_, [](const Touch& touch) { return touch.ended; });
  for (Touch& touch : touches_) touch.started = false;
}

std::vector<InputEvent> Input::catchUpWith(const Input& other) const {
  std::vector<InputEvent> events;
  const auto matchKey = [&](Key key, int pad, bool mine, bool theirs) {
    if (mine != theirs) events.push_back({.type = theirs ? Type::KeyHeld : Type::KeyUp, .key = key, .device = pad});
  };
  for (int i = 0; i < firstPadButton; ++i) matchKey(static_cast<Key>(i), 0, keys_[i].down, other.keys_[i].down);

  for (int pad = 0; pad < maxGamepads; ++pad) {
    const Gamepad& mine = pads_[pad];
    const Gamepad& theirs = other.pads_[pad];
    if (mine.connected() != theirs.connected()) {
      events.push_back({.type = theirs.connected() ? Type::PadConnect : Type::PadDisconnect, .device = pad});
    }
    if (!theirs.connected()) continue;
    for (int i = 0; i < Gamepad::buttonCount; ++i) {
      matchKey(static_cast<Key>(firstPadButton + i), pad, mine.buttons_[i].down, theirs.buttons_[i].down);
    }
    for (int i = 0; i < Gamepad::axisCount; ++i) {
      if (mine.axes_[i] != theirs.axes_[i]) events.push_back(InputEvent::tilt(PadAxis(i), theirs.axes_[i], pad));
    }
  }

  if (pointer_ != other.pointer_) {
    events.push_back(InputEvent::move(other.pointer_));
    // It is a new place, but no motion: a view that follows the mouse would jerk.
    if (pointerSeen_) events.push_back({.type = Type::PointerMotion, .value = pointer_ - other.pointer_});
  }
  for (const Touch& touch : touches_) {
    const auto stillDown = [&](const Touch& theirs) { return theirs.id == touch.id && !theirs.ended; };
    if (touch.ended || std::ranges::any_of(other.touches_, stillDown)) continue;
    events.push_back({.type = Type::TouchEnd, .device = touch.id, .value = touch.position});
  }
  return events;
}

}  // namespace gesso
