#include "engine/runner/run_recorder.hpp"

#include "sim/core/report.hpp"
#include "system/backup.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/user_files.hpp"

#include <gesso/sim/core/warning.hpp>

namespace gesso {

RunRecorder::RunRecorder(const RunSetup& setup, const CommandLine& line, std::string folder)
    : recorder_(setup),
      recordPath_(line.record),
      folder_(std::move(folder)),
      replays_(!line.replay.empty()),
      replacesReplayedFile_(replays_ && !line.record.empty() && os::realPath(line.record) == os::realPath(line.replay)),
      watched_(!line.headless) {
  if (!recordPath_.empty()) recorder_.addFile(recordPath_);
}

void RunRecorder::offerInsteadOfWriting(Offer offer) {
  offer_ = std::move(offer);
  folder_.clear();
}

void RunRecorder::checkpoint(const Simulation& simulation) {
  if (simulation.steps() == recorder_.steps() && recorder_.lacksHash()) recorder_.addHash(simulation.hash());
}

Result<void> RunRecorder::keepReplayedFile() {
  if (!std::exchange(replacesReplayedFile_, false)) return {};
  const Result<std::vector<std::uint8_t>> old = os::readFile(recordPath_, replay::maxFileBytes);
  if (!old) return old.error();
  const Result<std::string> kept = os::writeBackup(recordPath_ + ".backup", *old);
  return kept ? Result<void>() : kept.error();
}

Result<void> RunRecorder::beginStep(const Simulation& simulation, const StepInput& input) {
  if (Result<void> kept = keepReplayedFile(); !kept) return kept;
  recorder_.rewindTo(simulation.steps());
  if (simulation.steps() == 0) {
    if (Result<void> started = endStep(simulation); !started) return started;
  }
  recorder_.beginStep(input);
  return takeFailure();
}

Result<void> RunRecorder::endStep(const Simulation& simulation) {
  serveRequests(simulation);
  return endStepAgain(simulation);
}

Result<void> RunRecorder::endStepAgain(const Simulation& simulation) {
  // A player may ask for the recording at any time, so it has its hashes unless they would cost a second draw.
  const bool wanted = recorder_.hasFiles() || (watched_ && !simulation.drawingIsState());
  if (wanted && recorder_.hashDue()) checkpoint(simulation);
  return takeFailure();
}

Result<void> RunRecorder::alsoWriteTo(std::string path) {
  recorder_.addFile(std::move(path));
  recorder_.flush();
  return recorder_.takeFailure();
}

void RunRecorder::serveRequests(const Simulation& simulation) {
  if (replays_) return;
  for (const RecordingRequest& request : simulation.recordingRequests()) keep(simulation, request);
}

void RunRecorder::keep(const Simulation& simulation, const RecordingRequest& request) {
  if (const Result<void> served = serve(simulation, request); !served) warnOnce(served.error().message);
}

Result<void> RunRecorder::serve(const Simulation& simulation, const RecordingRequest& request) {
  const std::string path = pathForName(folder_.empty() ? "." : folder_, request.name, ".replay");
  if (doubtful_) warnOnce(path + ": may not replay, as the game was rewound to a copy that may share state with it");
  if (recorder_.ended()) warnOnce(path + ": holds only the first " + std::to_string(recorder_.steps()) + " steps");
  if (offer_ && !request.goesOn) {
    offer_(path, soFar(simulation));
    return {};
  }
  if (recorder_.hasFile(path)) return {};
  if (!ownFiles_.contains(path)) {
    if (Result<void> created = folder_.empty() ? Result<void>() : os::createFolders(folder_); !created) return created;
    if (os::exists(path)) {
      if (const Result<std::string> kept = os::moveToBackup(path, path + ".backup"); !kept) return kept.error();
    }
    ownFiles_.insert(path);
    reportLine("gesso: the recording is in " + path);
  }
  if (!request.goesOn) return os::writeFile(path, soFar(simulation));
  recorder_.addFile(path);
  if (recorder_.steps() > 0) recorder_.flush();
  return {};
}

Result<void> RunRecorder::takeFailure() {
  Result<void> failure = recorder_.takeFailure();
  if (failure || (!recordPath_.empty() && !recorder_.hasFile(recordPath_))) return failure;
  warnOnce(failure.error().message);
  return {};
}

std::vector<std::uint8_t> RunRecorder::soFar(const Simulation& simulation) {
  checkpoint(simulation);
  return recorder_.wholeFile();
}

Result<void> RunRecorder::close(const Simulation& simulation) {
  if (Result<void> kept = keepReplayedFile(); !kept) return kept;
  if (recorder_.steps() == 0 && !recorder_.ended()) serveRequests(simulation);
  if (recorder_.hasFiles()) checkpoint(simulation);
  recorder_.end();
  return takeFailure();
}

void RunRecorder::abandon(const Simulation& simulation) {
  if (recorder_.steps() > 0) (void)close(simulation);
}

}  // namespace gesso
