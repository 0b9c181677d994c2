#pragma once

// Files that are written bit by bit while a run goes on.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace gesso::os {

struct CloseStream {
  void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

/// Whether a file could be written there now. It changes nothing.
Result<void> checkWritable(std::string_view path);

/// A file whose every addition outlives the process, however that ends.
class GrowingFile {
 public:
  /// An existing file is replaced only once `start` is written whole.
  static Result<GrowingFile> create(std::string_view path, std::span<const std::uint8_t> start);
  Result<void> append(std::span<const std::uint8_t> bytes);
  /// Windows lets nothing replace a file that is open.
  void close() { stream_.reset(); }

 private:
  GrowingFile(std::string path, Stream stream) : path_(std::move(path)), stream_(std::move(stream)) {}

  std::string path_;
  Stream stream_;
};

/// A file for work in progress, by this program or another, removed when dropped.
class ScratchFile {
 public:
  /// In the folder of `destination`, which errors name.
  static Result<ScratchFile> beside(std::string_view destination);
  ScratchFile(ScratchFile&& other) noexcept = default;
  ~ScratchFile();

  const std::string& path() const { return path_; }
  /// Any gap before `offset` reads as zeros.
  Result<void> writeAt(std::int64_t offset, std::span<const std::uint8_t> bytes);
  /// Writes `header` and then this. On failure an existing file is left as it was.
  Result<void> copyTo(std::string_view destination, std::span<const std::uint8_t> header = {}) const;

 private:
  ScratchFile() = default;

  std::string path_;
  std::string destination_;
  Stream stream_;
};

}  // namespace gesso::os
