#pragma once

#include "engine/game/simulation.hpp"
#include "engine/replay/recorder.hpp"
#include "engine/runner/command_line.hpp"

#include <functional>
#include <set>

namespace gesso {

/// The recording that every run keeps, and the files of it that `--record` and the game ask for.
class RunRecorder {
 public:
  /// Takes a whole replay file and its name.
  using Offer = std::function<void(const std::string&, std::span<const std::uint8_t>)>;

  /// The game's own recordings go in `folder`.
  RunRecorder(const RunSetup& setup, const CommandLine& line, std::string folder);
  /// For a host that has no folder to show.
  void offerInsteadOfWriting(Offer offer);
  /// Does with the game's own recordings as `other` does.
  void offerLike(const RunRecorder& other) {
    if (other.offer_) offerInsteadOfWriting(other.offer_);
  }

  AnswerListener& listener() { return recorder_; }
  /// Whether more steps would go to a file.
  bool isWriting() const { return recorder_.hasFiles() && !recorder_.ended(); }

  /// Drops any steps after `simulation`, and adds the input of its next.
  Result<void> beginStep(const Simulation& simulation, const StepInput& input);
  /// Fails only if the file of `--record` cannot be written.
  Result<void> endStep(const Simulation& simulation);
  /// The same for a step that was played before, whose requests have had their turn.
  Result<void> endStepAgain(const Simulation& simulation);
  /// Drops all, for a run that begins in another way.
  void restart(const RunSetup& setup) { recorder_.restart(setup); }
  /// Keeps the whole recording in one more file, from now on.
  Result<void> alsoWriteTo(std::string path);
  /// For a step that this run skips, as a newcomer to a match does.
  void addUnplayed(const StepInput& input) { recorder_.beginStep(input); }
  /// A failure is only reported: a full disk should not end the game.
  void keep(const Simulation& simulation, const RecordingRequest& request);
  /// Adds the hash of the latest step, unless `simulation` is at another.
  void checkpoint(const Simulation& simulation);
  /// The game has played on from a copy that may not be what it was.
  void noteDoubt() { doubtful_ = true; }

  /// A whole replay file of the steps so far.
  std::vector<std::uint8_t> soFar(const Simulation& simulation);
  /// Makes the files whole. Nothing more is recorded.
  Result<void> close(const Simulation& simulation);
  /// The same after a failure. With no step to show, it leaves the files as they were.
  void abandon(const Simulation& simulation);

 private:
  void serveRequests(const Simulation& simulation);
  Result<void> serve(const Simulation& simulation, const RecordingRequest& request);
  Result<void> keepReplayedFile();
  Result<void> takeFailure();

  Recorder recorder_;
  std::string recordPath_;
  std::string folder_;
  bool replays_;
  bool replacesReplayedFile_;
  bool watched_;
  bool doubtful_ = false;
  Offer offer_;
  std::set<std::string> ownFiles_;
};

}  // namespace gesso
