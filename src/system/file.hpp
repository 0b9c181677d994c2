#pragma once

// All of the engine's access to files. Paths are UTF-8, and every error message starts with the path.

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso::os {

inline std::string_view asText(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
inline std::span<const std::uint8_t> asBytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Reads a whole file or pipe. One that is over `maxBytes` is refused.
Result<std::vector<std::uint8_t>> readFile(std::string_view path, std::size_t maxBytes);

/// A file that takes the place of its path only when it is whole. Until `commit` succeeds, whatever was there stays,
/// and dropping the object leaves nothing behind. A device or a pipe is written directly.
class AtomicFile {
 public:
  static Result<AtomicFile> create(std::string_view path);
  AtomicFile(AtomicFile&& other) noexcept;
  AtomicFile& operator=(AtomicFile&& other) noexcept;
  ~AtomicFile();

  /// Buffered. `commit` reports any failure.
  void write(std::span<const std::uint8_t> bytes);
  void write(std::string_view text) { write(asBytes(text)); }
  /// Puts the bytes on the disk, and then in place. Call it once.
  Result<void> commit();

 private:
  AtomicFile() = default;

  std::string path_;       // As given, for messages.
  std::string target_;     // With links followed.
  std::string temporary_;  // Empty when there is nothing to remove.
  std::FILE* stream_ = nullptr;
  int errorCode_ = 0;
};

/// Writes through an `AtomicFile`.
Result<void> writeFile(std::string_view path, std::span<const std::uint8_t> bytes);

}  // namespace gesso::os
