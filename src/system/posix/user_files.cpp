#include "system/user_files.hpp"

#include "system/folder.hpp"
#include "system/native/primitives.hpp"
#include "system/posix/home.hpp"
#include "system/process.hpp"

#include <fcntl.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace gesso::os {

std::string homeFolder() {
  if (std::string home = environmentVariable("HOME"); !home.empty()) return home;
  const passwd* const user = getpwuid(getuid());
  return user ? user->pw_dir : ".";
}

bool exists(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 || (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG);
}

bool isReservedName(std::string_view /*name*/) { return false; }

bool isOtherSpelling(const std::string& path) {
  const std::string folder = folderOf(path);
  const std::string name = toPath(path).filename();
  std::string swapped = name;
  for (char& c : swapped) {
    if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')) c = static_cast<char>(c ^ ('a' - 'A'));
  }
  // Only a disk that ignores case is worth listing.
  std::error_code error;
  if (!std::filesystem::equivalent(path, joinPath(folder, swapped), error)) return false;
  for (std::filesystem::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error)) {
    if (entry->path().filename() == name) return false;
  }
  return !error && name != "." && name != "..";
}

FolderLock::FolderLock(const std::string& path) : handle_(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  // A program that was stopped while it held the lock must not stop this one for good.
  constexpr int attempts = 200;
  for (int attempt = 0; attempt < attempts && handle_ >= 0; ++attempt) {
    if (flock(handle_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    sleepFor(0.01);
  }
  refused_ = handle_ >= 0;
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(handle_);
}

}  // namespace gesso::os
