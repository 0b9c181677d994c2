#pragma once

// What it takes to keep a folder of files for the user.

#include <gesso/sim/core/result.hpp>

#include <string>
#include <vector>

namespace gesso::os {

/// Where programs keep the user's data on this system.
std::string userDataFolder();
/// The names of the ordinary files in it, sorted. None if it cannot be read.
std::vector<std::string> listFolder(const std::string& path);
/// Whether anything has that name, even a link that leads nowhere. True if its folder does not let that be told.
bool exists(const std::string& path);
/// Whether the system keeps a name from files, as Windows does "con", "nul.txt" and "end.".
bool isReservedName(std::string_view name);
/// Whether `path` leads to something only because the disk ignores the case of its last name.
bool isOtherSpelling(const std::string& path);
/// Fails if the name is taken.
Result<void> writeNewFile(const std::string& path, std::string_view contents);
/// It is no failure if the file does not exist.
Result<void> removeFile(const std::string& path);
Result<void> renameFile(const std::string& from, const std::string& to);

/// While it lives, other programs that ask for one on the same folder wait. It does nothing where folders have no
/// locks.
class FolderLock {
 public:
  explicit FolderLock(const std::string& path);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  /// Whether it gave up waiting for another program.
  bool refused() const { return refused_; }

 private:
  bool refused_ = false;
  [[maybe_unused]] int handle_ = -1;  // Windows keeps its handles within 32 bits.
};

}  // namespace gesso::os
