// The same texts as `std::to_chars` gives, whose tables would add 100 KB to every download.

#include "sim/core/format_number.hpp"

#include <cmath>
#include <cstdio>
#include <limits>

#include "sim/core/read_real.hpp"

namespace gesso {
namespace {

std::string printed(const char* format, int precision, double value) {
  char text[48];
  std::snprintf(text, sizeof text, format, precision, value);
  return text;
}

/// The `%e` form with the fewest digits that reads back as `value`.
template <typename T>
std::string shortestScientific(T value) {
  // A normal number keeps `digits10` digits, so any shorter form is that one less its zeros.
  int decimals = std::isnormal(value) ? std::numeric_limits<T>::digits10 - 1 : 0;
  std::string text = printed("%.*e", decimals, value);
  while (readReal<T>(text) != value) text = printed("%.*e", ++decimals, value);
  const std::size_t exponentAt = text.find('e');
  std::size_t end = exponentAt;
  while (decimals > 0 && text[end - 1] == '0') --end;
  if (text[end - 1] == '.') --end;
  return text.erase(end, exponentAt - end);
}

template <typename T>
std::string shortest(T value, Notation notation) {
  if (!std::isfinite(value)) return printed("%.*g", 1, value);
  std::string scientific = shortestScientific(value);
  const std::size_t exponentAt = scientific.find('e');
  const int exponent = std::atoi(&scientific[exponentAt + 1]);
  if (notation == Notation::Scientific || std::abs(exponent) > 22) return scientific;
  const std::size_t point = scientific.find('.');
  const int decimals = point == std::string::npos ? 0 : static_cast<int>(exponentAt - point - 1);
  std::string fixed = printed("%.*f", std::max(0, decimals - exponent), value);
  return notation == Notation::Fixed || fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace

std::string shortestText(double value, Notation notation) { return shortest(value, notation); }
std::string shortestText(float value) { return shortest(value, Notation::Shorter); }
std::string roundedText(double value) { return printed("%.*g", 6, value); }

}  // namespace gesso
