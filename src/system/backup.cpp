#include "system/backup.hpp"

#include "system/file.hpp"
#include "system/user_files.hpp"

#include <algorithm>

namespace gesso::os {
namespace {

std::string backupName(const std::string& stem, int number) {
  return number == 1 ? stem : stem + '-' + std::to_string(number);
}

Result<int> firstFreeNumber(const std::string& stem) {
  constexpr int maxBackups = 100'000;
  for (int number = 1; number <= maxBackups; ++number) {
    if (!exists(backupName(stem, number))) return number;
  }
  return Error{stem + ": no backup can be made: the folder cannot be searched, or holds 100,000 already"};
}

}  // namespace

Result<std::string> writeBackup(const std::string& stem, std::span<const std::uint8_t> bytes) {
  const Result<int> number = firstFreeNumber(stem);
  if (!number) return number.error();
  if (*number > 1) {
    const std::string latest = backupName(stem, *number - 1);
    if (const auto kept = readFile(latest, bytes.size()); kept && std::ranges::equal(*kept, bytes)) return latest;
  }
  const std::string path = backupName(stem, *number);
  if (const Result<void> written = writeFile(path, bytes); !written) return written.error();
  return path;
}

Result<std::string> moveToBackup(const std::string& path, const std::string& stem) {
  const Result<int> number = firstFreeNumber(stem);
  if (!number) return number.error();
  const std::string backup = backupName(stem, *number);
  if (const Result<void> moved = renameFile(path, backup); !moved) return moved.error();
  return backup;
}

}  // namespace gesso::os
