#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

namespace gesso {

/// Nothing unless all of `text` is a finite decimal number that fits a `T`. The locale plays no part.
template <typename T>
std::optional<T> parseNumber(std::string_view text) {
  T value{};
  const char* const end = text.data() + text.size();
  if constexpr (std::is_floating_point_v<T>) {
    const auto result = fast_float::from_chars(text.data(), end, value);
    if (result.ec == std::errc() && result.ptr == end && std::isfinite(value)) return value;
  } else {
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec == std::errc() && result.ptr == end) return value;
  }
  return std::nullopt;
}

}  // namespace gesso
