#pragma once

#include "engine/game/step_input.hpp"
#include "engine/replay/format.hpp"
#include "system/working_files.hpp"

namespace gesso {

/// Records a run in memory, and in any files that it is given. A file has each step's input before the step runs, so
/// it holds the one that crashed.
class Recorder final : public AnswerListener {
 public:
  /// The recording ends, whole, before it would pass `maxBytes`.
  explicit Recorder(const RunSetup& setup, std::size_t maxBytes = replay::maxFileBytes);

  /// Has the whole recording written to `path`, from the next `flush` or step on. Until then, what is there stays.
  void addFile(std::string path);
  bool hasFiles() const { return !files_.empty(); }
  bool hasFile(const std::string& path) const;
  /// Brings the files up to date. One that fails is given up, and `takeFailure` tells why.
  void flush();
  Result<void> takeFailure() { return std::exchange(failure_, {}); }

  /// All of `input` but its answers, which come as the game asks.
  void beginStep(const StepInput& input);
  void noteProgress(int done) override;
  void noteSlot(const SlotAnswer& answer) override;

  std::int64_t steps() const { return steps_; }
  /// Whether a whole number of seconds has passed, and lacks its hash.
  bool hashDue() const { return lacksHash() && steps_ % stepsPerMark_ == 0; }
  /// Whether the state after the latest step has yet to be given.
  bool lacksHash() const { return !ended_ && hashedSteps_ < steps_; }
  void addHash(std::uint64_t hash);

  /// Takes back every step after the first `steps`, from the files too.
  void rewindTo(std::int64_t steps);
  /// Takes back all, for a run that begins in another way. The files follow at the next step.
  void restart(const RunSetup& setup);
  /// Makes the files whole. Nothing more is recorded.
  void end();
  bool ended() const { return ended_; }
  /// A whole replay file of the steps so far.
  std::vector<std::uint8_t> wholeFile() const;

 private:
  /// A place from which the entries can be read again.
  struct Mark {
    std::int64_t steps = 0;
    std::int64_t hashedSteps = 0;
    std::size_t offset = 0;
    std::size_t checkedBytes = 0;
    double dt = 0;
  };
  struct File {
    std::string path;
    std::optional<os::GrowingFile> file{};
    std::size_t written = 0;
  };

  void addStepEntry(double dt);
  void addTweaks(const TweakValues& tweaks);
  void startEntry(replay::Entry entry) { log_.fixed(static_cast<std::uint8_t>(entry), 1); }
  void finishEntries();
  std::vector<std::uint8_t> ending() const;

  ByteWriter log_;
  std::size_t maxBytes_;
  bool variableStep_;
  std::int64_t stepsPerMark_;
  std::vector<Mark> marks_;
  std::int64_t steps_ = 0;
  std::int64_t hashedSteps_ = -1;
  std::size_t checkedBytes_ = 0;  ///< How much of the log has a checksum.
  double dt_ = 0;
  bool ended_ = false;
  std::vector<File> files_;
  Result<void> failure_;
};

}  // namespace gesso
