#include "system/user_files.hpp"

#include "system/native/streams.hpp"

#include <algorithm>
#include <cerrno>

namespace gesso::os {

std::vector<std::string> listFolder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(toPath(path), error); entry != end(entry); entry.increment(error)) {
    if (entry->is_regular_file(error)) names.push_back(toUtf8(entry->path().filename()));
  }
  std::ranges::sort(names);
  return names;
}

Result<void> writeNewFile(const std::string& path, std::string_view contents) {
  std::FILE* const stream = openStream(path, OpenMode::Create);
  const bool written = stream && std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size();
  if (stream && std::fclose(stream) == 0 && written) return {};
  const Error error = fileError(path, "write", errno);
  if (stream) deleteFile(path);
  return error;
}

Result<void> removeFile(const std::string& path) {
  return deleteFile(path) || errno == ENOENT ? Result<void>() : fileError(path, "remove", errno);
}

Result<void> renameFile(const std::string& from, const std::string& to) {
  return replaceFile(from, to) ? Result<void>() : fileError(from, "rename", errno);
}

}  // namespace gesso::os
