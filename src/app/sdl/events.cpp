#include "platform/desktop/events.hpp"

#include <algorithm>
#include <cstring>

namespace gesso::desktop {
namespace {

using Type = InputEvent::Type;

std::vector<InputEvent> keyEvent(Key key, bool down, int pad = 0) {
  if (keyName(key).empty() || pad < 0) return {};
  return {down ? InputEvent::down(key, pad) : InputEvent::up(key, pad)};
}

Key keyboardKey(SDL_Scancode code) {
  // Both number keys by their USB usage IDs.
  if (code == SDL_SCANCODE_NONUSHASH) return Key::Backslash;
  return static_cast<int>(code) < static_cast<int>(Key::MouseLeft) ? static_cast<Key>(code) : Key::None;
}

Key mouseKey(int button) {
  static_assert(SDL_BUTTON_LEFT == 1 && SDL_BUTTON_MIDDLE == 2 && SDL_BUTTON_RIGHT == 3 && SDL_BUTTON_X2 == 5);
  return button >= 1 && button <= 5 ? static_cast<Key>(static_cast<int>(Key::MouseLeft) + button - 1) : Key::None;
}

Key padKey(std::size_t button) {
  using enum Key;
  // In the order of SDL_GameControllerButton.
  constexpr Key keys[] = {PadA,
                          PadB,
                          PadX,
                          PadY,
                          PadBack,
                          PadGuide,
                          PadStart,
                          PadLeftStick,
                          PadRightStick,
                          PadLeftShoulder,
                          PadRightShoulder,
                          PadUp,
                          PadDown,
                          PadLeft,
                          PadRight};
  return button < std::size(keys) ? keys[button] : None;
}

}  // namespace

int EventTranslator::playerOf(SDL_JoystickID instance) const {
  const auto found = std::ranges::find(players_, instance, &Player::instance);
  return found == players_.end() ? -1 : static_cast<int>(found - players_.begin());
}

std::vector<InputEvent> EventTranslator::connect(int deviceIndex) {
  const SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(deviceIndex);
  if (instance < 0 || playerOf(instance) >= 0) return {};
  const SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(deviceIndex);
  auto player = std::ranges::find_if(players_, [&](const Player& each) {
    return !each.pad && each.model && std::memcmp(each.model->data, model.data, sizeof model.data) == 0;
  });
  if (player == players_.end()) player = std::ranges::find_if(players_, [](const Player& each) { return !each.pad; });
  if (player == players_.end()) return {};
  SdlPointer<SDL_GameController> pad(SDL_GameControllerOpen(deviceIndex));
  if (!pad) return {};
  *player = {std::move(pad), instance, model};
  return {{.type = Type::PadConnect, .device = playerOf(instance)}};
}

std::vector<InputEvent> EventTranslator::moveAxis(const SDL_ControllerAxisEvent& event) {
  const int player = playerOf(event.which);
  if (player < 0 || event.axis > SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return {};
  // A power of two keeps recordings small; both ends still reach 1.
  const double value = event.value == SDL_JOYSTICK_AXIS_MAX ? 1 : event.value / 32768.0;
  std::vector<InputEvent> events{InputEvent::tilt(static_cast<PadAxis>(event.axis), value, player)};
  if (event.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) return events;

  // A trigger is also a button, with two thresholds so that a trembling finger does not press it again and again.
  const bool right = event.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT;
  bool& down = players_[player].triggerDown[right];
  if (down ? value < 0.4 : value > 0.5) {
    down = !down;
    events.push_back(keyEvent(right ? Key::PadRightTrigger : Key::PadLeftTrigger, down, player).front());
  }
  return events;
}

std::vector<InputEvent> EventTranslator::touch(const SDL_TouchFingerEvent& event, Vec2 windowPoints) {
  const std::pair finger(event.touchId, event.fingerId);
  auto slot = std::find(fingers_.begin(), fingers_.end(), finger);
  if (event.type == SDL_FINGERDOWN && slot == fingers_.end()) slot = std::find(fingers_.begin(), slot, std::nullopt);
  if (slot == fingers_.end()) return {};
  *slot = event.type == SDL_FINGERUP ? std::nullopt : std::optional(finger);
  const Type type = event.type == SDL_FINGERDOWN ? Type::TouchStart : *slot ? Type::TouchMove : Type::TouchEnd;
  const Vec2 position{event.x * windowPoints.x, event.y * windowPoints.y};
  return {{.type = type, .device = static_cast<int>(slot - fingers_.begin()), .value = position}};
}

std::vector<InputEvent> EventTranslator::translate(const SDL_Event& event, Vec2 windowPoints) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return keyEvent(keyboardKey(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
    case SDL_TEXTINPUT: return {{.type = Type::Text, .text = event.text.text}};
    case SDL_MOUSEMOTION: return {InputEvent::move({1.0 * event.motion.x, 1.0 * event.motion.y})};
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return keyEvent(mouseKey(event.button.button), event.type == SDL_MOUSEBUTTONDOWN);
    case SDL_MOUSEWHEEL: return {{.type = Type::Wheel, .value = {event.wheel.preciseX, 0.0 - event.wheel.preciseY}}};
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: return touch(event.tfinger, windowPoints);
    case SDL_CONTROLLERDEVICEADDED: return connect(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED:
      if (const int player = playerOf(event.cdevice.which); player >= 0) {
        players_[player] = {nullptr, -1, players_[player].model};
        return {{.type = Type::PadDisconnect, .device = player}};
      }
      return {};
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      return keyEvent(padKey(event.cbutton.button), event.type == SDL_CONTROLLERBUTTONDOWN,
                      playerOf(event.cbutton.which));
    case SDL_CONTROLLERAXISMOTION: return moveAxis(event.caxis);
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) return {{.type = Type::FocusLost}};
      return {};
    default: return {};
  }
}

}  // namespace gesso::desktop
