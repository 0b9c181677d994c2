#include "engine/replay/entries.hpp"

#include <gesso/canvas/image/image_data.hpp>
#include <gesso/engine/game/multiplayer.hpp>

#include <climits>
#include <cmath>

namespace gesso::replay {
namespace {

Vec2 readVector(ByteReader& in) {
  const double x = in.real();
  return {x, in.real()};
}

InputEvent readEvent(ByteReader& in, std::uint8_t tag) {
  if (!in.require(tag <= static_cast<std::uint8_t>(InputEvent::Type::Bind))) return {};
  const auto type = static_cast<InputEvent::Type>(tag);
  InputEvent event{.type = type};
  if (layoutOf(type, Key::None).key) event.key = static_cast<Key>(in.natural(0xffff));
  const EventLayout layout = layoutOf(type, event.key);
  if (layout.axis) event.axis = static_cast<PadAxis>(in.natural(0xff));
  if (layout.device) event.device = static_cast<int>(in.natural(UINT_MAX));
  if (layout.value) event.value = readVector(in);
  if (layout.text) event.text = in.text();
  return event;
}

SlotAnswer readSlot(ByteReader& in) {
  using Kind = SlotContents::Kind;
  std::string slot = in.text();
  const auto kind = static_cast<Kind>(in.natural(static_cast<std::uint64_t>(Kind::Unreadable)));
  return {std::move(slot), kind >= Kind::Text ? SlotContents::of(in.text(), kind) : SlotContents{kind}};
}

}  // namespace

Vec2 readSize(ByteReader& in) {
  const Vec2 size = readVector(in);
  const auto isSide = [](double side) { return side >= 1 && side <= maxImageSide && side == std::floor(side); };
  in.require(isSide(size.x) && isSide(size.y) && size.x * size.y <= static_cast<double>(maxImagePixels));
  return size;
}

double readDt(ByteReader& in, std::uint64_t code, double previous) {
  constexpr double longestDt = 3600;
  constexpr auto firstTickChange = static_cast<std::uint64_t>(DtCode::FirstTickChange);
  double dt = previous;
  if (code == static_cast<std::uint64_t>(DtCode::Real)) {
    dt = in.real();
  } else if (code >= firstTickChange) {
    dt = static_cast<double>(std::llround(previous * ticksPerSecond) + unzigzag(code - firstTickChange)) /
         ticksPerSecond;
  }
  return in.require(dt >= 0 && dt <= longestDt) ? dt : 0;
}

void readInput(ByteReader& in, std::uint8_t tag, StepInput& input) {
  // An entry that is cut short adds nothing.
  const auto add = [&](auto& list, auto value) {
    if (in.ok()) list.push_back(std::move(value));
  };
  const auto set = [&](auto& optional, auto value) {
    if (in.ok()) optional = value;
  };
  switch (static_cast<Entry>(tag)) {
    case Entry::Resize: return set(input.size, readSize(in));
    case Entry::Progress: return add(input.progress, static_cast<int>(in.natural(INT_MAX)));
    case Entry::SaveFailed: return set(input.saveFailed, in.natural(1) != 0);
    case Entry::Slot: return add(input.slots, readSlot(in));
    case Entry::SlotChanged: return add(input.changedSlots, in.text());
    case Entry::Tweak: {
      const std::string name = in.text();
      const std::string text = in.text();
      if (in.require(name.size() <= maxTweakNameBytes && text.size() <= maxTweakTextBytes)) input.tweaks[name] = text;
      return;
    }
    case Entry::ForPlayer: {
      const auto player = static_cast<int>(in.natural(maxPlayerSeats - 1));
      InputEvent event = readEvent(in, static_cast<std::uint8_t>(in.fixed(1)));
      event.player = player;
      return add(input.events, std::move(event));
    }
    default: return add(input.events, readEvent(in, tag));
  }
}

void EntryReader::read(ReadEntry& entry) {
  const auto tag = static_cast<std::uint8_t>(in_.fixed(1));
  if (startsStep(tag)) {
    entry.kind = ReadEntry::Kind::Step;
    const bool isLong = tag == static_cast<std::uint8_t>(Entry::LongStep);
    dt_ = readDt(in_, isLong ? in_.natural(UINT_MAX) : tag - static_cast<std::uint8_t>(Entry::Step), dt_);
  } else if (tag == static_cast<std::uint8_t>(Entry::Hash) || tag == static_cast<std::uint8_t>(Entry::End)) {
    entry.kind = tag == static_cast<std::uint8_t>(Entry::Hash) ? ReadEntry::Kind::Hash : ReadEntry::Kind::End;
    if (entry.kind == ReadEntry::Kind::Hash) entry.hash = in_.fixed(8);
    entry.checksum = static_cast<std::uint32_t>(in_.fixed(4));
  } else {
    entry.kind = ReadEntry::Kind::Input;
    readInput(in_, tag, entry.input);
  }
}

}  // namespace gesso::replay
