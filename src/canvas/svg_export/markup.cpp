#include "canvas/svg_export/markup.hpp"

#include "canvas/path/cubic.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/utf8.hpp"

namespace gesso::svg_export {
namespace {

struct PathWriter {
  std::string data;
  std::size_t lastLine = 0;

  void add(char command, Vec2 point) {
    data += command;
    data.append(coordinate(point.x)).append(" ").append(coordinate(point.y));
  }
  void begin(Vec2 point) { add('M', point); }
  void line(Vec2 /*from*/, Vec2 to) {
    lastLine = data.size();
    add('L', to);
  }
  void cubic(const Cubic& curve) {
    add('C', curve.p1);
    add(' ', curve.p2);
    add(' ', curve.p3);
  }
  void end(bool closed) {
    if (!closed) return;
    data.resize(lastLine);
    data += 'Z';
  }
};

}  // namespace

std::string coordinate(double value) {
  if (!(std::abs(value) < 1e6)) return real(value);
  return shortestText(std::round(value * 1000) / 1000 + 0.0, Notation::Fixed);
}

std::string real(double value) {
  constexpr double largest = 1e37;
  return std::abs(value) > 1e-30 ? shortestText(static_cast<float>(std::clamp(value, -largest, largest))) : "0";
}

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value).append("\"");
}

std::string attribute(std::string_view name, double value) { return attribute(name, real(value)); }

std::string attribute(std::string_view name, const Transform& transform) {
  if (transform == Transform{}) return {};
  std::string matrix = "matrix(";
  for (const double number : {transform.a, transform.b, transform.c, transform.d, transform.e, transform.f})
    matrix.append(real(number)) += ' ';
  matrix.back() = ')';
  return attribute(name, matrix);
}

std::string opacityAttribute(std::string_view name, double opacity) {
  return opacity < 1 ? attribute(name, coordinate(opacity)) : "";
}

std::string boxAttributes(const Bounds& box) {
  return attribute("x", box.left) + attribute("y", box.top) + attribute("width", box.width()) +
         attribute("height", box.height());
}

std::string hexOf(Color color) { return Color(color.r, color.g, color.b).toString(); }

std::string urlOf(std::string_view id) { return std::string("url(#").append(id).append(")"); }

std::string pathData(PathView path) {
  PathWriter writer;
  walk(path, 1, writer);
  return std::move(writer.data);
}

std::string escaped(std::string_view utf8) {
  std::string text;
  for (std::size_t position = 0; position < utf8.size();) {
    const std::size_t start = position;
    const char32_t character = decodeUtf8(utf8, position);
    if (character == '&') {
      text += "&amp;";
    } else if (character == '<') {
      text += "&lt;";
    } else if (character == '>') {
      text += "&gt;";
    } else if (character >= '\t' && character <= '\r') {
      text += ' ';
    } else if (character < ' ' || (character >= 0xfffd && character <= 0xffff)) {
      text += "\xef\xbf\xbd";
    } else {
      text += utf8.substr(start, position - start);
    }
  }
  return text;
}

}  // namespace gesso::svg_export
