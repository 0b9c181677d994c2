#pragma once

// Finding out which files something was made from, and whether they have changed since.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::os {

/// Differs once a file has been written, replaced, created or removed.
struct FileStamp {
  std::string path{};
  std::int64_t size = -1;  ///< -1 if there is no such file.
  std::int64_t changedNanoseconds = 0;
  std::uint64_t identity = 0;

  static FileStamp of(std::string_view path);
  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// While it lives, it notes each file that `readFile` is asked for on this thread, as it was just before.
class ReadLog {
 public:
  ReadLog();
  ~ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;

  const std::vector<FileStamp>& files() const { return files_; }
  /// Does nothing if this thread has no log.
  static void note(std::string_view path);

 private:
  std::vector<FileStamp> files_;
  ReadLog* outer_;
};

}  // namespace gesso::os
