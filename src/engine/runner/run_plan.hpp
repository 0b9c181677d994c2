#pragma once

#include "engine/game/simulation.hpp"
#include "engine/replay/input_script.hpp"
#include "engine/replay/recording.hpp"
#include "engine/saves/save_folder.hpp"

namespace gesso {

/// What is known of a run before it starts: the game, how it begins, any input that is fixed, and when it ends.
class RunPlan {
 public:
  /// Stops the program if `options` make no sense.
  RunPlan(detail::GameFactory makeGame, RunOptions options);

  const RunOptions& options() const { return options_; }
  const Recording* recording() const { return recording_.get(); }
  /// Takes the set-up, the saves and every step's input from `recording`, unless another game made it.
  Result<void> follow(Recording recording);
  /// What the user should know about that recording: that it is cut short, or that its hashes cannot be compared.
  std::vector<std::string> caveats() const;

  Simulation start(StepInput& answers, AnswerListener* listener) const {
    return {makeGame_, options_, setup, answers, outside(Loading::Wait, listener)};
  }
  Simulation start() const;
  /// The recorded input of the next step, or else `live` and the script's.
  StepInput inputFor(const Simulation& simulation, StepInput live) const;
  Outside outside(Loading loading, AnswerListener* listener = nullptr) const;
  /// Runs the next step with that input.
  void step(Simulation& simulation, StepInput live) const;
  /// The step that ends the run, if that is known.
  std::optional<std::int64_t> end() const;
  bool finished(const Simulation& simulation) const;
  /// Fails if the recording holds another hash for this step.
  Result<void> verify(const Simulation& simulation) const;

  double maxFrameTime() const { return options_.maxFrameTime.value_or(options_.variableStep ? 0.1 : 0.25); }
  /// The length of a step when frames come at exactly `fps`.
  double headlessDt(double fps) const {
    return options_.variableStep ? std::min(1 / fps, maxFrameTime()) : 1 / options_.stepRate;
  }
  /// How many steps it takes to pass `seconds`, if those that are not recorded last `dt`.
  std::int64_t stepsIn(double seconds, double dt) const;
  bool isClip() const { return makeGame_.isClip; }
  const detail::GameFactory& factory() const { return makeGame_; }
  /// 0 unless it is a game for several.
  int maxPlayers() const { return makeGame_.multiplayer ? makeGame_.multiplayer->maxPlayers : 0; }

  RunSetup setup;
  std::shared_ptr<SaveFolder> saveFolder;  ///< Without one, saves last only as long as the run.
  std::shared_ptr<SaveHistory> givenSaves = std::make_shared<SaveHistory>();  ///< What it then finds in the slots.
  std::shared_ptr<SaveSource> standInSaves;  ///< Online, or for a run that is resumed, this answers instead.
  bool writesSaves = true;                   ///< Online, only the host does.
  InputScript script;
  std::optional<std::int64_t> stepLimit;
  bool endsWithClip = false;  ///< Whether that limit follows the clip's `duration`, which may come from an asset.

 private:
  detail::GameFactory makeGame_;
  RunOptions options_;
  std::shared_ptr<const Recording> recording_;
};

/// The length of a clip in steps of `dt`; nothing for any other game.
std::optional<std::int64_t> clipSteps(const Simulation& simulation, double dt);

}  // namespace gesso
