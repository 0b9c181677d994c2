#pragma once

// Values as SVG writes them, in any locale.

#include <gesso/sim/math/color.hpp>

#include <string>

#include "canvas/path/bounds.hpp"
#include "canvas/path/path.hpp"

namespace gesso::svg_export {

/// To a thousandth, for lengths in device pixels.
std::string coordinate(double value);
/// To the precision of a float, which is what viewers keep.
std::string real(double value);

// Each of these gives ` name="value"`. A `value` that is a string must need no escapes.
std::string attribute(std::string_view name, std::string_view value);
std::string attribute(std::string_view name, double value);
/// Empty if it changes nothing.
std::string attribute(std::string_view name, const Transform& transform);
/// Empty if it is 1.
std::string opacityAttribute(std::string_view name, double opacity);
/// `x`, `y`, `width` and `height`.
std::string boxAttributes(const Bounds& box);

/// Without its alpha.
std::string hexOf(Color color);
std::string urlOf(std::string_view id);
std::string pathData(PathView path);
/// Any bytes as the text of an element, on one line. What XML cannot hold becomes U+FFFD.
std::string escaped(std::string_view utf8);

}  // namespace gesso::svg_export
