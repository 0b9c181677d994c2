#include "system/native/primitives.hpp"

#include "system/folder.hpp"
#include "system/read_log.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace gesso::os {

std::filesystem::path toPath(std::string_view utf8) { return utf8; }

std::string toUtf8(const std::filesystem::path& path) { return path.native(); }

std::FILE* openStream(std::string_view path, OpenMode mode) {
  int flags = O_WRONLY | O_CREAT | O_EXCL;
  if (mode == OpenMode::Read) flags = O_RDONLY;
  if (mode == OpenMode::Write) flags = O_WRONLY | O_CREAT | O_TRUNC;
  if (mode == OpenMode::Append) flags = O_WRONLY | O_CREAT | O_APPEND;
  const int descriptor =
      open(std::string(path).c_str(), flags | O_CLOEXEC, mode == OpenMode::CreatePrivate ? 0600 : 0666);
  return descriptor < 0 ? nullptr : fdopen(descriptor, mode == OpenMode::Read ? "rb" : "wb");
}

bool seekStream(std::FILE* stream, std::int64_t offset) { return fseeko(stream, offset, SEEK_SET) == 0; }

bool syncStream(std::FILE* stream) { return fsync(fileno(stream)) == 0; }

FileKind kindOf(std::string_view path) {
  struct stat status{};
  if (stat(std::string(path).c_str(), &status) != 0) return FileKind::Missing;
  return S_ISREG(status.st_mode) ? FileKind::File : S_ISFIFO(status.st_mode) ? FileKind::Pipe : FileKind::Other;
}

bool isWritable(std::string_view path) { return access(std::string(path).c_str(), W_OK) == 0; }

void copyPermissions(std::string_view from, std::FILE* to) {
  if (struct stat status{}; stat(std::string(from).c_str(), &status) == 0) fchmod(fileno(to), status.st_mode & 0777);
}

bool replaceFile(std::string_view from, std::string_view to) {
  return std::rename(std::string(from).c_str(), std::string(to).c_str()) == 0;
}

bool deleteFile(std::string_view path) { return unlink(std::string(path).c_str()) == 0; }

std::string temporaryFolder() {
  const std::string folder = environmentVariable("TMPDIR");
  return folder.empty() ? "/tmp" : folder;
}

std::optional<std::string> realPath(std::string_view path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  if (!error) return real.native();
  errno = error.value();
  return std::nullopt;
}

FileStamp FileStamp::of(std::string_view path) {
  FileStamp stamp{std::string(path)};
  struct stat status{};
  if (stat(stamp.path.c_str(), &status) != 0) return stamp;
  stamp.size = status.st_size;
  // Unlike the time of modification, this one moves even when a copy keeps the old dates.
#ifdef __APPLE__
  const timespec changed = status.st_ctimespec;
#else
  const timespec changed = status.st_ctim;
#endif
  stamp.changedNanoseconds = std::int64_t{changed.tv_sec} * 1'000'000'000 + changed.tv_nsec;
  stamp.identity = status.st_ino;
  return stamp;
}

}  // namespace gesso::os
