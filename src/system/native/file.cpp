#include "system/file.hpp"

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

#include "system/folder.hpp"
#include "system/native/streams.hpp"
#include "system/read_log.hpp"
#include "system/working_files.hpp"

namespace gesso::os {
namespace {

/// The system would stop at a NUL, and so open another file.
bool hasNul(std::string_view path) { return path.find('\0') != std::string_view::npos; }

Error tooLarge(std::string_view path, std::size_t maxBytes) {
  constexpr std::size_t mebibyte = 1 << 20;
  const std::string limit =
      maxBytes % mebibyte == 0 ? std::to_string(maxBytes / mebibyte) + " MiB" : std::to_string(maxBytes) + " bytes";
  return {std::string(path) + ": is over the size limit of " + limit};
}

}  // namespace

Result<std::vector<std::uint8_t>> readFile(std::string_view path, std::size_t maxBytes) {
  if (hasNul(path)) return fileError(path, "read", EINVAL);
  ReadLog::note(path);
  const Stream stream(openStream(path, OpenMode::Read));
  if (!stream) return fileError(path, "read", errno);
  std::error_code sizeless;
  std::uint64_t expected = std::filesystem::file_size(toPath(path), sizeless);
  if (sizeless) expected = 0;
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
  if (std::ferror(stream.get())) return fileError(path, "read", errno);
  bytes.resize(size);
  return bytes;
}

Result<AtomicFile> AtomicFile::create(std::string_view path) {
  if (path.empty() || hasNul(path)) return fileError(path, "write", EINVAL);
  AtomicFile file;
  file.path_ = path;
  const FileKind kind = kindOf(path);
  if (kind == FileKind::Pipe || kind == FileKind::Other) {
    file.stream_ = openStream(path, OpenMode::Write);
    if (!file.stream_) return fileError(path, "write", errno);
    return file;
  }
  // Renaming over a file would otherwise ignore that it is read-only.
  if (kind == FileKind::File && !isWritable(path)) return fileError(path, "write", errno);

  file.target_ = realPath(path).value_or(file.path_);
  file.stream_ = createBeside(file.target_, OpenMode::Create, file.temporary_);
  if (!file.stream_) return fileError(path, "write", errno);
  if (kind == FileKind::File) copyPermissions(path, file.stream_);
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
  if (!temporary_.empty()) deleteFile(temporary_);
}

void AtomicFile::write(std::span<const std::uint8_t> bytes) {
  GESSO_ASSERT(stream_, "a file cannot be written after it is committed");
  if (errorCode_ != 0 || bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) errorCode_ = errno;
}

Result<void> AtomicFile::commit() {
  GESSO_ASSERT(stream_, "a file can be committed only once");
  const auto check = [&](bool done) {
    if (!done && errorCode_ == 0) errorCode_ = errno;
  };
  const bool replacing = !temporary_.empty();
  check(std::fflush(stream_) == 0);
  if (replacing) check(syncStream(stream_));
  check(std::fclose(std::exchange(stream_, nullptr)) == 0);
  if (replacing && errorCode_ == 0) check(replaceFile(temporary_, target_));
  if (errorCode_ != 0) return fileError(path_, "write", errorCode_);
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
