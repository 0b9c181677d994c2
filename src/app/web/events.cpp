#include "app/web/events.hpp"

namespace gesso::web {
namespace {

using Type = InputEvent::Type;

std::optional<InputEvent> keyEvent(Key key, bool down, int pad = 0) {
  if (keyName(key).empty()) return std::nullopt;
  return down ? InputEvent::down(key, pad) : InputEvent::up(key, pad);
}

/// Mouse and pad buttons are numbered as on the web.
Key buttonAfter(Key first, int button) { return static_cast<Key>(static_cast<int>(first) + button); }

}  // namespace

std::optional<InputEvent> readEvent(std::string_view message, Values values) {
  const auto position = [&] { return Vec2{values.number(), values.number()}; };
  const auto touch = [&](Type type) {
    return InputEvent{.type = type, .device = values.integer(), .value = position()};
  };
  if (message == "key") {
    const Key key = keyNamed(values.text()).value_or(Key::None);
    return keyEvent(key, values.flag());
  }
  if (message == "mouseButton") {
    const Key key = buttonAfter(Key::MouseLeft, values.integer());
    return keyEvent(key, values.flag());
  }
  if (message == "padButton") {
    const int pad = values.integer();
    const Key key = buttonAfter(Key::PadA, values.integer());
    return keyEvent(key, values.flag(), pad);
  }
  if (message == "padAxis") {
    const int pad = values.integer();
    const auto axis = static_cast<PadAxis>(values.integer());
    return InputEvent::tilt(axis, values.number(), pad);
  }
  if (message == "padConnect") return InputEvent{.type = Type::PadConnect, .device = values.integer()};
  if (message == "padDisconnect") return InputEvent{.type = Type::PadDisconnect, .device = values.integer()};
  if (message == "pointerMove") return InputEvent::move(position());
  if (message == "wheel") return InputEvent{.type = Type::Wheel, .value = position()};
  if (message == "touchStart") return touch(Type::TouchStart);
  if (message == "touchMove") return touch(Type::TouchMove);
  if (message == "touchEnd") return touch(Type::TouchEnd);
  if (message == "text") return InputEvent{.type = Type::Text, .text = values.text()};
  if (message == "focusLost") return InputEvent{.type = Type::FocusLost};
  if (message == "focusGained") return InputEvent{.type = Type::FocusGained};
  if (message == "pointerMotion") return InputEvent{.type = Type::PointerMotion, .value = position()};
  if (message == "close") return InputEvent{.type = Type::CloseRequest};
  return std::nullopt;
}

}  // namespace gesso::web
