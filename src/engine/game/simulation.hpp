#pragma once

#include "engine/game/party.hpp"
#include "engine/game/step_input.hpp"
#include "engine/saves/save_slots.hpp"
#include "sim/state/part_walker.hpp"

#include <gesso/engine/game/game.hpp>
#include <gesso/engine/game/options.hpp>

namespace gesso {

/// Where `Step::observe` gets its answers.
enum class Loading {
  Live,      ///< What is done by now.
  Wait,      ///< Everything, after waiting for it.
  Recorded,  ///< `StepInput::progress`, after waiting for that much.
};

/// Who answers what a game asks during a step, if its input does not already, and who hears the answers.
struct Outside {
  Loading loading = Loading::Recorded;
  SaveSource* saves = nullptr;
  AnswerListener* listener = nullptr;
};

/// A call of `Step::keepRecording` or `Step::startRecording`.
struct RecordingRequest {
  std::string name;
  bool goesOn = false;
};

namespace detail {

class LineSink;

/// A game and all that its next step depends on. A copy is a snapshot.
class Simulation {
 public:
  /// Makes the game and runs its `start`. What that asks is answered as in `step`.
  Simulation(GameFactory makeGame, const RunOptions& options, const RunSetup& setup, StepInput& answers,
             Outside outside);
  /// Nothing if the game cannot be copied.
  std::optional<Simulation> copy() const;
  /// Becomes a copy of a snapshot, with the game where it is.
  void assign(const Simulation& snapshot);

  /// Runs one update. What the game asks and `input` does not answer is answered by `outside`, and added to `input`.
  void step(StepInput& input, Outside outside);

  std::int64_t steps() const { return surroundings_.steps; }
  double time() const { return surroundings_.time; }
  /// The length of the latest step.
  double dt() const { return surroundings_.dt; }
  Vec2 size() const { return surroundings_.size; }
  const Input& input() const { return surroundings_.input; }
  const Party& party() const { return surroundings_.party; }
  /// That of a seat, or for -1 the common one.
  const Input& inputOf(int player) const { return player < 0 ? input() : party().seats[player].input(); }
  /// These two are of the latest step.
  std::span<const RumbleRequest> rumbles() const { return party().rumbles; }
  const MatchRequest* matchRequest() const { return surroundings_.matchRequest.get(); }
  bool hasQuit() const { return surroundings_.quit; }
  bool capturesText() const { return surroundings_.capturesText; }
  const std::optional<Rect>& textField() const { return surroundings_.textField; }
  bool captures(Key key) const;
  const WindowControl& window() const { return surroundings_.window; }
  /// Whether the latest step asked about the focus, or about closing.
  bool watchesFocus() const { return window().watchesFocus_; }
  bool watchesClose() const { return window().watchesClose_; }
  const Audio& audio() const { return surroundings_.audio; }
  /// Its events are those of the latest step; until the second step, those of `start` too.
  const SaveSlots& saves() const { return surroundings_.saves; }
  /// Whether the game has been told that a save is not in its file.
  bool saveUnwritten() const { return surroundings_.saveUnwritten; }
  /// Of the latest step, or of `start`.
  std::span<const RecordingRequest> recordingRequests() const { return surroundings_.recordingRequests; }
  const TweakValues& tweaks() const { return *surroundings_.tweaks; }
  /// A call into the game needs a `TweakScope`.
  AnyGame& game() const { return *game_; }

  // The state is the game's members, and `Step::random` once that has been drawn from.

  /// Whether the game has members that are out of reach, or none. The Canvas calls of one `draw` then count as well.
  bool drawingIsState() const { return surroundings_.drawingIsState; }
  std::uint64_t hash() const;
  std::string dump() const;
  void dump(LineSink& sink) const;
  /// Of the Canvas calls of one `draw`.
  std::uint64_t drawingHash() const;
  /// What a copy would cost.
  StateSurvey survey() const;

 private:
  friend class gesso::Step;
  friend struct SimulationSnapshot;
  using VisitPart = Callback<std::string_view, StateView>;

  struct Surroundings {
    std::shared_ptr<const RunSetup> setup{};
    Random random{};
    Vec2 size{};
    SharedTweaks tweaks{};
    SaveSlots saves{};
    Audio audio{};
    Input input{};
    Party party{};
    decltype(&shareOutInput) shareOut = nullptr;
    std::shared_ptr<const MatchRequest> matchRequest{};
    WindowControl window{};
    std::optional<Rect> textField{};
    std::vector<Key> capturedKeys{};
    std::vector<RecordingRequest> recordingRequests{};
    std::int64_t steps = 0;
    std::int64_t menuStep = -1;
    double time = 0;
    double dt = 0;
    bool quit = false;
    bool capturesText = false;
    bool saveUnwritten = false;
    bool drawingIsState = false;
  };

  /// Set only during `start` and `update`.
  struct Questions {
    StepInput* input = nullptr;
    Outside outside{};
    bool starting = false;
    std::size_t nextProgress = 0;
    std::size_t nextSlot = 0;
  };

  Simulation(std::unique_ptr<AnyGame> game, Surroundings surroundings);
  int answerProgress(const BackgroundWork& work);
  SlotContents answerSlot(std::string_view slot, bool wantsText);
  void visitState(VisitPart visit) const;
  void visitDrawing(VisitPart visit) const;

  std::unique_ptr<AnyGame> game_;
  Surroundings surroundings_;
  Questions questions_;
};

}  // namespace detail

using detail::Simulation;

}  // namespace gesso
