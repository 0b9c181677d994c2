#include "dev/runs.hpp"

#include "engine/host/dev_saves.hpp"
#include "engine/replay/recording.hpp"
#include "sim/core/parse_number.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/process.hpp"
#include "system/user_files.hpp"

#include <map>

namespace gesso::tool {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view runPrefix = "run-";
constexpr const char* failedFile = "failed";
/// Seconds for which a run may give no sign of life, or ignore an order.
constexpr double patience = 3;

void removeAll(const std::string& path) {
  std::error_code error;
  fs::remove_all(os::toPath(path), error);
}

std::string describe(const os::Job::Ending& ending) {
  return ending.crash.empty() ? "ended with status " + std::to_string(ending.status) : "crashed (" + ending.crash + ')';
}

}  // namespace

class Runs::Run {
 public:
  explicit Run(std::string ownFolder)
      : folder(std::move(ownFolder)), orders(fileOf(dev::ordersFile)), report(fileOf(dev::reportFile)) {}
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    job.reset();
    if (!program.empty()) (void)os::removeFile(program);
    if (!kept) removeAll(folder);
  }

  std::string fileOf(const char* name) const { return os::joinPath(folder, name); }

  /// Returns whether it has just begun to hang.
  bool exchange() {
    const double now = os::monotonicSeconds();
    // Someone may have cleaned the project.
    if (!os::exists(fileOf(dev::ordersFile)) && os::createFolders(folder)) orders.forgetSent();
    orders.send();
    if (report.receive()) heardAt = now;
    const bool hung = std::exchange(hangs, report.message.beats > 0 && now - heardAt > patience);
    return hangs && !hung;
  }

  void noteFailure() {
    job.reset();
    (void)dev::post(fileOf(failedFile), "");
  }

  /// The step that it is in, counted from 1. Only for one that has shown a picture.
  std::string step() const {
    const dev::Report& last = report.message;
    const bool wasPlaying = !last.position.paused && !last.position.looping;
    const Result<Recording> recording = wasPlaying ? loadRecording(fileOf(dev::recordingFile)) : Error();
    return std::to_string(recording ? recording->steps : last.position.step);
  }

  const std::string folder;
  std::string program;
  std::unique_ptr<os::Job> job;  ///< Null once it has ended.
  dev::Mailbox<dev::Orders> orders;
  dev::Mailbox<dev::Report> report;
  double heardAt = os::monotonicSeconds();
  double toldAt = 0;  ///< When it was started, or told to quit.
  bool hangs = false;
  bool kept = false;
};

Runs::Runs(DevOptions options, std::string folder) : options_(std::move(options)), folder_(std::move(folder)) {
  std::map<int, std::string> left;
  std::error_code error;
  for (fs::directory_iterator entry(os::toPath(folder_), error); entry != end(entry); entry.increment(error)) {
    const std::string name = os::toUtf8(entry->path().filename());
    const auto number = name.starts_with(runPrefix) ? parseNumber<short>(name.substr(runPrefix.size())) : std::nullopt;
    if (number) left[*number] = os::toUtf8(entry->path());
  }
  for (const auto& [number, path] : left) {
    auto run = std::make_unique<Run>(path);
    if (!run->report.receive() || !run->report.message.shown) continue;
    current_ = std::move(run);
    count_ = number;
  }
  if (current_) keepRecording(*current_, "last.replay");
  if (options_.continues && !current_) tell("there is no earlier run to continue, so the game starts afresh");
}

Runs::~Runs() {
  next_.reset();
  const double began = os::monotonicSeconds();
  for (Run* run : {former_.get(), current_.get()}) {
    if (!run || !run->job) continue;
    run->orders.message.quit = true;
    run->orders.send();
    while (!run->hangs && !run->job->ending() && os::monotonicSeconds() - began < 1) os::sleepFor(0.005);
    if (!run->job->ending()) run->noteFailure();
    run->job.reset();
  }
  if (!current_) return;
  current_->kept = true;
  keepRecording(*current_, "last.replay");
}

void Runs::keepRecording(const Run& run, const char* name) const {
  const std::string bytes = dev::collect(run.fileOf(dev::recordingFile));
  const Result<void> kept =
      bytes.empty() ? Result<void>() : os::writeFile(os::joinPath(folder_, name), os::asBytes(bytes));
  if (!kept) tell(kept.error().message);
}

bool Runs::hasWindow() const { return playing() || (next_ && next_->report.message.beats > 0); }

bool Runs::playing() const { return current_ && current_->job && !current_->hangs; }

void Runs::show(dev::Notice notice) {
  notice_ = std::move(notice);
  if (notice_.isError && next_ && next_->hangs) dropNext();
}

void Runs::dropNext() {
  next_.reset();
  if (current_) current_->orders.message.handOver = 0;
}

Result<void> Runs::launch(const GameTarget& game) {
  constexpr int numbers = 10'000;
  next_.reset();
  former_.reset();
  std::string folder;
  do {
    count_ = count_ % numbers + 1;
    folder = os::joinPath(folder_, std::string(runPrefix) + std::to_string(count_));
  } while (os::exists(folder));
  auto run = std::make_unique<Run>(folder);
  const bool takesOver = current_ && current_->job;
  if (takesOver) current_->orders.message.handOver = count_;
  if (takesOver) current_->exchange();
  // A run that an earlier `gesso dev` left has no program.
  const bool follows = current_ && (options_.continues || !current_->program.empty());
  run->orders.message = {.predecessor = follows ? current_->folder : "",
                         .waits = follows,
                         .predecessorEnded = follows && current_->program.empty(),
                         .resumeBy = options_.resumeBy};
  run->exchange();

  // It runs a copy, as Windows lets no linker replace a program that is running.
  fs::path copy = os::toPath(game.program);
  copy.replace_filename(os::toPath(game.name + "-dev" + std::to_string(count_)).concat(copy.extension().native()));
  run->program = os::toUtf8(copy);
  std::error_code error;
  fs::copy_file(os::toPath(game.program), copy, fs::copy_options::overwrite_existing, error);

  os::JobOptions job{.arguments = options_.gameArguments, .program = run->program};
  job.arguments.insert(job.arguments.begin(), game.name);
  job.variables = {std::string(devRunVariable) + '=' + run->folder,
                   std::string(devSavesVariable) + '=' + (options_.realSaves ? "" : os::joinPath(folder_, "saves"))};
  Result<std::unique_ptr<os::Job>> started =
      error ? Error{game.program + ": cannot be copied: " + error.message()} : os::Job::start(job);
  if (!started) {
    dropNext();
    return started.error();
  }
  run->job = *std::move(started);
  run->toldAt = os::monotonicSeconds();
  next_ = std::move(run);
  return {};
}

std::string Runs::keepForDebugger() const {
  if (!current_) return {};
  keepRecording(*current_, "crash.replay");
  return "; " + os::joinPath(folder_, "crash.replay") + " has the input that it was playing";
}

void Runs::watchCurrent() {
  Run& run = *current_;
  const bool hung = run.hangs;
  const std::optional<os::Job::Ending> ending = run.job->ending();
  const bool nextHangs = next_ && next_->hangs && notice_.text.empty();
  run.orders.message.notice = nextHangs ? dev::Notice{"The new build hangs on its way to this step", true} : notice_;
  if (run.exchange() && !ending) tell("the game hangs in step " + run.step() + "; the next build resumes before that");
  if (hung && !run.hangs) tell("the game runs again");
  if (!ending) return;
  closed_ = ending->status == 0 || os::interrupted();
  if (closed_) return run.job.reset();
  run.noteFailure();
  keepRecording(run, "crash.replay");
  tell("the game " + describe(*ending) + " in step " + run.step() + "; the next build resumes before that. " +
       os::joinPath(folder_, "crash.replay") + " plays up to it");
}

Result<void> Runs::watchNext() {
  constexpr int wrongUsage = 2;
  Run& run = *next_;
  if (run.orders.message.waits) {
    const bool ready = !current_->job || current_->report.message.handedOver == count_;
    if (!ready && (current_->hangs || os::monotonicSeconds() - run.toldAt > patience)) {
      current_->noteFailure();
      keepRecording(*current_, "crash.replay");
    }
    run.orders.message.waits = !ready;
    run.orders.message.predecessorFailed = os::exists(current_->fileOf(failedFile));
  }
  const std::optional<os::Job::Ending> ending = run.job->ending();
  if (run.exchange() && !ending) {
    tell("the new build hangs before its first picture" + keepForDebugger());
  }
  if (run.report.message.shown) {
    if (!run.report.message.resumed.empty()) tell("resumed at " + run.report.message.resumed);
    former_ = std::exchange(current_, std::move(next_));
    if (!former_) return {};
    former_->orders.message.quit = true;
    former_->toldAt = os::monotonicSeconds();
    return {};
  }
  if (!ending || os::interrupted()) return {};
  const bool wasFirst = !playing();
  dropNext();
  if (ending->status == wrongUsage && wasFirst) return Error{"the game has refused its command line"};
  if (ending->status == 0) {
    tell("the game has finished; it runs again after the next change");
    return {};
  }
  notice_ = {"The new build " + describe(*ending) + " before it reached this step. The one before goes on.", true};
  tell("the new build " + describe(*ending) + " before its first picture" + keepForDebugger());
  return {};
}

Result<bool> Runs::poll() {
  if (current_ && current_->job) watchCurrent();
  if (const Result<void> watched = next_ && !closed_ ? watchNext() : Result<void>(); !watched) return watched.error();
  if (former_ && former_->job) former_->exchange();
  if (former_ && (!former_->job || former_->job->ending() || os::monotonicSeconds() - former_->toldAt > patience)) {
    former_.reset();
  }
  return !closed_;
}

}  // namespace gesso::tool
