#pragma once

#include "os/working_files.hpp"
#include "replay/format.hpp"
#include "replay/step_input.hpp"

namespace gesso {

/// Writes a replay file while the game runs. After a failed write it does nothing more, and `status` tells why.
class Recorder {
 public:
  /// The recording ends, whole, before it would pass `maxBytes`.
  static Result<Recorder> create(std::string_view path, const RunSetup& setup, std::uint64_t firstHash,
                                 std::size_t maxBytes = replay::maxFileBytes);

  /// Holds the next step until `checkpoint`, which must come as soon as `checkpointDue`.
  void add(const StepInput& input);
  bool holdsSteps() const { return held_ > 0; }
  bool checkpointDue() const { return held_ >= stepsPerChunk_; }
  /// Writes the steps held, and `hash` as the state after `steps` steps.
  /// With none held, `steps` may be fewer than were written, which takes the rest back.
  void checkpoint(std::int64_t steps, std::uint64_t hash);
  /// Marks the file as whole. No steps may be held.
  void finish();
  /// What `finish` adds to the file.
  static std::vector<std::uint8_t> ending();

  const Result<void>& status() const { return status_; }

 private:
  Recorder(os::GrowingFile file, const RunSetup& setup);
  void addDt(double dt);
  void startEntry(std::uint8_t type);
  void write(replay::Chunk kind, const replay::ByteWriter& content);

  os::GrowingFile file_;
  Result<void> status_;
  std::size_t written_ = 0;
  std::size_t maxBytes_ = 0;
  bool full_ = false;
  bool variableStep_;
  std::int64_t stepsPerChunk_;

  std::int64_t held_ = 0;
  replay::ByteWriter dts_;
  replay::ByteWriter entries_;
  double previousDt_ = 0;
  std::int64_t previousEntryStep_ = 0;
};

}  // namespace gesso
