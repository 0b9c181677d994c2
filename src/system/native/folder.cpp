#include "os/folder.hpp"

#include <filesystem>

namespace gesso::os {
namespace {

namespace fs = std::filesystem;

fs::path toPath(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string toUtf8(const fs::path& path) {
  const std::u8string utf8 = path.u8string();
  return {utf8.begin(), utf8.end()};
}

bool leadsOut(const fs::path& relative) {
  return relative.has_root_path() || (!relative.empty() && *relative.begin() == "..");
}

}  // namespace

std::string folderOf(std::string_view path) {
  const fs::path folder = toPath(path).parent_path();
  return folder.empty() ? "." : toUtf8(folder);
}

std::string joinPath(std::string_view folder, std::string_view path) {
  return folder == "." ? std::string(path) : toUtf8(toPath(folder) / toPath(path));
}

std::optional<std::string> realPath(std::string_view path) {
  std::error_code error;
  const fs::path real = fs::canonical(toPath(path), error);
  if (error) return std::nullopt;
  return toUtf8(real);
}

bool isFile(std::string_view path) {
  std::error_code error;
  return fs::is_regular_file(toPath(path), error);
}

Result<std::string> findInside(std::string_view folder, std::string_view relativePath) {
  const auto refuse = [&](const std::string& why) { return Error{std::string(relativePath) + ": " + why}; };
  const std::string outside = "is outside the folder \"" + std::string(folder) + '"';
  // Judging the text first keeps the answer from telling whether a file exists elsewhere.
  if (leadsOut(toPath(relativePath).lexically_normal())) return refuse(outside);

  std::string path = joinPath(folder, relativePath);
  std::error_code error;
  const fs::path real = fs::canonical(toPath(path), error);
  const fs::path realFolder = error ? fs::path() : fs::canonical(toPath(folder), error);
  if (error) return refuse("cannot read: " + error.message());
  if (leadsOut(real.lexically_relative(realFolder))) return refuse(outside);
  if (!fs::is_regular_file(real, error)) return refuse("is not a file");
  return path;
}

Result<void> createFolders(std::string_view path) {
  std::error_code error;
  fs::create_directories(toPath(path), error);
  if (error) return Error{std::string(path) + ": cannot create the folder: " + error.message()};
  return {};
}

std::string programFolder() { return folderOf(realPath("/proc/self/exe").value_or("")); }

}  // namespace gesso::os
