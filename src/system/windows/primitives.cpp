#include "system/native/primitives.hpp"

#include "system/folder.hpp"
#include "system/read_log.hpp"
#include "system/windows/wide.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>

namespace gesso::os {
namespace {

constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

int errnoOf(DWORD error) {
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME: return EINVAL;
    default: return EIO;
  }
}

/// Virus scanners and the search index open a new file for a moment, and nothing can replace or delete it meanwhile.
template <typename Attempt>
bool withPatience(Attempt attempt) {
  for (DWORD milliseconds = 1; !attempt(); milliseconds *= 2) {
    errno = errnoOf(GetLastError());
    if ((errno != EACCES && errno != EBUSY) || milliseconds > 256) return false;
    Sleep(milliseconds);
  }
  return true;
}

/// A file or folder that is open only to be asked about.
class Inspected {
 public:
  explicit Inspected(std::string_view path)
      : handle_(CreateFileW(systemPath(path).c_str(), FILE_READ_ATTRIBUTES, shareAll, nullptr, OPEN_EXISTING,
                            FILE_FLAG_BACKUP_SEMANTICS, nullptr)) {
    if (!*this) errno = errnoOf(GetLastError());
  }
  Inspected(const Inspected&) = delete;
  Inspected& operator=(const Inspected&) = delete;
  ~Inspected() {
    if (*this) CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != INVALID_HANDLE_VALUE; }
  HANDLE handle() const { return handle_; }

 private:
  HANDLE handle_;
};

std::wstring fullName(std::string_view path) {
  const std::wstring given = widen(path);
  return textFrom([&](wchar_t* buffer, DWORD size) { return GetFullPathNameW(given.c_str(), size, buffer, nullptr); });
}

bool hasAttribute(std::string_view path, DWORD attribute) {
  const DWORD attributes = GetFileAttributesW(systemPath(path).c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

}  // namespace

std::filesystem::path toPath(std::string_view utf8) { return widen(utf8); }

std::string toUtf8(const std::filesystem::path& path) {
  std::string utf8 = narrow(path.native());
  std::ranges::replace(utf8, '\\', '/');
  return utf8;
}

std::FILE* openStream(std::string_view path, OpenMode mode) {
  const bool reading = mode == OpenMode::Read;
  DWORD disposition = CREATE_NEW;
  if (reading) disposition = OPEN_EXISTING;
  if (mode == OpenMode::Write) disposition = CREATE_ALWAYS;
  if (mode == OpenMode::Append) disposition = OPEN_ALWAYS;
  const HANDLE handle = CreateFileW(systemPath(path).c_str(), reading ? GENERIC_READ : GENERIC_WRITE, shareAll, nullptr,
                                    disposition, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    const int cause = errnoOf(GetLastError());
    errno = cause != EEXIST && hasAttribute(path, FILE_ATTRIBUTE_DIRECTORY) ? EISDIR : cause;
    return nullptr;
  }
  const int flags = _O_BINARY | (reading ? _O_RDONLY : _O_WRONLY) | (mode == OpenMode::Append ? _O_APPEND : 0);
  return _fdopen(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), flags), reading ? "rb" : "wb");
}

bool seekStream(std::FILE* stream, std::int64_t offset) { return _fseeki64(stream, offset, SEEK_SET) == 0; }

bool syncStream(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }

FileKind kindOf(std::string_view path) {
  // Asking a pipe about itself would connect to it. A name such as NUL becomes \\.\NUL.
  const std::wstring full = fullName(path);
  if (full.starts_with(LR"(\\.\)")) return full.starts_with(LR"(\\.\pipe\)") ? FileKind::Pipe : FileKind::Other;
  if (!Inspected(path)) return FileKind::Missing;
  return hasAttribute(path, FILE_ATTRIBUTE_DIRECTORY) ? FileKind::Other : FileKind::File;
}

bool isWritable(std::string_view path) {
  if (!hasAttribute(path, FILE_ATTRIBUTE_READONLY)) return true;
  errno = EACCES;
  return false;
}

/// A new file takes those of its folder.
void copyPermissions(std::string_view /*from*/, std::FILE* /*to*/) {}

bool replaceFile(std::string_view from, std::string_view to) {
  return withPatience([&] {
    return MoveFileExW(systemPath(from).c_str(), systemPath(to).c_str(),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
  });
}

bool deleteFile(std::string_view path) {
  return withPatience([&] { return DeleteFileW(systemPath(path).c_str()); });
}

std::string temporaryFolder() {
  return toUtf8(textFrom([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); }));
}

std::optional<std::string> realPath(std::string_view path) {
  const Inspected file(path);
  if (!file) return std::nullopt;
  const std::wstring real =
      textFrom([&](wchar_t* buffer, DWORD size) { return GetFinalPathNameByHandleW(file.handle(), buffer, size, 0); });
  // Devices and some RAM disks have no final name.
  if (real.empty()) return toUtf8(fullName(path));
  return toUtf8(real.starts_with(LR"(\\?\UNC\)") ? L'\\' + real.substr(7) : real.substr(4));
}

FileStamp FileStamp::of(std::string_view path) {
  FileStamp stamp{std::string(path)};
  const Inspected file(path);
  BY_HANDLE_FILE_INFORMATION facts{};
  FILE_BASIC_INFO times{};
  if (!file || !GetFileInformationByHandle(file.handle(), &facts)) return stamp;
  GetFileInformationByHandleEx(file.handle(), FileBasicInfo, &times, sizeof times);
  stamp.size = std::int64_t{facts.nFileSizeHigh} << 32 | facts.nFileSizeLow;
  // The time of change moves even when a copy keeps the old dates, but FAT disks do not have it.
  const std::int64_t ticks = times.ChangeTime.QuadPart != 0 ? times.ChangeTime.QuadPart : times.LastWriteTime.QuadPart;
  stamp.changedNanoseconds = static_cast<std::int64_t>(static_cast<std::uint64_t>(ticks) * 100);
  stamp.identity = std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow;
  return stamp;
}

}  // namespace gesso::os
