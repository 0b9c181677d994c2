#include "sim/css/filter.hpp"

#include <cmath>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const auto functions = gesso::css::parseFilter(input);
  if (!functions) return;
  for (const gesso::css::FilterFunction& each : *functions) {
    GESSO_ASSERT(std::isfinite(each.amount) && std::isfinite(each.offset.x) && std::isfinite(each.offset.y),
                 "a filter has a number that is not finite");
  }
}
