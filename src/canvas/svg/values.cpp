#include "canvas/svg/values.hpp"

#include <gesso/sim/math/functions.hpp>

#include <algorithm>
#include <span>

#include "sim/css/units.hpp"

namespace gesso::svg {
namespace {

std::optional<Length> lengthFrom(const css::Numeric& number) {
  if (number.isNumber()) return Length{number.value};
  if (number.isPercentage()) return Length::percent(number.value);
  const std::optional<double> pixels = css::toPixels(number, 0);
  if (!pixels) return std::nullopt;
  return Length{*pixels, *css::toPixels(number, 1) - *pixels};
}

/// The arguments of one function of a transform. Reading one in the wrong unit makes them invalid.
struct TransformArguments {
  std::vector<css::Numeric> all;
  Vec2 box;
  double fontSize;
  bool valid = true;

  double checked(std::optional<double> value) {
    valid &= value.has_value();
    return value.value_or(0);
  }
  double number(std::size_t i) {
    valid &= all[i].isNumber() || all[i].isPercentage();
    return all[i].isPercentage() ? all[i].value / 100 : all[i].value;
  }
  double radians(std::size_t i) {
    return checked(all[i].isNumber() ? all[i].value : css::toDegrees(all[i])) * (pi / 180);
  }
  double slope(std::size_t i) {
    const Vec2 direction = fromPolar(radians(i));
    return direction.y / direction.x;
  }
  double length(std::size_t i, double whole) {
    const std::optional<Length> read = lengthFrom(all[i]);
    return checked(read ? std::optional(read->resolve(whole, fontSize)) : std::nullopt);
  }
};

/// Quarter turns come out exact, so that what they turn stays on the pixel grid.
Transform turnedBy(double radians) {
  Vec2 axis = fromPolar(radians);
  if (std::abs(axis.x) < 1e-12) axis.x = 0;
  if (std::abs(axis.y) < 1e-12) axis.y = 0;
  return {axis.x, axis.y, -axis.y, axis.x, 0, 0};
}

std::optional<Transform> transformFunction(std::string_view name, TransformArguments& in) {
  const auto is = [&](std::string_view wanted, std::size_t count) {
    return in.all.size() == count && css::matches(name, wanted);
  };
  if (is("matrix", 6))
    return Transform{in.number(0), in.number(1), in.number(2), in.number(3), in.number(4), in.number(5)};
  if (is("translate", 2)) return Transform::translation({in.length(0, in.box.x), in.length(1, in.box.y)});
  if (is("translate", 1) || is("translatex", 1)) return Transform::translation({in.length(0, in.box.x), 0});
  if (is("translatey", 1)) return Transform::translation({0, in.length(0, in.box.y)});
  if (is("scale", 1) || is("scale", 2)) return Transform::scaling({in.number(0), in.number(in.all.size() - 1)});
  if (is("scalex", 1)) return Transform::scaling({in.number(0), 1});
  if (is("scaley", 1)) return Transform::scaling({1, in.number(0)});
  if (is("rotate", 1)) return turnedBy(in.radians(0));
  if (is("rotate", 3)) {
    const Vec2 center{in.number(1), in.number(2)};
    return Transform::translation(center) * turnedBy(in.radians(0)) * Transform::translation(-center);
  }
  if (is("skewx", 1) || is("skew", 1)) return Transform{1, 0, in.slope(0), 1, 0, 0};
  if (is("skewy", 1)) return Transform{1, in.slope(0), 0, 1, 0, 0};
  if (is("skew", 2)) return Transform{1, in.slope(1), in.slope(0), 1, 0, 0};
  return std::nullopt;
}

std::optional<Length> parseSide(std::string_view word) {
  if (css::matches(word, "left") || css::matches(word, "top")) return Length{};
  if (css::matches(word, "center") || word.empty()) return Length::percent(50);
  if (css::matches(word, "right") || css::matches(word, "bottom")) return Length::percent(100);
  return parseLength(word);
}

std::optional<double> parseAlignment(std::string_view word) {
  if (word == "Min") return 0;
  if (word == "Mid") return 0.5;
  if (word == "Max") return 1;
  return std::nullopt;
}

}  // namespace

std::optional<Length> parseLength(std::string_view text) {
  css::Scanner scanner(text);
  const std::optional<css::Numeric> number = scanner.numeric();
  return number && scanner.atEnd() ? lengthFrom(*number) : std::nullopt;
}

std::optional<std::vector<Length>> parseLengths(std::string_view text) {
  std::vector<Length> lengths;
  for (css::Scanner scanner(text); !scanner.atEnd(); scanner.delimiter(',')) {
    const std::optional<css::Numeric> number = scanner.numeric();
    const std::optional<Length> length = number ? lengthFrom(*number) : std::nullopt;
    if (!length) return std::nullopt;
    lengths.push_back(*length);
  }
  return lengths;
}

std::optional<double> parseShare(std::string_view text) {
  css::Scanner scanner(text);
  const std::optional<css::Numeric> number = scanner.numeric();
  if (!number || !scanner.atEnd() || !(number->isNumber() || number->isPercentage())) return std::nullopt;
  return std::clamp(number->isNumber() ? number->value : number->value / 100, 0.0, 1.0);
}

bool readNumbers(std::string_view text, std::vector<double>& numbers) {
  for (css::Scanner scanner(text); !scanner.atEnd(); scanner.delimiter(',')) {
    const std::optional<css::Numeric> number = scanner.numeric();
    if (!number || !number->isNumber()) return false;
    numbers.push_back(number->value);
  }
  return true;
}

std::optional<Transform> parseTransform(std::string_view text, Vec2 box, double fontSize) {
  Transform whole;
  if (css::matches(trimmed(text), "none")) return whole;
  TransformArguments arguments{{}, box, fontSize};
  for (css::Scanner scanner(text); !scanner.atEnd(); scanner.delimiter(',')) {
    std::string_view name = scanner.function();
    if (name.empty()) {
      name = scanner.identifier();  // The attribute allows white space before the bracket.
      if (!scanner.delimiter('(')) return std::nullopt;
    }
    arguments.all.clear();
    for (; !scanner.delimiter(')'); scanner.delimiter(',')) {
      const std::optional<css::Numeric> number = scanner.numeric();
      if (!number || arguments.all.size() == 6) return std::nullopt;
      arguments.all.push_back(*number);
    }
    const std::optional<Transform> next = transformFunction(name, arguments);
    if (!next || !arguments.valid) return std::nullopt;
    whole = whole * *next;
  }
  return whole;
}

std::optional<Vec2> parseOrigin(std::string_view text, const Rect& box, double fontSize) {
  std::string_view across = takeWord(text);
  std::string_view down = takeWord(text);
  if (css::matches(across, "top") || css::matches(across, "bottom") || css::matches(down, "left") ||
      css::matches(down, "right"))
    std::swap(across, down);
  const std::optional<Length> x = parseSide(across);
  const std::optional<Length> y = parseSide(down);
  if (!x || !y) return std::nullopt;
  return Vec2{box.x + x->resolve(box.width, fontSize), box.y + y->resolve(box.height, fontSize)};
}

std::optional<Rect> parseViewBox(std::string_view text) {
  std::vector<double> numbers;
  if (!readNumbers(text, numbers) || numbers.size() != 4 || numbers[2] < 0 || numbers[3] < 0) return std::nullopt;
  return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

std::optional<std::string_view> takeUrl(std::string_view& text) {
  if (!css::matches(text.substr(0, 4), "url(")) return std::nullopt;
  const std::string_view inside = trimmed(text.substr(4));
  const bool quoted = inside.starts_with('"') || inside.starts_with('\'');
  const std::size_t quoteEnd = quoted ? inside.find(inside[0], 1) : 0;
  const std::size_t end = inside.find(')', quoteEnd);
  if (end == std::string_view::npos) return std::nullopt;
  text = trimmed(inside.substr(end + 1));
  return trimmed(quoted ? inside.substr(1, quoteEnd - 1) : inside.substr(0, end));
}

std::optional<Fit> Fit::parse(std::string_view text) {
  std::string_view align = takeWord(text);
  if (align == "defer") align = takeWord(text);
  const std::string_view manner = takeWord(text);
  if (!manner.empty() && manner != "meet" && manner != "slice") return std::nullopt;
  if (align == "none") return Fit{.stretches = true};
  if (align.size() != 8 || align[0] != 'x' || align[4] != 'Y') return std::nullopt;
  const std::optional<double> x = parseAlignment(align.substr(1, 3));
  const std::optional<double> y = parseAlignment(align.substr(5));
  if (!x || !y) return std::nullopt;
  return Fit{.slices = manner == "slice", .align = {*x, *y}};
}

Transform Fit::place(const Rect& viewBox, const Rect& viewport) const {
  Vec2 scale{viewport.width / viewBox.width, viewport.height / viewBox.height};
  if (!stretches) scale.x = scale.y = slices ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  const Vec2 corner{viewport.x + (viewport.width - viewBox.width * scale.x) * align.x,
                    viewport.y + (viewport.height - viewBox.height * scale.y) * align.y};
  return Transform::translation(corner) * Transform::scaling(scale) * Transform::translation(-viewBox.position());
}

}  // namespace gesso::svg
