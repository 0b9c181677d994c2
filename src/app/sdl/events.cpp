#include "app/sdl/events.hpp"

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/rect.hpp>

#include <algorithm>
#include <cmath>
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

bool isPaste(const SDL_Keysym& key) {
  // A layout with no Latin letters has its shortcuts in the places of a US one. AltGr may come as Ctrl and Alt.
  const bool isV = key.sym == SDLK_v || (key.scancode == SDL_SCANCODE_V && key.sym > 0x7f);
  if (isV) return (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0;
  return key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT) != 0;
}

/// As one line, since that is all that typing can make.
std::string clipboardLine() {
  const SdlPointer<char> clipboard(SDL_GetClipboardText());
  const std::string_view text = clipboard ? clipboard.get() : "";
  if (text.size() > 64 << 10) {
    warnOnce("the clipboard has over 64 KiB of text, so nothing was pasted");
    return {};
  }
  std::string line;
  bool gap = false;
  for (const char c : text) {
    const bool control = static_cast<unsigned char>(c) < ' ' || c == 0x7f;
    if (!control && gap && !line.empty()) line += ' ';
    if (!control) line += c;
    gap = control;
  }
  return line;
}

std::vector<InputEvent> keyboardEvents(const SDL_KeyboardEvent& event) {
  const bool down = event.type == SDL_KEYDOWN;
  std::vector<InputEvent> events = keyEvent(keyboardKey(event.keysym.scancode), down);
  if (down && SDL_IsTextInputActive() && isPaste(event.keysym))
    events.push_back({.type = Type::Text, .text = clipboardLine()});
  return events;
}

/// The point just beyond the edge that is nearest to `inside`.
Vec2 justOutside(Vec2 inside, Vec2 size) {
  const double gap = std::min({inside.x, inside.y, size.x - 1 - inside.x, size.y - 1 - inside.y});
  if (gap == inside.x) return {-1, inside.y};
  if (gap == inside.y) return {inside.x, -1};
  return gap == size.x - 1 - inside.x ? Vec2{size.x + 1, inside.y} : Vec2{inside.x, size.y + 1};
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

void EventTranslator::rumble(int player, double strength, double seconds) const {
  if (!players_[player].pad) return;
  const auto level = static_cast<Uint16>(std::lround(strength * 0xffff));
  SDL_GameControllerRumble(players_[player].pad.get(), level, level, static_cast<Uint32>(std::lround(seconds * 1000)));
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

std::vector<InputEvent> EventTranslator::moveMouse(const SDL_MouseMotionEvent& event, double unitsPerPoint) {
  mouse_.reset();
  const bool finger = event.which == SDL_TOUCH_MOUSEID;
  if (SDL_GetRelativeMouseMode() && !finger) {
    return {{.type = Type::PointerMotion, .value = Vec2{1.0 * event.xrel, 1.0 * event.yrel} / unitsPerPoint}};
  }
  const Vec2 position = Vec2{1.0 * event.x, 1.0 * event.y} / unitsPerPoint;
  if (!finger) mouse_ = position;
  return {InputEvent::move(position)};
}

std::vector<InputEvent> EventTranslator::changeWindow(const SDL_WindowEvent& event, Vec2 windowPoints) {
  if (event.event == SDL_WINDOWEVENT_FOCUS_LOST) return {{.type = Type::FocusLost}};
  if (event.event == SDL_WINDOWEVENT_FOCUS_GAINED) return {{.type = Type::FocusGained}};
  // SDL reports no position outside the window, unless a button is held.
  if (event.event != SDL_WINDOWEVENT_LEAVE || !mouse_) return {};
  const Vec2 last = *std::exchange(mouse_, std::nullopt);
  if (!Rect{0, 0, windowPoints.x, windowPoints.y}.contains(last)) return {};
  return {InputEvent::move(justOutside(last, windowPoints))};
}

std::vector<InputEvent> EventTranslator::translate(const SDL_Event& event, Vec2 windowPoints, double unitsPerPoint) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return keyboardEvents(event.key);
    case SDL_TEXTINPUT: return {{.type = Type::Text, .text = event.text.text}};
    case SDL_MOUSEMOTION: return moveMouse(event.motion, unitsPerPoint);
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
    case SDL_WINDOWEVENT: return changeWindow(event.window, windowPoints);
    case SDL_QUIT: return {{.type = Type::CloseRequest}};
    default: return {};
  }
}

}  // namespace gesso::desktop
