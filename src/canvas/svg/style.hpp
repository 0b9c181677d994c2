#pragma once

// The properties of an element, once it has inherited its parent's.

#include <gesso/canvas/display_list/composite_operation.hpp>
#include <gesso/canvas/path/path2d.hpp>
#include <gesso/sim/math/color.hpp>

#include "canvas/svg/document.hpp"
#include "canvas/svg/values.hpp"

namespace gesso::svg {

/// A colour, or nothing for `currentColor`.
using ColorValue = std::optional<Color>;

struct PaintValue {
  std::string_view server{};  ///< The address of a gradient or a pattern. The rest is for when that fails.
  bool none = false;
  ColorValue color = Color();
};

struct InheritedStyle {
  ColorValue color;  ///< Nothing until the file sets one.
  PaintValue fill;
  PaintValue stroke{.none = true};
  double fillOpacity = 1;
  double strokeOpacity = 1;
  FillRule fillRule = FillRule::NonZero;
  FillRule clipRule = FillRule::NonZero;
  Length strokeWidth{1};
  LineCap cap = LineCap::Butt;
  LineJoin join = LineJoin::Miter;
  double miterLimit = 4;
  std::string_view dashes;  ///< Valid, or empty for none.
  Length dashOffset;
  double fontSize = 16;
  bool visible = true;
  bool strokesFirst = false;
  bool pixelated = false;
  std::string_view markerStart;
  std::string_view markerMid;
  std::string_view markerEnd;
};

struct Style : InheritedStyle {
  bool displayed = true;
  bool overflows = false;
  double opacity = 1;
  CompositeOperation blend = CompositeOperation::SourceOver;
  bool isolated = false;
  std::string_view clipPath{};  ///< An address, as `mask` and the markers are.
  std::string_view mask{};
  bool masksByAlpha = false;
  std::string_view filter{};
  std::string_view transform{};
  std::string_view transformOrigin{};
  bool transformsOwnBox = false;
  bool keepsStrokeWidth = false;
  ColorValue stopColor = Color();
  double stopOpacity = 1;
  ColorValue floodColor = Color();
  double floodOpacity = 1;

  /// The colour that `value` stands for here, with `share` of its alpha.
  Color faded(const ColorValue& value, double share) const;
};

Style styleOf(const Element& element, const Style& parent, Document& document);

/// What lengths are relative to.
struct Measure {
  Vec2 viewport;
  double fontSize = 16;

  enum class Axis { Across, Down, Neither };
  double resolve(const Length& length, Axis axis) const;
};

/// Reads an attribute with `parse`. Nothing if it is absent, and a warning too if it is invalid.
template <typename Parse>
auto attribute(Document& document, const Element& element, std::string_view name, Parse parse) {
  const std::string_view text = element[name];
  const bool absent = text.empty() || text == "auto";
  auto value = absent ? std::nullopt : parse(text);
  if (!value && !absent) document.ignoreInvalid({name, text});
  return value;
}

/// An attribute that is a length, in pixels. Its name tells which way it runs.
std::optional<double> lengthIn(Document& document, const Element& element, std::string_view name,
                               const Measure& measure);

}  // namespace gesso::svg
