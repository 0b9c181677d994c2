#include "sim/rollback/wire_input.hpp"

#include "sim/core/utf8.hpp"

#include <gesso/sim/input/input.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso::rollback {
namespace {

using Type = InputEvent::Type;

/// Added to a `PadAxis`. Every other event begins with its type.
constexpr std::uint8_t firstAxisTag = 32;
constexpr int axisCount = 6;
constexpr double axisSteps = 127;
constexpr std::size_t maxTextBytes = 256;
constexpr std::size_t maxWaitingEvents = 4096;
constexpr double furthest = 1 << 20;

bool hasKey(Type type) { return type <= Type::KeyHeld || type == Type::Bind; }
bool hasText(Type type) { return type == Type::Text || type == Type::Bind; }
bool isTouch(Type type) { return type >= Type::TouchStart && type <= Type::TouchEnd; }
bool isAmount(Type type) { return type == Type::Wheel || type == Type::PointerMotion; }
bool isOfWindow(Type type) {
  return type == Type::FocusGained || type == Type::CloseRequest || type == Type::WindowChange;
}

/// How many parts of a pixel or notch its value has; 0 if it has none.
double resolutionOf(Type type) {
  if (isAmount(type)) return 256;
  return type == Type::PointerMove || isTouch(type) ? 8 : 0;
}

void writeEvent(const InputEvent& event, ByteWriter& out) {
  out.fixed(static_cast<std::uint8_t>(event.type), 1);
  if (hasKey(event.type)) out.natural(static_cast<std::uint64_t>(event.key));
  if (hasText(event.type)) out.text(event.text);
  if (isTouch(event.type)) out.natural(static_cast<unsigned>(event.device) % maxTouches);
  if (const double resolution = resolutionOf(event.type); resolution > 0) {
    for (const double each : {event.value.x, event.value.y}) {
      out.natural(zigzag(std::llround(std::clamp(each, -furthest, furthest) * resolution)));
    }
  }
}

InputEvent readEvent(ByteReader& in) {
  const auto tag = static_cast<std::uint8_t>(in.fixed(1));
  if (tag >= firstAxisTag && tag < firstAxisTag + axisCount) {
    return InputEvent::tilt(static_cast<PadAxis>(tag - firstAxisTag),
                            static_cast<std::int8_t>(in.fixed(1)) / axisSteps);
  }
  InputEvent event{.type = static_cast<Type>(tag)};
  if (!in.require(event.type <= Type::Bind && event.type != Type::PadAxisMove && !isOfWindow(event.type))) return {};
  if (hasKey(event.type)) event.key = static_cast<Key>(in.natural(static_cast<std::uint64_t>(detail::lastKey)));
  if (hasText(event.type)) event.text = in.text();
  if (isTouch(event.type)) event.device = static_cast<int>(in.natural(maxTouches - 1));
  if (const double resolution = resolutionOf(event.type); resolution > 0) {
    for (double* each : {&event.value.x, &event.value.y}) {
      *each =
          static_cast<double>(unzigzag(in.natural(static_cast<std::uint64_t>(2 * furthest * resolution)))) / resolution;
    }
  }
  in.require(isUtf8(event.text));
  return event;
}

}  // namespace

void InputOutbox::add(InputEvent event) {
  const bool sensible = std::isfinite(event.value.x + event.value.y) && event.key <= detail::lastKey &&
                        static_cast<int>(event.axis) < axisCount && isUtf8(event.text);
  if (!sensible || isOfWindow(event.type) || events_.size() >= maxWaitingEvents) return;
  while (event.type == Type::Text && event.text.size() > maxTextBytes) {
    std::size_t size = maxTextBytes;
    while (!isUtf8(std::string_view(event.text).substr(0, size))) --size;
    events_.push_back({.type = Type::Text, .text = event.text.substr(0, size)});
    event.text.erase(0, size);
  }
  if (event.text.size() > maxTextBytes) return;

  // Of what moves, a step needs only where it has come to.
  const bool moves = event.type == Type::PadAxisMove || event.type == Type::PointerMove ||
                     event.type == Type::TouchMove || isAmount(event.type);
  const auto earlier = std::ranges::find_if(events_, [&](const InputEvent& each) {
    return moves && each.type == event.type && each.axis == event.axis && each.device == event.device;
  });
  if (earlier != events_.end()) {
    if (isAmount(event.type)) event.value += earlier->value;
    events_.erase(earlier);
  }
  events_.push_back(std::move(event));
}

Bytes InputOutbox::take() {
  ByteWriter out;
  for (; !events_.empty(); events_.pop_front()) {
    const InputEvent& event = events_.front();
    constexpr std::size_t mostBesideText = 16;
    if (out.bytes.size() + event.text.size() + mostBesideText > maxInputBytes) break;
    if (event.type == Type::FocusLost || event.type == Type::PadDisconnect) axes_ = {};
    if (event.type != Type::PadAxisMove) {
      writeEvent(event, out);
      continue;
    }
    const auto axis = static_cast<int>(event.axis);
    const auto value = static_cast<int>(std::lround(std::clamp(event.value.x, -1.0, 1.0) * axisSteps));
    if (std::exchange(axes_[axis], value) == value) continue;
    out.fixed(firstAxisTag + axis, 1);
    out.fixed(static_cast<std::uint8_t>(value), 1);
  }
  return std::move(out.bytes);
}

void readWireInput(ByteSpan bytes, int player, std::vector<InputEvent>& events) {
  const std::size_t before = events.size();
  ByteReader in(bytes);
  while (in.left() > 0) events.emplace_back(readEvent(in)).player = player;
  if (!in.ok()) events.resize(before);
}

}  // namespace gesso::rollback
