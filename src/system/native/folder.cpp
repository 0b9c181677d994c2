#include "system/folder.hpp"

#include "system/native/streams.hpp"

#include <cerrno>

namespace gesso::os {
namespace {

namespace fs = std::filesystem;

bool leadsOut(const fs::path& relative) {
  return relative.has_root_path() || (!relative.empty() && *relative.begin() == "..");
}

}  // namespace

std::string folderOf(std::string_view path) {
  const fs::path folder = toPath(path).parent_path();
  return folder.empty() ? "." : toUtf8(folder);
}

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder == ".") return std::string(path);
  const std::filesystem::path added = toPath(path);
  return toUtf8(added.has_root_directory() ? added : toPath(folder) / added);
}

std::string fullPath(std::string_view path) {
  const std::string folder = folderOf(path);
  return toUtf8(toPath(realPath(folder).value_or(folder)) / toPath(path).filename());
}

bool isFile(std::string_view path) { return kindOf(path) == FileKind::File; }

Result<std::string> findInside(std::string_view folder, std::string_view relativePath) {
  const auto refuse = [&](const std::string& why) { return Error{std::string(relativePath) + ": " + why}; };
  const std::string outside = "is outside the folder \"" + std::string(folder) + '"';
  // Judging the text first keeps the answer from telling whether a file exists elsewhere.
  if (leadsOut(toPath(relativePath).lexically_normal())) return refuse(outside);

  std::string path = joinPath(folder, relativePath);
  const std::optional<std::string> realFolder = realPath(folder);
  const std::optional<std::string> real = realFolder ? realPath(path) : std::nullopt;
  if (!real) return fileError(relativePath, "read", errno);
  const fs::path within = toPath(*real).lexically_relative(toPath(*realFolder));
  if (within.empty() || leadsOut(within)) return refuse(outside);
  if (!isFile(*real)) return refuse("is not a file");
  return path;
}

std::vector<std::string> listFilesBelow(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code error;
  fs::recursive_directory_iterator entry(toPath(folder), fs::directory_options::follow_directory_symlink, error);
  for (; entry != end(entry); entry.increment(error)) {
    if (!entry->is_regular_file(error)) continue;
    const std::u8string name = entry->path().lexically_relative(toPath(folder)).generic_u8string();
    names.emplace_back(name.begin(), name.end());
  }
  return names;
}

Result<void> createFolders(std::string_view path) {
  std::error_code error;
  fs::create_directories(toPath(path), error);
  if (error) return Error{std::string(path) + ": cannot create the folder: " + error.message()};
  return {};
}

std::string programFolder() { return folderOf(programFile()); }

}  // namespace gesso::os
