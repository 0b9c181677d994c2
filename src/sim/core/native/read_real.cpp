#include "sim/core/read_real.hpp"

#include <fast_float/fast_float.h>

namespace gesso {
namespace {

template <typename Real>
std::optional<Real> readWhole(std::string_view text) {
  Real value = 0;
  const char* const end = text.data() + text.size();
  const auto result = fast_float::from_chars(text.data(), end, value);
  if (result.ec == std::errc::invalid_argument || result.ptr != end || text.ends_with(')')) return std::nullopt;
  return value;
}

}  // namespace

template <>
std::optional<float> readReal(std::string_view text) {
  return readWhole<float>(text);
}

template <>
std::optional<double> readReal(std::string_view text) {
  return readWhole<double>(text);
}

}  // namespace gesso
