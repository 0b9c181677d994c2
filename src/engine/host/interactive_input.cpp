// Which events of a watched run are the runner's own, and how the rest reach the game.

#include "engine/host/interactive_loop.hpp"

#include <cmath>

namespace gesso {
namespace {

using Type = InputEvent::Type;

bool hasPosition(const InputEvent& event) {
  return event.type == Type::PointerMove || event.type == Type::TouchStart || event.type == Type::TouchMove ||
         event.type == Type::TouchEnd;
}

std::optional<InputDevice> deviceOf(const InputEvent& event) {
  constexpr double drift = 0.5;
  if (event.type == Type::KeyDown) return event.key >= Key::PadA ? InputDevice::Pad : InputDevice::Keyboard;
  if (event.type == Type::PadAxisMove && std::abs(event.value.x) > drift) return InputDevice::Pad;
  return std::nullopt;
}

}  // namespace

void InteractiveLoop::handle(InputEvent event) {
  if (event.type == Type::CloseRequest) return requestClose();
  if (event.type == Type::FocusLost || event.type == Type::FocusGained)
    window_.setFocused(event.type == Type::FocusGained);
  if (event.type == Type::FocusGained) return;  // The game is told at its next step.
  controls().device = deviceOf(event).value_or(controls().device);
  if (!stopped()) catchUp();
  if (event.type == Type::PointerMotion) event.value = event.value * (window_.size().density() / viewport().scale());
  if (event.type == Type::PointerMove) {
    const WindowViewport view = viewport();
    pointer_ = view.toLogical(event.value) * (view.scale() / window_.size().density());
  }
  if (hasPosition(event)) event.value = viewport().toLogical(event.value);
  const bool repeat = event.type == Type::KeyDown && actual_.down(event.key);
  actual_.apply(event);

  const bool taken = handlePointer(event) || overlay_.handle(event, pointer_) ||
                     (event.type == Type::KeyDown && handleCommand(event.key, repeat));
  if (stopped()) {
    clock_.stop();
    behind_ = true;
  } else if (!taken) {
    give(std::move(event));
  }
}

WindowWishes InteractiveLoop::takeWishes() {
  WindowWishes wishes = window_.takeWishes(simulation(), viewport(), !stopped());
  if (const std::optional<Rect> field = overlay_.typing()) {
    const Vec2 corner = viewport().area().position() / window_.size().density();
    wishes.typing = {corner.x + field->x, corner.y + field->y, field->width, field->height};
  }
  return wishes;
}

void InteractiveLoop::give(InputEvent event) {
  const bool repeat = event.type == Type::KeyDown && event.key < Key::PadA && given_.down(event.key);
  if ((repeat || event.type == Type::Text) && !simulation().capturesText()) return;
  given_.apply(event);
  pending_.push_back(std::move(event));
}

void InteractiveLoop::catchUp() {
  if (!std::exchange(behind_, false)) return;
  for (InputEvent& event : given_.catchUpWith(actual_)) {
    given_.apply(event);
    pending_.push_back(std::move(event));
  }
}

void InteractiveLoop::togglePause() {
  if (match_) return void(match_->command(Key::Escape, false));
  paused_ = !paused_;
  travelled_ = false;
  if (!stopped()) return;
  clock_.stop();
  behind_ = true;
}

bool InteractiveLoop::gameWants(Key key) const {
  if (stopped() || run_->plan().recording()) return false;
  // A pause key such as P is a letter like any other in a text field.
  return simulation().captures(key) ||
         (simulation().capturesText() && key == options().pauseKey && key != Key::Escape && key < Key::PadA);
}

bool InteractiveLoop::handleCommand(Key key, bool repeat) {
  const bool tools = options().debugTools;
  const bool ofWindow = key == Key::F11 || (tools && (key == Key::F3 || key == Key::F4));
  // A match cannot be paused, slowed or rewound.
  if (match_ && !ofWindow) return repeat ? !given_.down(key) : match_->command(key, overlay_.visible());
  if (gameWants(key)) return false;
  const bool clip = machine_.clipEnd().has_value();
  if ((key == options().pauseKey && key != Key::None) || (tools && key == Key::F6) || (clip && key == Key::Space)) {
    if (!repeat) togglePause();
  } else if (key == Key::F11) {
    if (!repeat) window_.setFullScreen(!window_.fullScreen());
  } else if (tools && key == Key::F3) {
    if (!repeat) overlay_.toggle();
  } else if (tools && key == Key::F4 && overlay_.visible()) {
    if (!repeat) overlay_.nextPage();
  } else if (tools && key == Key::F7) {
    if (!repeat) speed_ = speed_ < 0.1 ? 1 : speed_ / 4;
  } else {
    return (clip || (tools && paused_)) && handleTravelKey(key);
  }
  return true;
}

bool InteractiveLoop::handleTravelKey(Key key) {
  const std::int64_t now = simulation().steps();
  const auto second = static_cast<std::int64_t>(options().stepRate);
  switch (key) {
    case Key::Comma: seek(now - 1); break;
    case Key::Period:
      if (now < machine_.last() || machine_.clipEnd()) {
        seek(now + 1);
      } else if (status_ && !run_->plan().finished(simulation())) {
        step(1 / options().stepRate);
        travelled_ = true;
        blends_ = false;
      }
      break;
    case Key::BracketLeft: seek(now - second); return true;
    case Key::BracketRight: seek(now + second); return true;
    case Key::Home: seek(machine_.first()); return true;
    case Key::End: seek(machine_.last()); return true;
    default: return false;
  }
  paused_ = true;
  return true;
}

bool InteractiveLoop::handlePointer(const InputEvent& event) {
  const bool left = event.key == Key::MouseLeft;
  if (event.type == Type::KeyDown && left && scrubberShows() && scrubber().contains(pointer_)) dragging_ = true;
  if (!dragging_) return false;
  if (event.type == Type::PointerMove || (event.type == Type::KeyDown && left))
    draggedTo_ = scrubber().stepAt(pointer_);
  if ((event.type == Type::KeyUp && left) || event.type == Type::FocusLost) dragging_ = false;
  return true;
}

}  // namespace gesso
