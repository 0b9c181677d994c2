#include "engine/host/window_link.hpp"

namespace gesso {

WindowLink::WindowLink(const Simulation& simulation, bool replays)
    : size_{simulation.size(), simulation.size()},
      windowedSize_(simulation.size()),
      fullScreen_(simulation.window().fullScreen()),
      replays_(replays) {
  noteRequests(simulation);
}

void WindowLink::resize(const WindowSize& size) {
  // A window that is leaving full screen still has the screen's size for a while.
  if (!fullScreen_ && size.points != size_.points) windowedSize_ = size.points;
  size_ = size;
}

void WindowLink::addNews(const Simulation& simulation, std::vector<InputEvent>& events) const {
  using Type = InputEvent::Type;
  const WindowControl& known = simulation.window();
  const bool losesFocus = std::ranges::find(events, Type::FocusLost, &InputEvent::type) != events.end();
  if (focused_ != (known.focused() && !losesFocus))
    events.push_back({.type = focused_ ? Type::FocusGained : Type::FocusLost});
  if (fullScreen_ != known.fullScreen() || windowedSize_ != known.size()) {
    events.push_back({.type = Type::WindowChange, .device = fullScreen_, .value = windowedSize_});
  }
}

void WindowLink::noteRequests(const Simulation& simulation) {
  if (replays_) return;
  const WindowRequests& requests = simulation.window().requests();
  fullScreen_ = requests.fullScreen.value_or(fullScreen_);
  if (requests.size) wantedSize_ = requests.size;
  if (requests.size && fullScreen_) windowedSize_ = *requests.size;
  if (requests.copiedText) copiedText_ = requests.copiedText;
  if (simulation.party().online()) return;
  for (const RumbleRequest& request : simulation.rumbles()) {
    const int pad = request.player < 0 ? -1 : simulation.party().padOf(request.player);
    if (request.player < 0 || pad >= 0) rumble(pad, request.strength, request.seconds);
  }
}

void WindowLink::rumble(int pad, double strength, double seconds) {
  if (replays_) return;
  for (int each = 0; each < maxGamepads; ++each) {
    // To SDL, no time at all means for ever.
    if (pad < 0 || pad == each) rumbles_[each] = {seconds < 0.001 ? 0 : strength, seconds};
  }
  shaken_ = true;
}

WindowWishes WindowLink::takeWishes(const Simulation& simulation, const WindowViewport& view, bool playing) {
  if (!playing && std::exchange(shaken_, false)) rumbles_.fill(PadRumble{0, 0});
  const WindowRequests& requests = simulation.window().requests();
  WindowWishes wishes{.title = requests.title,
                      .icon = requests.icon,
                      .fullScreen = fullScreen_,
                      .vsync = requests.vsync || replays_,
                      .size = std::exchange(wantedSize_, std::nullopt),
                      .copiedText = std::exchange(copiedText_, std::nullopt),
                      .rumbles = std::exchange(rumbles_, {})};
  if (!playing || replays_) return wishes;
  wishes.cursor = requests.cursor;
  wishes.cursorImage = requests.cursorImage;
  wishes.hotspot = requests.hotspot;
  wishes.cursorScale = view.scale();
  wishes.cursorCaptured = requests.cursorCaptured;
  if (simulation.capturesText()) {
    const double density = size_.density();
    Rect& box = wishes.typing.emplace(compositionBox(simulation, view.scale() / density));
    box.x += view.area().x / density;
    box.y += view.area().y / density;
  }
  return wishes;
}

Rect compositionBox(const Simulation& simulation, double pointsPerPixel) {
  constexpr Vec2 size{240, 30};
  const Vec2 picture = simulation.size() * pointsPerPixel;
  Vec2 corner{(picture.x - size.x) / 2, picture.y * 0.8};
  if (const std::optional<Rect>& field = simulation.textField()) {
    corner = Vec2{field->x, field->bottom()} * pointsPerPixel;
    if (corner.y + size.y > picture.y) corner.y = field->y * pointsPerPixel - size.y;
  }
  return {std::round(std::max(0.0, std::min(corner.x, picture.x - size.x))),
          std::round(std::max(0.0, std::min(corner.y, picture.y - size.y))), size.x, size.y};
}

}  // namespace gesso
