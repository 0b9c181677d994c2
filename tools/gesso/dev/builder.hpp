#pragma once

#include "dev/dev.hpp"
#include "system/native/job.hpp"

#include <set>

namespace gesso::tool {

/// What `gesso_add_game` has told of a game.
struct GameTarget {
  std::string name{};
  std::string program{};
  std::string assets{};
  std::string tweaks{};
  std::vector<std::string> sources{};  ///< With that file.
};

/// Has CMake build a project's game in the background.
class Builder {
 public:
  /// `options.project` is absolute.
  Builder(DevOptions options, std::string log);

  const std::string& folder() const { return folder_; }
  /// Known once the project has been configured.
  const GameTarget& game() const { return game_; }
  bool busy() const { return job_ != nullptr; }
  /// Whether its folder has been deleted since the last build.
  bool hasLostItsFolder() const;

  /// Stops any build, which these changes have made useless.
  void noteChanges(const std::set<std::string>& files);
  /// These two fail only if no build could ever work.
  Result<void> start();
  /// Nothing while it builds; then the first error, which is empty if there was none.
  Result<std::optional<std::string>> poll();

 private:
  Result<void> run(std::vector<std::string> arguments);
  Result<void> readGame();
  void removeDoubtfulObjects();
  void printLog();

  DevOptions options_;
  std::string folder_;
  std::string log_;
  GameTarget game_;
  std::unique_ptr<os::Job> job_;
  std::set<std::string> changed_;
  std::size_t printed_ = 0;  ///< Of the log.
  bool configured_ = false;
  bool hasBuilt_ = false;  ///< Until then a build is long, and its output is shown as it comes.
};

}  // namespace gesso::tool
