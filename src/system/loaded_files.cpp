#include "system/loaded_files.hpp"

#include "sim/core/mutex.hpp"
#include "system/folder.hpp"
#include "system/read_log.hpp"
#include "system/user_files.hpp"

#include <gesso/sim/core/warning.hpp>

#include <map>

namespace gesso::os {
namespace {

struct Made {
  FileStamp stamp;
  std::weak_ptr<const void> value;
};

struct LoadedFiles {
  detail::Mutex mutex;
  std::map<std::string, std::map<std::string, Made, std::less<>>> byName;
};

LoadedFiles& loadedFiles() {
  static LoadedFiles& instance = *new LoadedFiles;  // A loading thread may outlive `main`.
  return instance;
}

thread_local const char* onlyFolder = nullptr;
thread_local bool anyFile = false;

FileStamp stampOf(const std::string& savedName) { return FileStamp::of(joinPath(programFolder(), savedName)); }

}  // namespace

std::string findGameFile(std::string_view path) {
  std::string found(path);
  if (const std::string beside = joinPath(programFolder(), path); !realPath(path) && isFile(beside)) found = beside;
  warnOfWrongCase(found);
  return found;
}

void warnOfWrongCase(const std::string& path) {
  const std::string home = programFolder() + '/';
  const bool relative = joinPath(home, path).starts_with(home) && !path.starts_with(home);
  if (!relative && !path.starts_with(home)) return;
  for (std::string part = path; part.size() > (relative ? 1 : home.size()) && part != folderOf(part);
       part = folderOf(part)) {
    if (isOtherSpelling(part))
      warnOnce(part + ": has other capitals on the disk, so Linux and browsers will not find it");
  }
}

std::string savedNameOf(std::string_view path) {
  std::string full = fullPath(path);
  const std::string home = programFolder() + '/';
  return full.starts_with(home) ? full.substr(home.size()) : full;
}

void noteLoaded(const std::string& savedName, std::string_view how, const std::shared_ptr<const void>& made) {
  const FileStamp stamp = stampOf(savedName);
  const std::lock_guard lock(loadedFiles().mutex);
  loadedFiles().byName[savedName][std::string(how)] = {stamp, made};
}

OnlyFilesIn::OnlyFilesIn(const char* folder) { onlyFolder = folder; }
OnlyFilesIn::~OnlyFilesIn() { onlyFolder = nullptr; }
bool OnlyFilesIn::active() { return onlyFolder != nullptr; }

AnyFiles::AnyFiles() { anyFile = true; }
AnyFiles::~AnyFiles() { anyFile = false; }

Result<std::string> findSavedFile(const std::string& savedName) {
  if (anyFile) return joinPath(programFolder(), savedName);
  if (onlyFolder) {
    const std::string start = std::string(onlyFolder) + '/';
    if (*onlyFolder == 0 || !savedName.starts_with(start)) return Error{savedName + ": is not among the game's assets"};
    return findInside(joinPath(programFolder(), onlyFolder), savedName.substr(start.size()));
  }
  {
    const std::lock_guard lock(loadedFiles().mutex);
    if (loadedFiles().byName.contains(savedName)) return joinPath(programFolder(), savedName);
  }
  Result<std::string> beside = findInside(programFolder(), savedName);
  if (beside || beside.error().message.find("is outside the folder") == std::string::npos) return beside;
  return Error{beside.error().message + "; a save may name only files beside the program, or that this run has loaded"};
}

std::shared_ptr<const void> findLoaded(std::string_view path, std::string_view how) {
  const std::string name = savedNameOf(path);
  const FileStamp stamp = stampOf(name);
  const std::lock_guard lock(loadedFiles().mutex);
  const auto file = loadedFiles().byName.find(name);
  if (file == loadedFiles().byName.end()) return nullptr;
  const auto made = file->second.find(how);
  return made != file->second.end() && made->second.stamp == stamp ? made->second.value.lock() : nullptr;
}

}  // namespace gesso::os
