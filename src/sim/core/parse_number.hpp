#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "sim/core/read_real.hpp"

namespace gesso {

/// Nothing unless all of `text` is a finite decimal number that fits a `T`. The locale plays no part.
template <typename T>
std::optional<T> parseNumber(std::string_view text) {
  if constexpr (std::is_floating_point_v<T>) {
    if (const std::optional<T> value = readReal<T>(text); value && std::isfinite(*value)) return value;
  } else {
    T value{};
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec == std::errc() && result.ptr == end) return value;
  }
  return std::nullopt;
}

}  // namespace gesso
