#include "dev/dev.hpp"

#include "dev/runs.hpp"
#include "dev/watcher.hpp"
#include "sim/core/report.hpp"
#include "system/folder.hpp"
#include "system/process.hpp"
#include "system/user_files.hpp"
#include "system/working_files.hpp"

#include <algorithm>
#include <cstdio>

namespace gesso::tool {
namespace {

class Session {
 public:
  Session(const DevOptions& options, const std::string& folder)
      : project_(options.project),
        ignoreFile_(os::joinPath(folder, ".gitignore")),
        watcher_(options.project),
        runs_(options, folder),
        builder_(options, os::joinPath(folder, "build.log")) {}

  Result<void> run() {
    while (!os::interrupted()) {
      if (Result<void> watched = watch(); !watched) return watched;
      if (Result<void> built = builder_.busy() ? followBuild() : Result<void>(); !built) return built;
      const Result<bool> goesOn = runs_.poll();
      if (!goesOn) return goesOn.error();
      if (!*goesOn) break;
      os::sleepFor(0.004);
    }
    return {};
  }

 private:
  /// Starts a build once a look has found no more changes, since an editor may take several steps to save.
  Result<void> watch() {
    constexpr double interval = 0.015;
    constexpr double restPerLook = 20;
    const double began = os::monotonicSeconds();
    if (began < nextLook_) return {};
    const Result<bool> changed = look();
    if (!changed) return changed.error();
    nextLook_ = began + std::max(interval, restPerLook * (os::monotonicSeconds() - began));
    if (!due_ && !builder_.busy() && builder_.hasLostItsFolder()) {
      constexpr double secondsToDelete = 0.5;
      tell(builder_.folder() + " is gone; building it again");
      due_ = true;
      nextLook_ += secondsToDelete;
      return {};
    }
    if (*changed || !std::exchange(due_, false)) return {};
    builtFrom_ = os::monotonicSeconds();
    runs_.show({"Building"});
    return builder_.start();
  }

  Result<bool> look() {
    // Someone may have cleaned the project.
    if (!os::exists(ignoreFile_) && os::exists(os::folderOf(ignoreFile_))) (void)dev::post(ignoreFile_, "*\n");
    Result<std::set<std::string>> changes = watcher_.changes();
    if (!changes) return changes.error();
    if (runs_.hasWindow()) changes->erase(builder_.game().tweaks);  // It follows that file by itself.
    if (changes->empty()) return false;
    const std::string& first = *changes->begin();
    if (!due_) tell((first.starts_with(project_ + '/') ? first.substr(project_.size() + 1) : first) + " has changed");
    due_ = true;
    assetsChanged_ = assetsChanged_ || !std::ranges::all_of(*changes, isSourceFile);
    builder_.noteChanges(*changes);
    return true;
  }

  Result<void> followBuild() {
    const Result<std::optional<std::string>> outcome = builder_.poll();
    if (!outcome) return outcome.error();
    const GameTarget& game = builder_.game();
    watcher_.add(game.sources, game.assets);
    if (!*outcome) return {};
    const Result<bool> outdated = look();
    if (!outdated) return outdated.error();
    if (*outdated) return {};

    std::string error = **outcome;
    if (error.empty()) error = launch(game).error().message;
    if (error.empty()) return {};
    tell(error);
    tell(runs_.playing() ? "the build failed; the game goes on as it was" : "the build failed; waiting for a change");
    runs_.show({error, true});
    return {};
  }

  Result<void> launch(const GameTarget& game) {
    char seconds[32];
    std::snprintf(seconds, sizeof seconds, "%.2f", os::monotonicSeconds() - builtFrom_);
    const os::FileStamp program = os::FileStamp::of(game.program);
    const bool same = program == launched_ && !assetsChanged_;
    launched_ = program;
    assetsChanged_ = false;
    runs_.show({});
    if (same && runs_.playing()) {
      tell(game.name + " is as it was");
      return {};
    }
    tell("built " + game.name + " in " + seconds + " s");
    return runs_.launch(game);
  }

  std::string project_;
  std::string ignoreFile_;
  Watcher watcher_;
  Runs runs_;
  Builder builder_;  ///< Last, so that it is the first to be stopped.
  os::FileStamp launched_;
  bool due_ = true;
  bool assetsChanged_ = false;
  double nextLook_ = 0;
  double builtFrom_ = 0;
};

}  // namespace

void tell(const std::string& news) { reportLine("gesso dev: " + news); }

Result<void> develop(const DevOptions& options) {
  if (!os::isFile(os::joinPath(options.project, "CMakeLists.txt"))) {
    return Error{os::fullPath(os::joinPath(options.project, "CMakeLists.txt")) +
                 ": does not exist; name a project's folder, or start one with gesso new"};
  }
  DevOptions settled = options;
  settled.project = os::realPath(options.project).value_or(options.project);
  const std::string folder = os::joinPath(settled.project, ".gesso");
  if (Result<void> made = os::createFolders(folder); !made) return made;
  const os::FolderLock lock(folder);
  if (lock.refused()) return Error{settled.project + ": another gesso dev is at work on it"};
  if (Result<void> writable = os::checkWritable(os::joinPath(folder, "build.log")); !writable) return writable;
  os::catchInterrupts();
  return Session(settled, folder).run();
}

}  // namespace gesso::tool
