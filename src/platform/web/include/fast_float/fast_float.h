#pragma once

// Stands in for the part of fast_float that gesso uses, whose table of powers would add 10 KB to every download.
// NOLINTBEGIN(readability-identifier-naming): the names are fast_float's.

#include <system_error>

namespace fast_float {

struct from_chars_result {
  const char* ptr;
  std::errc ec;
};

/// Reads the nearest value to a decimal number, `inf` or `nan`. One that is too large is an infinity, not an error.
from_chars_result from_chars(const char* first, const char* last, double& value);
from_chars_result from_chars(const char* first, const char* last, float& value);

}  // namespace fast_float
// NOLINTEND(readability-identifier-naming)
