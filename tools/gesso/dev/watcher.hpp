#pragma once

#include "system/read_log.hpp"

#include <gesso/sim/core/result.hpp>

#include <map>
#include <set>

namespace gesso::tool {

/// Whether a build reads a file of that name. Editors' backups and swap files are not among them.
bool isSourceFile(std::string_view path);
bool isCMakeFile(std::string_view path);

/// Notices changes to a project's files by looking at them, which works on every kind of disk.
class Watcher {
 public:
  static constexpr std::size_t maxFiles = 100'000;

  /// It watches the sources at or below `project`, but for those in hidden folders and build folders.
  explicit Watcher(std::string project) : project_(std::move(project)) {}

  /// More files to watch, and a folder in which every file counts. What they hold now is no change.
  void add(std::vector<std::string> files, std::string assets);
  /// The files that were written, made or removed since the last call; none at the first.
  Result<std::set<std::string>> changes();

 private:
  using Stamps = std::map<std::string, os::FileStamp>;

  void scan(const std::string& folder, bool allFiles, int depth, Stamps& files);

  std::string project_;
  std::vector<std::string> others_;
  std::string assets_;
  Stamps files_;
  /// Listing costs more than looking, so it is done only when one of these has changed.
  std::vector<os::FileStamp> folders_;
  int listings_ = 1;  ///< How many are due.
  bool begun_ = false;
};

}  // namespace gesso::tool
