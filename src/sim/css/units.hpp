#pragma once

#include "sim/css/scanner.hpp"

namespace gesso::css {

/// The size of a canvas's default font, which relative font sizes and the lengths in a filter refer to.
inline constexpr double defaultFontSize = 10;

/// The constant, lower-case spelling of a unit of length, or empty if `unit` is not one.
std::string_view lengthUnit(std::string_view unit);

/// Nothing unless `length` has a unit of length or is a bare 0. An `ex` and a `ch` count as half an em.
std::optional<double> toPixels(const Numeric& length, double fontSize);

/// Nothing unless `angle` has a unit of angle.
std::optional<double> toDegrees(const Numeric& angle);

}  // namespace gesso::css
