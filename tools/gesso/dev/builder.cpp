#include "dev/builder.hpp"

#include "dev/build_log.hpp"
#include "dev/watcher.hpp"
#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/user_files.hpp"

#include <algorithm>
#include <cstdio>
#include <thread>

namespace gesso::tool {
namespace {

namespace fs = std::filesystem;

/// cmake/dev_build.cmake writes it.
constexpr const char* gamesFile = "gesso_games.txt";

std::vector<GameTarget> parseGames(std::string_view text) {
  std::vector<GameTarget> games;
  for (const std::string_view line : linesOf(text)) {
    const std::string value(line.substr(line.find(' ') + 1));
    if (line.starts_with("game ")) games.push_back({value});
    if (games.empty()) continue;
    if (line.starts_with("program ")) games.back().program = value;
    if (line.starts_with("assets ")) games.back().assets = value;
    if (line.starts_with("tweaks ")) games.back().tweaks = value;
    if (line.starts_with("source ") || line.starts_with("tweaks ")) games.back().sources.push_back(value);
  }
  return games;
}

}  // namespace

Builder::Builder(DevOptions options, std::string log)
    : options_(std::move(options)), folder_(os::joinPath(options_.project, "build-dev")), log_(std::move(log)) {}

bool Builder::hasLostItsFolder() const { return configured_ && !os::exists(os::joinPath(folder_, gamesFile)); }

void Builder::noteChanges(const std::set<std::string>& files) {
  job_.reset();
  if (std::ranges::any_of(files, isCMakeFile)) configured_ = false;
  for (const std::string& file : files) {
    if (isSourceFile(file) && !isCMakeFile(file)) changed_.insert(file);
  }
}

// A build tool takes an object that is newer than its source for current. It is not if the source was saved again while
// it was being compiled, or was put back from a copy with an old date.
void Builder::removeDoubtfulObjects() {
  std::error_code error;
  fs::file_time_type oldest = fs::file_time_type::max();
  for (const std::string& file : std::exchange(changed_, {})) {
    const fs::file_time_type written = fs::last_write_time(os::toPath(file), error);
    if (!error) oldest = std::min(oldest, written);
  }
  for (fs::recursive_directory_iterator entry(os::toPath(folder_), error); entry != end(entry);
       entry.increment(error)) {
    const std::string name = os::toUtf8(entry->path().filename());
    if (name == "_deps" || name.starts_with("gesso_header")) entry.disable_recursion_pending();
    std::error_code unknown;
    if ((name.ends_with(".o") || name.ends_with(".obj")) && entry->last_write_time(unknown) >= oldest) {
      fs::remove(entry->path(), unknown);
    }
  }
}

Result<void> Builder::run(std::vector<std::string> arguments) {
  if (Result<void> made = os::createFolders(os::folderOf(log_)); !made) return made;
  printed_ = 0;
  // The first error is found by its English words.
  Result<std::unique_ptr<os::Job>> job =
      os::Job::start({.arguments = std::move(arguments), .variables = {"LANGUAGE=en", "VSLANG=1033"}, .log = log_});
  if (!job) return job.error();
  job_ = *std::move(job);
  return {};
}

Result<void> Builder::start() {
  if (hasLostItsFolder()) configured_ = hasBuilt_ = false;
  removeDoubtfulObjects();
  if (configured_) {
    const std::string jobs = std::to_string(std::max(1U, std::thread::hardware_concurrency()));
    return run({"cmake", "--build", folder_, "--target", game_.name, "--config", "Release", "--parallel", jobs});
  }
  std::vector<std::string> arguments{"cmake",         "-S", options_.project, "-B", folder_, "--no-warn-unused-cli",
                                     "-DGESSO_DEV=ON"};
  if (!os::exists(os::joinPath(folder_, "CMakeCache.txt"))) {
    const auto has = [&](const char* program) {
      return static_cast<bool>(os::Job::start({.arguments = {program, "--version"}, .log = log_}));
    };
    // Without a compiler on the PATH, only Visual Studio's own generator would find one.
    const bool chosen = !os::environmentVariable("CMAKE_GENERATOR").empty();
    if (!chosen && has("ninja") && (has("c++") || has("cl") || has("clang++"))) arguments.emplace_back("-GNinja");
    arguments.emplace_back("-DCMAKE_BUILD_TYPE=Release");
  }
  for (const std::string& definition : options_.definitions) arguments.push_back("-D" + definition);
  (void)os::removeFile(os::joinPath(folder_, gamesFile));
  return run(std::move(arguments));
}

Result<void> Builder::readGame() {
  const std::vector<GameTarget> games = parseGames(dev::collect(os::joinPath(folder_, gamesFile)));
  const auto named = std::ranges::find(games, options_.target, &GameTarget::name);
  if (named != games.end() || (games.size() == 1 && options_.target.empty())) {
    game_ = named != games.end() ? *named : games.front();
    return {};
  }
  const std::string file = os::joinPath(options_.project, "CMakeLists.txt");
  if (games.empty()) return Error{file + ": has no gesso_add_game, or uses a gesso that is older than this one"};
  std::string names;
  for (const GameTarget& game : games) names += (names.empty() ? "" : ", ") + game.name;
  return Error{file + ": choose one of its games with --target: " + names};
}

void Builder::printLog() {
  const std::string text = dev::collect(log_);
  if (text.size() > printed_) std::fwrite(text.data() + printed_, 1, text.size() - printed_, stderr);
  printed_ = std::max(printed_, text.size());
}

Result<std::optional<std::string>> Builder::poll() {
  using Outcome = std::optional<std::string>;
  const std::optional<os::Job::Ending> ending = job_->ending();
  if (!hasBuilt_) printLog();
  if (!ending) return Outcome();
  job_.reset();
  const std::string log = dev::collect(log_);
  if (ending->status != 0 || log.find("arning") != std::string::npos) printLog();
  if (ending->status != 0) return Outcome(firstError(log, options_.project));
  if (configured_) {
    hasBuilt_ = true;
    return Outcome("");
  }
  if (const Result<void> read = readGame(); !read) {
    if (game_.name.empty()) return read.error();
    return Outcome(read.error().message);
  }
  configured_ = true;
  if (const Result<void> started = start(); !started) return started.error();
  return Outcome();
}

}  // namespace gesso::tool
