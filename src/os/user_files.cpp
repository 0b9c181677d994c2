#include "os/user_files.hpp"

#include "os/folder.hpp"

#include <dirent.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace gesso::os {

std::string userDataFolder() {
  // The XDG Base Directory Specification has a relative path ignored.
  if (const char* const data = std::getenv("XDG_DATA_HOME"); data && *data == '/') return data;
  const char* home = std::getenv("HOME");
  if (!home || !*home) {
    const passwd* const user = getpwuid(getuid());
    home = user ? user->pw_dir : ".";
  }
  return joinPath(home, ".local/share");
}

std::vector<std::string> listFolder(const std::string& path) {
  std::vector<std::string> names;
  DIR* const folder = opendir(path.c_str());
  if (!folder) return names;
  while (const dirent* const entry = readdir(folder)) {
    struct stat status = {};
    if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
      names.emplace_back(entry->d_name);
  }
  closedir(folder);
  std::ranges::sort(names);
  return names;
}

bool exists(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0;
}

Result<void> writeNewFile(const std::string& path, std::string_view contents) {
  std::FILE* const stream = std::fopen(path.c_str(), "wbx");
  const bool written = stream && std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size();
  if (stream && std::fclose(stream) == 0 && written) return {};
  const Error error{path + ": cannot write: " + std::strerror(errno)};
  if (stream) unlink(path.c_str());
  return error;
}

Result<void> removeFile(const std::string& path) {
  if (unlink(path.c_str()) == 0 || errno == ENOENT) return {};
  const char* const cause = std::strerror(errno);
  return Error{path + ": cannot remove: " + cause};
}

Result<void> renameFile(const std::string& from, const std::string& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return {};
  const char* const cause = std::strerror(errno);
  return Error{from + ": cannot rename: " + cause};
}

}  // namespace gesso::os
