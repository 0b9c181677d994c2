#include "engine/game/party.hpp"

#include <gesso/engine/game/game.hpp>
#include <gesso/sim/core/warning.hpp>

#include "sim/input/control_watch.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gesso {
namespace {

using EventType = InputEvent::Type;

constexpr unsigned leftHalf = 1;
constexpr unsigned rightHalf = 2;
constexpr unsigned bothHalves = leftHalf | rightHalf;
constexpr std::size_t maxKeysOfAction = 32;

/// As a typist's hands part it. The mouse and the space bar go with WASD.
unsigned halfOf(Key key) {
  using enum Key;
  constexpr Key left[] = {KeyQ,      KeyW,     KeyE,        KeyR,    KeyT,     KeyA,      KeyS,         KeyD,  KeyF,
                          KeyG,      KeyZ,     KeyX,        KeyC,    KeyV,     KeyB,      Escape,       Space, Tab,
                          Backquote, CapsLock, ControlLeft, AltLeft, MetaLeft, ShiftLeft, IntlBackslash};
  const bool isLeft = std::ranges::count(left, key) > 0 || (key >= Digit1 && key <= Digit5) || key >= MouseLeft;
  return isLeft ? leftHalf : rightHalf;
}

bool binds(const Input& input, Key key) {
  return std::ranges::any_of(
      input.actionNames(), [&](std::string_view action) { return std::ranges::count(input.keysOf(action), key) > 0; });
}

/// Whether a player has put that key to a use that the game did not.
bool hasChosen(const Input& player, const Input& common, Key key) {
  return std::ranges::any_of(player.actionNames(), [&](std::string_view action) {
    return std::ranges::count(player.keysOf(action), key) > 0 && std::ranges::count(common.keysOf(action), key) == 0;
  });
}

bool isOfPad(const InputEvent& event) {
  return event.type <= EventType::KeyHeld ? event.key >= Key::PadA
                                          : event.type >= EventType::PadConnect && event.type <= EventType::PadAxisMove;
}

bool hasAction(const Input& input, std::string_view action) {
  return std::ranges::count(input.actionNames(), action) > 0;
}

void releaseAll(Input& input) { input.apply({.type = EventType::FocusLost}); }

}  // namespace

void PlayerSeat::bind(std::string_view action, std::vector<Key> keys) {
  if (hasAction(input_, action)) return input_.bind(action, std::move(keys));
  warnOnce("a player cannot bind \"" + std::string(action) + "\", as the game has no such action");
}

void PlayerSeat::rumble(double strength, double seconds) { rumble_ = {index_, strength, seconds}; }

void PlayerSeat::leave() {
  sentAway_ = sentAway_ || joined_;
  joined_ = dropped_ = waiting_ = false;
  pad_ = -1;
  halves_ = 0;
  releaseAll(input_);
  input_.apply({.type = EventType::PadDisconnect});
}

namespace detail {

void shareOutInput(Party& party, Input& common, std::span<const InputEvent> events) { party.beginStep(common, events); }

void Party::arrange(int count, const RunSetup& setup, const Input& bindings) {
  online_ = setup.online;
  seats.resize(count);
  for (int index = 0; index < count; ++index) {
    seats[index].index_ = index;
    seats[index].input_ = bindings;
    seats[index].joined_ = index < setup.players;
  }
}

void Party::rumble(int player, double strength, double seconds) {
  if (std::isnan(strength) || std::isnan(seconds)) return warnOnce("a rumble was ignored, as it was given NaN");
  std::erase_if(rumbles, [&](const RumbleRequest& each) { return each.player == player; });
  rumbles.push_back({player, std::clamp(strength, 0.0, 1.0), std::clamp(seconds, 0.0, 10.0)});
}

void Party::endStep() {
  for (PlayerSeat& seat : seats) {
    seat.input_.endStep();
    const RumbleRequest asked = std::exchange(seat.rumble_, {});
    if (asked.player >= 0) rumble(asked.player, asked.strength, asked.seconds);
  }
}

void Party::beginStep(Input& common, std::span<const InputEvent> events) {
  const ControlWatch unwatched(nullptr);
  for (const InputEvent& event : events) {
    if (event.player >= 0) giveToPlayer(event, common);
    if (event.player < 0 && !online_) giveToDevice(event, common);
  }
  std::array<const Input*, maxPlayerSeats> inputs{};
  for (PlayerSeat& seat : seats) {
    if (seat.waiting_ && canJoin(seat)) seat.joined_ = true;
    seat.waiting_ = seat.waiting_ && !seat.joined_;
    seat.justJoined_ = seat.joined_ && !seat.announced_;
    seat.justLeft_ = !seat.joined_ && seat.announced_;
    seat.announced_ = seat.joined_;
    seat.typing_ = seat.sentAway_ = false;
    inputs[seat.index_] = &seat.input_;
  }
  if (online_) common.combine(std::span(inputs).first(seats.size()));
}

void Party::giveToPlayer(InputEvent event, Input& common) {
  if (event.player >= std::ssize(seats)) return;
  PlayerSeat& seat = seats[event.player];
  const bool goes = event.type == EventType::PlayerDrop || event.type == EventType::PlayerLeave;
  if (goes && !online_) withdrawFrom(common, seat);
  switch (event.type) {
    case EventType::PlayerJoin:
      seat.dropped_ = false;
      seat.waiting_ = !seat.joined_;
      if (canJoin(seat)) seat.joined_ = true;
      return;
    case EventType::PlayerDrop:
      seat.dropped_ = seat.joined_;
      seat.waiting_ = false;
      return releaseAll(seat.input_);
    case EventType::PlayerLeave: return seat.leave();
    case EventType::Bind: {
      if (!hasAction(seat.input_, event.text)) return;
      const std::span<const Key> before = seat.input_.keysOf(event.text);
      std::vector<Key> keys(before.begin(), event.key == Key::None ? before.begin() : before.end());
      if (!keyName(event.key).empty() && keys.size() < maxKeysOfAction) keys.push_back(event.key);
      return seat.input_.bind(event.text, std::move(keys));
    }
    default: break;
  }
  if (event.type == EventType::KeyDown && canJoin(seat)) {
    seat.joined_ = true;
    event.type = EventType::KeyHeld;
  }
  if (!seat.joined_) return;
  if (isOfPad(event)) event.device = 0;
  seat.input_.apply(event);
  if (isOfPad(event)) event.device = event.player;
  if (online_ || event.type == EventType::FocusLost) return;
  if (event.type != EventType::KeyUp || isOfPad(event) || !heldByAnother(event.key, seat)) common.apply(event);
}

bool Party::heldByAnother(Key key, const PlayerSeat& than) const {
  return std::ranges::any_of(seats, [&](const PlayerSeat& seat) { return &seat != &than && seat.input_.down(key); });
}

void Party::withdrawFrom(Input& common, const PlayerSeat& seat) const {
  if (seat.pad_ >= 0 || seat.halves_ != 0) return;  // A real device sends its own releases.
  for (int number = 1; number < static_cast<int>(Key::PadA); ++number) {
    const auto key = static_cast<Key>(number);
    if (seat.input_.down(key) && !heldByAnother(key, seat)) common.apply(InputEvent::up(key));
  }
  if (seat.input_.pad().connected()) common.apply({.type = EventType::PadDisconnect, .device = seat.index_});
}

PlayerSeat* Party::ownerOf(unsigned half) {
  const auto owner = std::ranges::find_if(seats, [&](const PlayerSeat& seat) { return (seat.halves_ & half) != 0; });
  return owner == seats.end() ? nullptr : &*owner;
}

PlayerSeat* Party::ownerOfMouse() { return ownerOf(leftHalf) ? ownerOf(leftHalf) : ownerOf(rightHalf); }

PlayerSeat* Party::seatFor(InputEvent& press) {
  auto seat = std::ranges::find_if(seats, [](const PlayerSeat& each) {
    return each.joined_ && (each.dropped_ || (each.pad_ < 0 && each.halves_ == 0));
  });
  if (seat == seats.end()) {
    seat = std::ranges::find_if(seats, [&](const PlayerSeat& each) { return canJoin(each); });
    if (seat == seats.end()) return nullptr;
    press.type = EventType::KeyHeld;
  }
  seat->joined_ = true;
  seat->dropped_ = false;
  return &*seat;
}

void Party::givePadEvent(InputEvent event, const Input& common) {
  const int pad = std::exchange(event.device, 0);
  if (pad < 0 || pad >= maxGamepads) return;
  const auto owner = std::ranges::find(seats, pad, &PlayerSeat::pad_);
  PlayerSeat* seat = owner == seats.end() ? nullptr : &*owner;
  if (!seat) {
    seat = event.type == EventType::KeyDown ? seatFor(event) : nullptr;
    if (!seat) return;
    seat->pad_ = pad;
    // A stick that is held still sends nothing more.
    for (const PadAxis axis : {PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY}) {
      seat->input_.apply(InputEvent::tilt(axis, common.pad(pad).axis(axis, 0)));
    }
  }
  seat->input_.apply(event);
  seat->dropped_ = !seat->input_.pad().connected() && seat->halves_ == 0;
}

void Party::giveKeyPress(InputEvent event, const Input& common) {
  const unsigned half = halfOf(event.key);
  PlayerSeat* seat = ownerOf(half);
  PlayerSeat* const neighbour = ownerOf(bothHalves - half);
  // A key that a player has chosen for themselves, or is about to, is theirs on either half.
  const bool worksMenus = event.key == Key::Enter || event.key == Key::Space;
  const bool inUse = seat && (worksMenus || seat->typing_ || binds(seat->input_, event.key));
  const bool chosen = neighbour && hasChosen(neighbour->input_, common, event.key);
  if (neighbour && !inUse && (chosen || neighbour->typing_)) seat = neighbour;
  if (!seat && event.type == EventType::KeyDown && binds(common, event.key)) {
    seat = seatFor(event);
    if (seat) seat->halves_ |= half;
    // A mouse at rest sends nothing more.
    if (seat && seat == ownerOfMouse()) seat->input_.pointer_ = common.pointer();
  }
  if (!seat) seat = neighbour;
  if (seat) seat->input_.apply(event);
}

void Party::giveToDevice(const InputEvent& event, const Input& common) {
  if (isOfPad(event)) return givePadEvent(event, common);
  if (event.type == EventType::KeyDown || event.type == EventType::KeyHeld) return giveKeyPress(event, common);
  if (event.type == EventType::KeyUp || event.type == EventType::FocusLost) {
    for (PlayerSeat& seat : seats) seat.input_.apply(event);
    return;
  }
  const auto typist = std::ranges::find(seats, true, &PlayerSeat::typing_);
  PlayerSeat* seat = ownerOfMouse();
  if (event.type == EventType::Text && typist != seats.end()) seat = &*typist;
  if (seat) seat->input_.apply(event);
}

}  // namespace detail
}  // namespace gesso
