// Files and folders, as page/files.js keeps them. Each function there returns the cause of a failure, or "".

#include "system/file.hpp"
#include "system/folder.hpp"
#include "system/read_log.hpp"
#include "system/user_files.hpp"
#include "system/web/bridge.hpp"
#include "system/working_files.hpp"

namespace gesso::os {
namespace {

Result<void> outcome(std::string_view path, const char* action, web::Values reply) {
  const std::string cause = reply.text();
  if (cause.empty()) return {};
  return Error{std::string(path) + ": cannot " + action + ": " + cause};
}

Error noScratchFiles(std::string_view path) { return {std::string(path) + ": cannot be written in a browser"}; }

}  // namespace

Result<std::vector<std::uint8_t>> readFile(std::string_view path, std::size_t maxBytes) {
  web::Values reply = web::call("readFile", path, maxBytes);
  if (const Result<void> read = outcome(path, "read", reply); !read) return read.error();
  return reply.bytes();
}

Result<void> writeFile(std::string_view path, std::span<const std::uint8_t> bytes) {
  return outcome(path, "write", web::call("writeFile", path, bytes));
}

Result<void> removeFile(const std::string& path) { return outcome(path, "remove", web::call("removeFile", path)); }

Result<void> renameFile(const std::string& from, const std::string& to) {
  return outcome(from, "rename", web::call("renameFile", from, to));
}

Result<void> checkWritable(std::string_view /*path*/) { return {}; }

bool isReservedName(std::string_view /*name*/) { return false; }
bool isOtherSpelling(const std::string& /*path*/) { return false; }

bool exists(const std::string& path) { return isFile(path); }

// A page's own code is never interrupted, and browsers give its storage no lock against other pages.
FolderLock::FolderLock(const std::string& /*path*/) {}
FolderLock::~FolderLock() = default;

FileStamp FileStamp::of(std::string_view path) {
  return {.path = std::string(path), .identity = static_cast<std::uint64_t>(web::call("changesTo", path).number())};
}

Result<AtomicFile> AtomicFile::create(std::string_view path) {
  static int count = 0;
  AtomicFile file;
  file.path_ = path;
  file.temporary_ = "/temporary/" + std::to_string(count++);
  file.write("");
  return file;
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept { *this = std::move(other); }

AtomicFile& AtomicFile::operator=(AtomicFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(temporary_, other.temporary_);
  std::swap(stream_, other.stream_);
  std::swap(errorCode_, other.errorCode_);
  return *this;
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) (void)removeFile(temporary_);
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) { web::call("appendFile", temporary_, bytes); }

Result<void> AtomicFile::commit() { return outcome(path_, "write", web::call("renameFile", temporary_, path_)); }

Result<GrowingFile> GrowingFile::create(std::string_view path, std::span<const std::uint8_t> start) {
  if (const Result<void> written = writeFile(path, start); !written) return written.error();
  return GrowingFile(std::string(path), nullptr);
}

Result<void> GrowingFile::append(std::span<const std::uint8_t> bytes) {
  web::call("appendFile", path_, bytes);
  return {};
}

// Only films need these.
Result<ScratchFile> ScratchFile::beside(std::string_view destination) { return noScratchFiles(destination); }
ScratchFile::~ScratchFile() = default;
Result<void> ScratchFile::writeAt(std::int64_t /*offset*/, std::span<const std::uint8_t> /*bytes*/) {
  return noScratchFiles(destination_);
}
Result<void> ScratchFile::copyTo(std::string_view destination, std::span<const std::uint8_t> /*header*/) const {
  return noScratchFiles(destination);
}

std::string folderOf(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "." : std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string joinPath(std::string_view folder, std::string_view path) {
  if (folder.empty() || folder == "." || path.starts_with('/')) return std::string(path);
  return std::string(folder) + (folder.ends_with('/') ? "" : "/") + std::string(path);
}

bool isFile(std::string_view path) { return web::call("isFile", path).flag(); }

std::optional<std::string> realPath(std::string_view path) {
  if (!isFile(path)) return std::nullopt;
  return web::call("plainPath", path).text();
}

std::string fullPath(std::string_view path) { return web::call("plainPath", path).text(); }

Result<std::string> findInside(std::string_view folder, std::string_view relativePath) {
  const std::string plain = web::call("plainPath", relativePath).text() + '/';
  if (plain.starts_with('/') || plain.starts_with("../"))
    return Error{std::string(relativePath) + ": is outside the folder \"" + std::string(folder) + '"'};
  return joinPath(folder, relativePath);
}

/// A folder is only the start of its files' paths.
Result<void> createFolders(std::string_view /*path*/) { return {}; }

std::vector<std::string> listFolder(const std::string& path) {
  std::vector<std::string> names;
  for (web::Values reply = web::call("listFolder", path); reply.more();) names.push_back(reply.text());
  return names;
}

std::vector<std::string> listFilesBelow(const std::string& folder) {
  std::vector<std::string> names;
  for (web::Values reply = web::call("givenFiles"); reply.more();) {
    if (const std::string path = reply.text(); path.starts_with(folder + '/'))
      names.push_back(path.substr(folder.size() + 1));
  }
  return names;
}

std::string programFile() { return ""; }
std::string programFolder() { return "."; }

std::string userDataFolder() { return "/storage"; }

}  // namespace gesso::os
