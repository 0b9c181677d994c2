#pragma once

#include <optional>
#include <string_view>

namespace gesso {

/// Nothing unless all of `text` is a decimal number with no plus before it, "inf", "infinity" or "nan". One that is out
/// of range becomes infinite or 0.
template <typename Real>
std::optional<Real> readReal(std::string_view text) = delete;
template <>
std::optional<float> readReal(std::string_view text);
template <>
std::optional<double> readReal(std::string_view text);

}  // namespace gesso
