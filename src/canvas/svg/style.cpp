#include "canvas/svg/style.hpp"

#include "canvas/context/keywords.hpp"
#include "sim/css/scanner.hpp"

namespace gesso::svg {
namespace {

using Text = std::string_view;

std::optional<ColorValue> parseColorValue(Text text) {
  if (css::matches(text, "currentcolor")) return std::optional<ColorValue>(std::in_place);
  // SVG 1.1 lets a colour in a profile follow the one in sRGB.
  const std::optional<Color> color = Color::parse(text.substr(0, text.find("icc-color(")));
  return color ? std::optional<ColorValue>(color) : std::nullopt;
}

std::optional<PaintValue> parsePaint(Text text) {
  const std::optional<Text> server = takeUrl(text);
  if (css::matches(text, "none") || (server && text.empty())) return PaintValue{server.value_or(""), true};
  const std::optional<ColorValue> color = parseColorValue(text);
  return color ? std::optional(PaintValue{server.value_or(""), false, *color}) : std::nullopt;
}

template <typename Enum>
std::optional<Enum> parseWord(Text text) {
  const auto found = std::ranges::find_if(keywords<Enum>, [&](Text word) { return css::matches(text, word); });
  return found == keywords<Enum>.end() ? std::nullopt : std::optional(Enum(found - keywords<Enum>.begin()));
}

std::optional<CompositeOperation> parseBlend(Text text) {
  if (css::matches(text, "normal")) return CompositeOperation::SourceOver;
  if (css::matches(text, "plus-lighter")) return CompositeOperation::Lighter;
  const std::optional<CompositeOperation> blend = parseWord<CompositeOperation>(text);
  return blend >= CompositeOperation::Multiply ? blend : std::nullopt;
}

std::optional<Length> parseWidth(Text text) {
  const std::optional<Length> length = parseLength(text);
  return length && length->resolve(1, 1) >= 0 ? length : std::nullopt;
}

std::optional<double> parseMiterLimit(Text text) {
  std::vector<double> numbers;
  if (!readNumbers(text, numbers) || numbers.size() != 1 || numbers[0] < 0) return std::nullopt;
  return std::max(numbers[0], 1.0);
}

std::optional<Text> parseDashes(Text text) {
  if (css::matches(text, "none")) return Text();
  const std::optional<std::vector<Length>> lengths = parseLengths(text);
  const auto isNegative = [](const Length& length) { return length.resolve(1, 1) < 0; };
  if (!lengths || lengths->size() > 4096 || std::ranges::any_of(*lengths, isNegative)) return std::nullopt;
  return text;
}

std::optional<Text> parseReference(Text text) {
  if (css::matches(text, "none")) return Text();
  const std::optional<Text> address = takeUrl(text);
  return text.empty() ? address : std::nullopt;
}

std::optional<bool> parseStrokesFirst(Text text) { return text.find("stroke") < text.find("fill"); }

/// For values that are read once the element's box is known.
std::optional<Text> parseLater(Text text) { return css::matches(text, "none") ? Text() : text; }

template <const Text& words>
std::optional<bool> isAmong(Text text) {
  for (Text rest = words; !rest.empty();) {
    if (css::matches(text, takeWord(rest))) return true;
  }
  return false;
}

template <const Text& words>
std::optional<bool> isNotAmong(Text text) {
  return !*isAmong<words>(text);
}

constexpr Text noneWord = "none";
constexpr Text hiddenWords = "hidden collapse";
constexpr Text overflowWords = "visible auto";
constexpr Text pixelatedWords = "pixelated crisp-edges optimizespeed";
constexpr Text isolateWord = "isolate";
constexpr Text alphaWord = "alpha";
constexpr Text ownBoxWords = "fill-box stroke-box content-box border-box";
constexpr Text nonScalingWord = "non-scaling-stroke";

/// Returns whether the value is valid.
template <auto Member, auto Parse>
bool setProperty(Style& style, const Style& parent, Text text) {
  if (css::matches(text, "inherit")) {
    style.*Member = parent.*Member;
  } else if (css::matches(text, "initial")) {
    style.*Member = Style{}.*Member;
  } else if (css::matches(text, "unset")) {
    style.*Member = Style{InheritedStyle(parent)}.*Member;
  } else if (const auto value = Parse(text)) {
    style.*Member = *value;
  } else {
    return false;
  }
  return true;
}

bool setColor(Style& style, const Style& parent, Text text) {
  return setProperty<&Style::color, parseColorValue>(style, parent,
                                                     css::matches(text, "currentcolor") ? "inherit" : text);
}

/// It matters only to lengths in ems, so its keywords pass in silence.
bool setFontSize(Style& style, const Style& parent, Text text) {
  if (const std::optional<Length> size = parseWidth(text))
    style.fontSize = std::min(size->resolve(parent.fontSize, parent.fontSize), 1e9);
  return true;
}

bool setMarkers(Style& style, const Style& parent, Text text) {
  return setProperty<&Style::markerStart, parseReference>(style, parent, text) &&
         setProperty<&Style::markerMid, parseReference>(style, parent, text) &&
         setProperty<&Style::markerEnd, parseReference>(style, parent, text);
}

struct Property {
  Text name;
  bool (*set)(Style& style, const Style& parent, Text text);
};

constexpr Property properties[] = {
    {"clip-path", setProperty<&Style::clipPath, parseReference>},
    {"clip-rule", setProperty<&Style::clipRule, parseWord<FillRule>>},
    {"color", setColor},
    {"display", setProperty<&Style::displayed, isNotAmong<noneWord>>},
    {"fill", setProperty<&Style::fill, parsePaint>},
    {"fill-opacity", setProperty<&Style::fillOpacity, parseShare>},
    {"fill-rule", setProperty<&Style::fillRule, parseWord<FillRule>>},
    {"filter", setProperty<&Style::filter, parseLater>},
    {"flood-color", setProperty<&Style::floodColor, parseColorValue>},
    {"flood-opacity", setProperty<&Style::floodOpacity, parseShare>},
    {"font-size", setFontSize},
    {"image-rendering", setProperty<&Style::pixelated, isAmong<pixelatedWords>>},
    {"isolation", setProperty<&Style::isolated, isAmong<isolateWord>>},
    {"marker", setMarkers},
    {"marker-end", setProperty<&Style::markerEnd, parseReference>},
    {"marker-mid", setProperty<&Style::markerMid, parseReference>},
    {"marker-start", setProperty<&Style::markerStart, parseReference>},
    {"mask", setProperty<&Style::mask, parseReference>},
    {"mask-type", setProperty<&Style::masksByAlpha, isAmong<alphaWord>>},
    {"mix-blend-mode", setProperty<&Style::blend, parseBlend>},
    {"opacity", setProperty<&Style::opacity, parseShare>},
    {"overflow", setProperty<&Style::overflows, isAmong<overflowWords>>},
    {"paint-order", setProperty<&Style::strokesFirst, parseStrokesFirst>},
    {"stop-color", setProperty<&Style::stopColor, parseColorValue>},
    {"stop-opacity", setProperty<&Style::stopOpacity, parseShare>},
    {"stroke", setProperty<&Style::stroke, parsePaint>},
    {"stroke-dasharray", setProperty<&Style::dashes, parseDashes>},
    {"stroke-dashoffset", setProperty<&Style::dashOffset, parseLength>},
    {"stroke-linecap", setProperty<&Style::cap, parseWord<LineCap>>},
    {"stroke-linejoin", setProperty<&Style::join, parseWord<LineJoin>>},
    {"stroke-miterlimit", setProperty<&Style::miterLimit, parseMiterLimit>},
    {"stroke-opacity", setProperty<&Style::strokeOpacity, parseShare>},
    {"stroke-width", setProperty<&Style::strokeWidth, parseWidth>},
    {"transform", setProperty<&Style::transform, parseLater>},
    {"transform-box", setProperty<&Style::transformsOwnBox, isAmong<ownBoxWords>>},
    {"transform-origin", setProperty<&Style::transformOrigin, parseLater>},
    {"vector-effect", setProperty<&Style::keepsStrokeWidth, isAmong<nonScalingWord>>},
    {"visibility", setProperty<&Style::visible, isNotAmong<hiddenWords>>},
};
static_assert(std::ranges::is_sorted(properties, {}, &Property::name));

const Property* findProperty(Text name) {
  const Property* const found = std::ranges::lower_bound(properties, name, {}, &Property::name);
  return found != std::end(properties) && found->name == name ? found : nullptr;
}

std::optional<Text> findVariable(Text name, const Element& element, Document& document) {
  for (const Element* holder = &element; holder; holder = holder->parent) {
    const std::vector<Setting>& all = holder->declarations;
    if (!document.spend(element, (all.size() + 1) * name.size())) break;
    const auto found = std::ranges::find(all.rbegin(), all.rend(), name, &Setting::name);
    if (found != all.rend() && document.spend(element, found->value.size())) return found->value;
  }
  return std::nullopt;
}

/// Follows a `var()` that is the whole value.
Text withoutVariables(Text value, const Element& element, Document& document) {
  for (int depth = 0; depth < 16 && value.starts_with("var(") && value.ends_with(')'); ++depth) {
    const Text inside = value.substr(4, value.size() - 5);
    const std::size_t comma = inside.find(',');
    const Text fallback = comma == Text::npos ? "unset" : trimmed(inside.substr(comma + 1));
    value = findVariable(trimmed(inside.substr(0, comma)), element, document).value_or(fallback);
  }
  return value;
}

/// Browsers know these only in CSS.
bool isNeverAnAttribute(Text name) {
  return name == "mix-blend-mode" || name == "isolation" || name == "marker" || name == "transform-box";
}

/// Whether a property that is not read would change the picture. Editors write many that would not.
bool isMissed(Text name, Text value, bool inCss) {
  constexpr Text onlyAttributes[] = {"cx", "cy",    "d",         "height", "r", "rotate", "rx",
                                     "ry", "scale", "translate", "width",  "x", "y"};
  if (name == "shape-rendering") return css::matches(value, "crispedges");
  if (name == "color-interpolation") return css::matches(value, "linearrgb");
  if (name == "background" || name == "background-color") return value != "none" && value != "transparent";
  return inCss && std::ranges::count(onlyAttributes, name) > 0;
}

}  // namespace

Color Style::faded(const ColorValue& value, double share) const {
  const Color whole = value.value_or(color.value_or(Color()));
  return whole.withAlpha(whole.a / 255.0 * share);
}

Style styleOf(const Element& element, const Style& parent, Document& document) {
  Style style{InheritedStyle(parent)};
  const auto apply = [&](Text name, Text value, bool inCss) {
    const Property* const property = value.empty() ? nullptr : findProperty(name);
    if (property && !property->set(style, parent, withoutVariables(value, element, document)))
      document.ignoreInvalid({name, value});
    if (!property && isMissed(name, value, inCss)) document.leaveOut("the property " + std::string(name));
  };
  for (const Setting& setting : element.attributes) {
    if (!isNeverAnAttribute(setting.name)) apply(setting.name, setting.value, false);
  }
  std::string name;
  for (const Setting& setting : element.declarations) {
    name = setting.name;
    std::ranges::transform(name, name.begin(), css::toLower);
    apply(name, setting.value, true);
  }
  return style;
}

double Measure::resolve(const Length& length, Axis axis) const {
  if (axis == Axis::Neither) return length.resolve(math::sqrt(dot(viewport, viewport) / 2), fontSize);
  return length.resolve(axis == Axis::Across ? viewport.x : viewport.y, fontSize);
}

std::optional<double> lengthIn(Document& document, const Element& element, Text name, const Measure& measure) {
  const std::optional<Length> length = attribute(document, element, name, parseLength);
  if (!length) return std::nullopt;
  if (name.ends_with('r')) return measure.resolve(*length, Measure::Axis::Neither);
  const bool across = name.find_first_of("xXwW") != Text::npos;
  return measure.resolve(*length, across ? Measure::Axis::Across : Measure::Axis::Down);
}

}  // namespace gesso::svg
