#include <gesso/engine/game/window_control.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>

namespace gesso {
namespace {

bool isWithinLimit(bool within, const char* complaint) {
  if (!within) warnOnce(std::string("step.window(): ") + complaint + ", so the call is ignored");
  return within;
}

bool fitsIn(const Image& image, int side) { return std::max(image.width(), image.height()) <= side; }

}  // namespace

void WindowControl::setSize(Vec2 points) {
  const auto isSide = [](double side) { return side >= 1 && side <= 16384; };
  if (isWithinLimit(isSide(points.x) && isSide(points.y), "a side is not from 1 to 16,384")) requests_.size = points;
}

void WindowControl::setTitle(std::string_view title) {
  if (isWithinLimit(title.size() <= 1024, "the title is over 1,024 bytes")) requests_.title = title;
}

void WindowControl::setIcon(const Image& icon) {
  if (isWithinLimit(fitsIn(icon, 1024), "the icon is over 1,024 pixels")) requests_.icon = icon;
}

void WindowControl::setCursor(CursorShape shape) {
  if (!isWithinLimit(shape >= CursorShape::Default && shape <= CursorShape::NsResize, "there is no such cursor"))
    return;
  requests_.cursor = shape;
  requests_.cursorImage = {};
}

void WindowControl::setCursor(const Image& image, Vec2 hotspot) {
  const bool inside = hotspot.x >= 0 && hotspot.y >= 0 && hotspot.x <= image.width() && hotspot.y <= image.height();
  if (!isWithinLimit(fitsIn(image, 128), "the cursor is over 128 pixels")) return;
  if (!isWithinLimit(inside || image.empty(), "the hotspot is outside the cursor")) return;
  requests_.cursor = CursorShape::Default;
  requests_.cursorImage = image;
  requests_.hotspot = hotspot;
}

void WindowControl::copyText(std::string_view text) {
  if (isWithinLimit(text.size() <= 1 << 20, "the text to copy is over 1 MiB")) requests_.copiedText = text;
}

bool WindowControl::justLostFocus() {
  watchesFocus_ = true;
  return lostFocus_;
}

bool WindowControl::closeRequested() {
  watchesClose_ = true;
  return closeRequested_;
}

void WindowControl::beginStep() {
  lostFocus_ = closeRequested_ = keptOpen_ = watchesFocus_ = watchesClose_ = false;
  requests_.fullScreen.reset();
  requests_.size.reset();
  requests_.copiedText.reset();
}

void WindowControl::apply(const InputEvent& event) {
  using Type = InputEvent::Type;
  if (event.type == Type::FocusLost) lostFocus_ = lostFocus_ || focused_;
  if (event.type == Type::FocusLost || event.type == Type::FocusGained) focused_ = event.type == Type::FocusGained;
  if (event.type == Type::CloseRequest) closeRequested_ = true;
  if (event.type == Type::WindowChange) {
    fullScreen_ = event.device != 0;
    size_ = event.value;
  }
}

}  // namespace gesso
