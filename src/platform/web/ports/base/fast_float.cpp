#include <fast_float/fast_float.h>

#include <algorithm>
#include <cstdlib>
#include <string>

namespace fast_float {
namespace {

bool isDigit(char c) { return c >= '0' && c <= '9'; }

/// The C library also rounds correctly, but slowly. It must not be shown a sign of plus, spaces or hexadecimal.
template <typename T>
from_chars_result readWith(T (*convert)(const char*, char**), const char* first, const char* last, T& value) {
  const char* const start = first + (first != last && *first == '-');
  const bool isWord = start != last && std::string_view("iInN").find(*start) != std::string_view::npos;
  if (start == last || !(isWord || isDigit(*start) || *start == '.')) return {first, std::errc::invalid_argument};
  // Copying no further than the number can reach keeps a long list of them linear.
  const char* end = isWord ? last : start;
  while (end != last && (isDigit(*end) || *end == '.')) ++end;
  if (end != last && (*end == 'e' || *end == 'E')) end = std::find_if_not(std::min(end + 2, last), last, isDigit);
  const std::string text(first, end);
  char* stop = nullptr;
  const T read = convert(text.c_str(), &stop);
  if (stop == text.c_str()) return {first, std::errc::invalid_argument};
  value = read;
  return {first + (stop - text.c_str()), {}};
}

}  // namespace

from_chars_result from_chars(const char* first, const char* last, double& value) {
  // Up to 15 digits and their power of ten are exact, so one division rounds correctly. Colours and paths end here.
  constexpr int exactDigits = 15;
  const bool negative = first != last && *first == '-';
  const char* at = first + negative;
  double digits = 0;
  double divisor = 1;
  int count = 0;
  for (; at != last && isDigit(*at); ++at, ++count) digits = digits * 10 + (*at - '0');
  if (at != last && *at == '.') {
    for (++at; at != last && isDigit(*at); ++at, ++count, divisor *= 10) digits = digits * 10 + (*at - '0');
  }
  const bool mayHaveExponent = at != last && (*at == 'e' || *at == 'E');
  if (count == 0 || count > exactDigits || mayHaveExponent) return readWith(std::strtod, first, last, value);
  value = (negative ? -digits : digits) / divisor;
  return {at, {}};
}

from_chars_result from_chars(const char* first, const char* last, float& value) {
  return readWith(std::strtof, first, last, value);
}

}  // namespace fast_float
