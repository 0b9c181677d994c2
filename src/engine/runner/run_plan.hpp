#pragma once

#include "replay/input_script.hpp"
#include "replay/recording.hpp"
#include "runner/session.hpp"
#include "saves/save_folder.hpp"

namespace gesso {

/// What is known of a run before it starts: the game, how it begins, any input that is fixed, and when it ends.
class Plan {
 public:
  /// Stops the program if `options` make no sense.
  Plan(detail::GameFactory makeGame, RunOptions options);

  const RunOptions& options() const { return options_; }
  const Recording* recording() const { return recording_.get(); }
  /// Takes the set-up and every step's input from `recording`, unless another game made it.
  Result<void> follow(Recording recording);

  Session start() const { return {makeGame_, options_, setup}; }
  /// Runs the next step with the recorded input, or else with `live` and the script's. Returns all that entered.
  StepInput step(Session& session, StepInput live, Loading loading) const;
  /// The step that ends the run, if that is known.
  std::optional<std::int64_t> end() const;
  bool finished(const Session& session) const;
  /// Fails if the recording holds another hash for this step.
  Result<void> verify(const Session& session) const;

  double maxFrameTime() const { return options_.maxFrameTime.value_or(options_.variableStep ? 0.1 : 0.25); }
  /// The length of a step when frames come at exactly `fps`.
  double headlessDt(double fps) const {
    return options_.variableStep ? std::min(1 / fps, maxFrameTime()) : 1 / options_.stepRate;
  }
  bool isClip() const { return makeGame_.isClip; }

  RunSetup setup;
  std::optional<SaveFolder> saveFolder;  ///< Without one, saves last only as long as the run.
  InputScript script;
  std::optional<std::int64_t> stepLimit;

 private:
  detail::GameFactory makeGame_;
  RunOptions options_;
  std::shared_ptr<const Recording> recording_;
};

/// The length of a clip in steps of `dt`; nothing for any other game.
std::optional<std::int64_t> clipSteps(const Session& session, double dt);

/// Sixteen hexadecimal digits.
std::string hashText(std::uint64_t hash);

}  // namespace gesso
