#pragma once

namespace gesso::detail {
[[noreturn]] void failPrecondition(const char* message, const char* file, int line);
}  // namespace gesso::detail

/// Stops the program with `message` unless `condition` holds, in every build type.
/// For mistakes in the calling code only: a file's contents never get this far.
#define GESSO_ASSERT(condition, message) \
  ((condition) ? void(0) : ::gesso::detail::failPrecondition(message, __FILE__, __LINE__))
