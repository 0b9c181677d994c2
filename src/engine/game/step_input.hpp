#pragma once

#include "engine/saves/saves.hpp"
#include "engine/tweaks/tweak_values.hpp"

#include <gesso/sim/input/input_event.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gesso {

/// No run is longer: over a year at 60 steps a second.
inline constexpr std::int64_t maxSteps = 2'000'000'000;

/// All that decides how a run begins.
struct RunSetup {
  std::string id{};  ///< Empty if it is not known, as in a test or a recording from gesso 0.1.
  std::string title{};
  std::uint64_t seed = 1;
  double stepRate = 60;  ///< 0 for a variable step.
  Vec2 size{};
  std::map<std::string, std::string, std::less<>> flags{};
  int players = 0;  ///< How many have joined before `start`.
  bool online = false;
  TweakValues tweaks{};

  bool variableStep() const { return stepRate == 0; }
};

/// What a game was told when it asked about a slot.
struct SlotAnswer {
  std::string slot{};
  SlotContents contents{};

  friend bool operator==(const SlotAnswer&, const SlotAnswer&) = default;
};

/// Hears each answer as the game is given it, since the game may not live to the end of its step.
class AnswerListener {
 public:
  virtual ~AnswerListener() = default;
  virtual void noteProgress(int done) = 0;
  virtual void noteSlot(const SlotAnswer& answer) = 0;
};

/// All that enters a game in one step.
struct StepInput {
  double dt = 0;               ///< Used only with a variable step.
  std::optional<Vec2> size{};  ///< Set when it changes.
  std::vector<InputEvent> events{};
  std::vector<int> progress{};              ///< The answers of `Step::observe`, in order.
  std::optional<bool> saveFailed{};         ///< Set when it changes.
  std::vector<std::string> changedSlots{};  ///< By another run.
  std::vector<SlotAnswer> slots{};
  TweakValues tweaks{};  ///< Those that change.

  /// Whether there is anything but time.
  bool eventful() const {
    return size || !events.empty() || !progress.empty() || saveFailed.has_value() || !changedSlots.empty() ||
           !slots.empty() || !tweaks.empty();
  }

  friend bool operator==(const StepInput&, const StepInput&) = default;
};

}  // namespace gesso
