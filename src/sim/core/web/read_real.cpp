// JavaScript reads the number. fast_float's tables would add 14 KB to every download, and `strtod` 6.

#include "sim/core/read_real.hpp"

#include <emscripten/em_js.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <string>

// clang-format off
EM_JS_DEPS(gesso_read_real, "$UTF8ToString");
EM_JS(double, gessoNumber, (const char* text, unsigned size), { return Number(UTF8ToString(text, size)); });
// clang-format on

namespace gesso {
namespace {

std::optional<double> readName(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  std::string name(text.substr(sign < 0 ? 1 : 0));
  for (char& letter : name) letter |= 0x20;
  if (name == "inf" || name == "infinity") return sign * std::numeric_limits<double>::infinity();
  if (name == "nan") return std::copysign(std::numeric_limits<double>::quiet_NaN(), sign);
  return std::nullopt;
}

std::string significantDigits(std::string_view text) {
  std::string digits;
  for (const char digit : text.substr(0, text.find_first_of("eE"))) {
    if (digit > '0' || (digit == '0' && !digits.empty())) digits += digit;
  }
  return digits.substr(0, digits.find_last_not_of('0') + 1);
}

/// Rounding twice goes wrong only where the double lies half-way between two floats, and the text does not. The next
/// double on the text's side then rounds as the text does.
float nearestFloat(std::string_view text, double read) {
  const auto bits = std::bit_cast<std::uint64_t>(read);
  const bool fewBits = bits % (1 << 28) == 0;
  if (!fewBits || !std::isfinite(read) || static_cast<float>(read) == read) return static_cast<float>(read);
  char exact[160];
  std::snprintf(exact, sizeof exact, "%.140e", read);
  const int side = significantDigits(text).compare(significantDigits(exact));
  return static_cast<float>(std::bit_cast<double>(bits + (side > 0) - (side < 0)));
}

}  // namespace

template <>
std::optional<double> readReal(std::string_view text) {
  // JavaScript also takes nothing, spaces, a plus and other bases.
  if (text.empty() || text[0] == '+' || text.find_first_not_of("0123456789.eE+-") != text.npos) return readName(text);
  const double value = gessoNumber(text.data(), text.size());
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

template <>
std::optional<float> readReal(std::string_view text) {
  const std::optional<double> read = readReal<double>(text);
  return read ? std::optional(nearestFloat(text, *read)) : std::nullopt;
}

}  // namespace gesso
