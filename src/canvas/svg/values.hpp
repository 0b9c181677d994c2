#pragma once

// The values of SVG's attributes. Each reader gives nothing unless all of the text is valid.

#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/transform.hpp>

#include <optional>
#include <string_view>
#include <vector>

#include "sim/core/words.hpp"

namespace gesso::svg {

struct Length {
  double pixels = 0;
  double ems = 0;
  double share = 0;  ///< Of what a percentage refers to.

  static constexpr Length percent(double value) { return {.share = value / 100}; }
  double resolve(double whole, double fontSize) const { return pixels + ems * fontSize + share * whole; }
};

std::optional<Length> parseLength(std::string_view text);
std::optional<std::vector<Length>> parseLengths(std::string_view text);
/// A number or a percentage, clamped to between 0 and 1.
std::optional<double> parseShare(std::string_view text);
/// Takes numbers, parted by white space or commas, until something else comes. Returns whether that was the end.
bool readNumbers(std::string_view text, std::vector<double>& numbers);
/// As an attribute or as CSS writes it. Percentages are of `box`.
std::optional<Transform> parseTransform(std::string_view text, Vec2 box, double fontSize);
/// A `transform-origin`.
std::optional<Vec2> parseOrigin(std::string_view text, const Rect& box, double fontSize);
std::optional<Rect> parseViewBox(std::string_view text);
/// Takes `url(...)` from the start of `text`, and gives the address.
std::optional<std::string_view> takeUrl(std::string_view& text);

/// A `preserveAspectRatio`.
struct Fit {
  bool stretches = false;
  bool slices = false;
  Vec2 align{0.5, 0.5};

  static std::optional<Fit> parse(std::string_view text);
  /// From the space of `viewBox`, which must have an area, to that of `viewport`.
  Transform place(const Rect& viewBox, const Rect& viewport) const;
};

}  // namespace gesso::svg
