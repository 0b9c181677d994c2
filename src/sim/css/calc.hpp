#pragma once

#include "sim/css/scanner.hpp"

#include <span>

namespace gesso::css {

/// Functions within one another.
inline constexpr int maxNesting = 32;

struct NamedNumber {
  std::string_view name;
  double value = 0;
};

/// Takes a number, a percentage, an angle, one of `names`, or `calc()` and its relatives over those. An angle that was
/// calculated is in degrees. After a failure, `scanner` may have moved.
std::optional<Numeric> readCalculated(Scanner& scanner, std::span<const NamedNumber> names = {});

}  // namespace gesso::css
