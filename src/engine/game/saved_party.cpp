// The players, in the snapshot that a newcomer to a match or a new build gets.

#include "engine/game/party.hpp"

#include <algorithm>

namespace gesso::detail {

std::vector<Party::SavedSeat> Party::save(const Input& common) const {
  const auto saveInput = [](const Input& input) {
    SavedSeat saved{.touches = input.touches_, .padConnected = input.pad().connected()};
    for (const Input::BoundAction& bound : input.actions_) saved.actions.push_back(bound.action);
    for (std::size_t key = 0; key < std::size(input.keys_); ++key) {
      if (input.keys_[key].down) saved.held.push_back(static_cast<Key>(key));
    }
    for (int axis = 0; axis <= static_cast<int>(PadAxis::RightTrigger); ++axis) {
      saved.axes.push_back(input.pad().axis(static_cast<PadAxis>(axis), 0));
    }
    if (input.pointerSeen_ || input.pointer_ != Vec2{}) saved.pointer = input.pointer_;
    return saved;
  };
  std::vector<SavedSeat> all;
  for (const PlayerSeat& seat : seats) {
    SavedSeat& saved = all.emplace_back(saveInput(seat.input_));
    saved.joined = seat.joined_;
    saved.announced = seat.announced_;
    saved.dropped = seat.dropped_;
    saved.waiting = seat.waiting_;
    saved.pad = seat.pad_;
    saved.halves = seat.halves_;
  }
  all.push_back(saveInput(common));
  return all;
}

bool Party::restore(const std::vector<SavedSeat>& saved, Input& common) {
  constexpr std::size_t maxActions = 1000;
  if (saved.size() != seats.size() + 1) return false;
  for (const SavedSeat& each : saved) {
    const bool modest = each.actions.size() <= maxActions && each.held.size() <= std::size(common.keys_) &&
                        each.axes.size() <= static_cast<int>(PadAxis::RightTrigger) + 1;
    if (!modest || !std::ranges::equal(each.actions, saved.back().actions, {}, &Action::name, &Action::name))
      return false;
  }

  // Events are checked as they are applied, whoever made them.
  const auto restoreInput = [](const SavedSeat& from) {
    Input input;
    for (const Action& action : from.actions) input.bind(action.name, action.keys);
    for (std::size_t axis = 0; axis < from.axes.size() && from.padConnected; ++axis) {
      input.apply(InputEvent::tilt(static_cast<PadAxis>(axis), from.axes[axis]));
    }
    for (auto key = static_cast<int>(Key::PadLeftStickLeft); key <= static_cast<int>(lastKey); ++key) {
      input.apply(InputEvent::up(static_cast<Key>(key)));
    }
    for (const Key key : from.held) input.apply(InputEvent::down(key));
    for (const Touch& touch : from.touches) {
      input.apply({.type = InputEvent::Type::TouchStart, .device = touch.id % maxTouches, .value = touch.position});
    }
    if (from.pointer) input.apply(InputEvent::move(*from.pointer));
    input.endStep();
    return input;
  };
  for (PlayerSeat& seat : seats) {
    const SavedSeat& from = saved[seat.index_];
    seat.input_ = restoreInput(from);
    seat.joined_ = from.joined;
    seat.announced_ = from.announced;
    seat.dropped_ = from.dropped;
    seat.waiting_ = from.waiting;
    if (online_) continue;
    seat.pad_ = std::clamp(from.pad, -1, maxGamepads - 1);
    seat.halves_ = from.halves;
  }
  common = restoreInput(saved.back());
  return true;
}

void Party::addActions(const Input& bindings, Input& common) {
  const auto addTo = [&](Input& input) {
    for (const Input::BoundAction& bound : bindings.actions_) {
      const auto isIt = [&](const Input::BoundAction& own) { return own.action.name == bound.action.name; };
      if (std::ranges::none_of(input.actions_, isIt)) input.bind(bound.action.name, bound.action.keys);
    }
  };
  for (PlayerSeat& seat : seats) addTo(seat.input_);
  addTo(common);
}

}  // namespace gesso::detail
