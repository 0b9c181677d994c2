#include "sim/core/format_number.hpp"

#include <charconv>

namespace gesso {
namespace {

template <typename... Arguments>
std::string toChars(Arguments... arguments) {
  char digits[32];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), arguments...).ptr};
}

}  // namespace

std::string shortestText(double value, Notation notation) {
  if (notation == Notation::Shorter) return toChars(value);
  return toChars(value, notation == Notation::Fixed ? std::chars_format::fixed : std::chars_format::scientific);
}

std::string shortestText(float value) { return toChars(value); }

std::string roundedText(double value) { return toChars(value, std::chars_format::general, 6); }

}  // namespace gesso
