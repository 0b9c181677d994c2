#include "os/file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <memory>
#include <system_error>

#include "os/folder.hpp"
#include "os/read_log.hpp"
#include "os/working_files.hpp"

namespace gesso::os {
namespace {

Error failure(std::string_view path, const char* action, int code) {
  return {std::string(path) + ": cannot " + action + ": " + std::generic_category().message(code)};
}

/// The system would stop at a NUL, and so open another file.
bool hasNul(std::string_view path) { return path.find('\0') != std::string_view::npos; }

Error tooLarge(std::string_view path, std::size_t maxBytes) {
  constexpr std::size_t mebibyte = 1 << 20;
  const std::string limit =
      maxBytes % mebibyte == 0 ? std::to_string(maxBytes / mebibyte) + " MiB" : std::to_string(maxBytes) + " bytes";
  return {std::string(path) + ": is over the size limit of " + limit};
}

std::string temporaryBeside(std::string_view path) {
  static std::atomic<unsigned> count;
  return joinPath(folderOf(path), ".gesso-" + std::to_string(getpid()) + '-' + std::to_string(count++) + ".tmp");
}

}  // namespace

Result<std::vector<std::uint8_t>> readFile(std::string_view path, std::size_t maxBytes) {
  if (hasNul(path)) return failure(path, "read", EINVAL);
  ReadLog::note(path);
  const Stream stream(std::fopen(std::string(path).c_str(), "rbe"));
  struct stat status{};
  if (!stream || fstat(fileno(stream.get()), &status) != 0) return failure(path, "read", errno);
  const std::uint64_t expected = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (expected > maxBytes) return tooLarge(path, maxBytes);

  // A pipe has no size and a file may grow, so read on until the buffer is not filled.
  std::vector<std::uint8_t> bytes(expected + 1);
  std::size_t size = 0;
  for (;;) {
    size += std::fread(bytes.data() + size, 1, bytes.size() - size, stream.get());
    if (size > maxBytes) return tooLarge(path, maxBytes);
    if (size < bytes.size()) break;
    bytes.resize(size + 1 + std::min(size + 4096, maxBytes - size));
  }
  if (std::ferror(stream.get())) return failure(path, "read", errno);
  bytes.resize(size);
  return bytes;
}

FileStamp FileStamp::of(std::string_view path) {
  FileStamp stamp{std::string(path)};
  struct stat status{};
  if (stat(stamp.path.c_str(), &status) != 0) return stamp;
  stamp.size = status.st_size;
  // Unlike the time of modification, this one moves even when a copy keeps the old dates.
  stamp.changedNanoseconds = std::int64_t{status.st_ctim.tv_sec} * 1'000'000'000 + status.st_ctim.tv_nsec;
  stamp.identity = status.st_ino;
  return stamp;
}

Result<AtomicFile> AtomicFile::create(std::string_view path) {
  if (path.empty() || hasNul(path)) return failure(path, "write", EINVAL);
  AtomicFile file;
  file.path_ = path;
  struct stat existing{};
  const bool exists = stat(file.path_.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    file.stream_ = std::fopen(file.path_.c_str(), "wbe");
    if (!file.stream_) return failure(path, "write", errno);
    return file;
  }
  // Renaming over a file would otherwise ignore that it is read-only.
  if (exists && access(file.path_.c_str(), W_OK) != 0) return failure(path, "write", errno);

  file.target_ = realPath(path).value_or(file.path_);
  while (!file.stream_) {
    std::string temporary = temporaryBeside(file.target_);
    file.stream_ = std::fopen(temporary.c_str(), "wbxe");
    if (!file.stream_ && errno != EEXIST) return failure(path, "write", errno);
    if (file.stream_) file.temporary_ = std::move(temporary);
  }
  if (exists) fchmod(fileno(file.stream_), existing.st_mode & 0777);
  return file;
}

AtomicFile::AtomicFile(AtomicFile&& other) noexcept { *this = std::move(other); }

AtomicFile& AtomicFile::operator=(AtomicFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(target_, other.target_);
  std::swap(temporary_, other.temporary_);
  std::swap(stream_, other.stream_);
  std::swap(errorCode_, other.errorCode_);
  return *this;
}

AtomicFile::~AtomicFile() {
  if (stream_) std::fclose(stream_);
  if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  GESSO_ASSERT(stream_, "a file cannot be written after it is committed");
  if (errorCode_ != 0 || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) errorCode_ = errno;
}

Result<void> AtomicFile::commit() {
  GESSO_ASSERT(stream_, "a file can be committed only once");
  const auto check = [&](int status) {
    if (status != 0 && errorCode_ == 0) errorCode_ = errno;
  };
  const bool replacing = !temporary_.empty();
  check(std::fflush(stream_));
  if (replacing) check(fsync(fileno(stream_)));
  check(std::fclose(std::exchange(stream_, nullptr)));
  if (replacing && errorCode_ == 0) check(std::rename(temporary_.c_str(), target_.c_str()));
  if (errorCode_ != 0) return failure(path_, "write", errorCode_);
  temporary_.clear();
  return {};
}

Result<void> writeFile(std::string_view path, std::span<const std::uint8_t> bytes) {
  Result<AtomicFile> file = AtomicFile::create(path);
  if (!file) return file.error();
  file->write(bytes);
  return file->commit();
}

}  // namespace gesso::os
