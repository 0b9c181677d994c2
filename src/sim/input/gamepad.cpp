#include <gesso/sim/input/gamepad.hpp>
#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

Vec2 beyondDeadZone(Vec2 raw, double deadZone) {
  const double push = length(raw);
  deadZone = clamp(deadZone, 0, 1);
  if (push <= deadZone) return {};
  return raw / push * clamp(inverseLerp(deadZone, 1, push), 0, 1);
}

}  // namespace

double Gamepad::axis(PadAxis axis, double deadZone) const {
  const int index = static_cast<int>(axis);
  return index < axisCount && std::fabs(axes_[index]) > deadZone ? axes_[index] : 0;
}

Vec2 Gamepad::leftStick(double deadZone) const {
  return beyondDeadZone({axis(PadAxis::LeftX, 0), axis(PadAxis::LeftY, 0)}, deadZone);
}

Vec2 Gamepad::rightStick(double deadZone) const {
  return beyondDeadZone({axis(PadAxis::RightX, 0), axis(PadAxis::RightY, 0)}, deadZone);
}

double Gamepad::push(Key stickDirection) const {
  const int index = static_cast<int>(stickDirection) - static_cast<int>(Key::PadLeftStickLeft);
  const Vec2 stick = index < 4 ? leftStick() : rightStick();
  const double along = index % 4 < 2 ? stick.x : stick.y;
  // A script may press a direction without moving the stick.
  if (along == 0) return down(stickDirection);
  return std::max(0.0, index % 2 == 0 ? -along : along);
}

detail::ButtonState Gamepad::state(Key button) const {
  const int index = static_cast<int>(button) - static_cast<int>(Key::PadA);
  return index >= 0 && index < buttonCount ? buttons_[index] : detail::ButtonState{};
}

}  // namespace gesso
