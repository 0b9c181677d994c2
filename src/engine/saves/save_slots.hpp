#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/type.hpp>

#include "engine/saves/saves.hpp"

#include <vector>

namespace gesso {

/// A game's saves as the game sees them. It is a value that touches no file, so it replays and rewinds with the game.
class SaveSlots {
 public:
  /// Is asked about a slot that the game knows too little of, and told whether the text is needed.
  using Ask = detail::Callback<std::string_view, bool, SlotContents&>;

  bool has(std::string_view slot, Ask ask);
  /// Leaves `into` as it is if the slot is empty.
  Result<void> load(std::string_view slot, detail::StateView into, Ask ask);
  /// One that cannot be made is reported.
  void save(std::string_view slot, detail::StateView value);
  void erase(std::string_view slot);

  /// Takes it as known that the slot holds this. No file hears of it.
  void assume(const std::string& slot, SlotContents contents) { known_[slot] = std::move(contents); }

  /// Whether another run has changed the slot since the game last loaded or saved it.
  bool changed(std::string_view slot);
  void noteChanged(const std::string& slot);

  /// Why the latest save to some slot was not made; null if all were.
  const std::string* refusal() const { return refusals_.empty() ? nullptr : &refusals_.begin()->second; }

  /// Each slot that the game has asked about or saved.
  const std::map<std::string, SlotContents, std::less<>>& known() const { return known_; }
  /// What the game has done since `forgetEvents`.
  const std::vector<SaveEvent>& events() const { return events_; }
  void forgetEvents() { events_.clear(); }

 private:
  const SlotContents& contentsOf(std::string_view slot, bool wantsText, Ask ask);
  void set(std::string_view slot, SlotContents contents);
  void refuse(std::string_view slot, const std::string& cause);

  std::map<std::string, SlotContents, std::less<>> known_;
  std::map<std::string, bool, std::less<>> watched_;  ///< With whether each has changed.
  std::map<std::string, std::string> refusals_;
  std::vector<SaveEvent> events_;
};

}  // namespace gesso
