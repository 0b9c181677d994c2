#include "canvas/trace/call_encoder.hpp"

#include <cmath>

#include "canvas/context/paint_data.hpp"
#include "canvas/path/path.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/utf8.hpp"

namespace gesso::trace {
namespace {

/// Every value is written with a comma after it, and `close` takes back the last one.
class Encoder {
 public:
  Encoder(ImageStore& images, std::string& json) : images_(images), json_(json) {}

  void call(std::string_view name, std::span<const CallArgument> arguments) {
    json_ += '[';
    write(name);
    for (const CallArgument& argument : arguments) std::visit([&](const auto& value) { write(value); }, argument);
    json_.back() = ']';
  }

 private:
  void close(char bracket) {
    if (json_.back() == ',') json_.pop_back();
    json_ += {bracket, ','};
  }

  template <typename... Values>
  void list(const Values&... values) {
    json_ += '[';
    (write(values), ...);
    close(']');
  }

  void write(double number) {
    if (std::isnan(number)) return write("NaN");
    if (std::isinf(number)) return write(number > 0 ? "Infinity" : "-Infinity");
    json_.append(shortestText(number)) += ',';
  }

  void write(bool flag) { json_ += flag ? "true," : "false,"; }
  void write(const char* text) { write(std::string_view(text)); }
  void write(Color color) { write(std::string_view(color.toString())); }

  void write(std::string_view utf8) {
    json_ += '"';
    for (std::size_t position = 0; position < utf8.size();) {
      const std::size_t start = position;
      const char32_t character = decodeUtf8(utf8, position);
      if (character < ' ') {
        json_ += {'\\', 'u', '0', '0', "01"[character >> 4], "0123456789abcdef"[character & 15]};
      } else if (character == 0xfffd) {
        json_ += "\\ufffd";  // It may stand for bytes that are not UTF-8, which JSON cannot hold.
      } else {
        if (character == '"' || character == '\\') json_ += '\\';
        json_ += utf8.substr(start, position - start);
      }
    }
    json_ += "\",";
  }

  void write(Vec2 point) {
    write(point.x);
    write(point.y);
  }

  void write(const CornerRadius& radius) {
    if (radius.x == radius.y) return write(radius.x);
    json_ += R"({"x":)";
    write(radius.x);
    json_ += R"("y":)";
    write(radius.y);
    close('}');
  }

  template <typename T>
  void write(std::span<const T> values) {
    json_ += '[';
    for (const T& value : values) write(value);
    close(']');
  }

  void imageMember(const char* key, int number) {
    json_ += std::string("{\"") + key + "\":\"" + std::to_string(number) + "\",";
  }

  void write(const Image* image) {
    imageMember("image", images_.add(*image));
    close('}');
  }

  void write(const ImageData* pixels) {
    imageMember("image", images_.add(*pixels));
    close('}');
  }

  void write(const LayerOptions* options) {
    json_ += R"({"filter":)";
    write(options->filter);
    close('}');
  }

  void write(const CanvasPattern* pattern) {
    constexpr const char* repetitions[] = {"repeat", "repeat-x", "repeat-y", "no-repeat"};
    const PatternData& data = PaintAccess::data(*pattern);
    imageMember("pattern", images_.add(data.image));
    json_ += R"("repeat":)";
    write(repetitions[static_cast<int>(data.repetition)]);
    if (const Transform& m = data.transform; m != Transform{}) {
      json_ += R"("transform":)";
      list(m.a, m.b, m.c, m.d, m.e, m.f);
    }
    close('}');
  }

  void write(const CanvasGradient* gradient) {
    const GradientData& data = PaintAccess::data(*gradient);
    if (data.kind == GradientData::Kind::Linear) {
      json_ += R"({"linear":)";
      list(data.from, data.to);
    } else if (data.kind == GradientData::Kind::Radial) {
      json_ += R"({"radial":)";
      list(data.from, data.fromRadius, data.to, data.toRadius);
    } else {
      json_ += R"({"conic":)";
      list(data.startAngle, data.from);
    }
    json_ += R"("stops":[)";
    for (const ColorStop& stop : data.stops) list(stop.offset, stop.color);
    close(']');
    close('}');
  }

  void write(const Path2D* path) {
    json_ += R"({"path":[)";
    const PathView view = PathAccess::view(*path);
    const Vec2* p = view.points.data();
    for (const Verb verb : view.verbs) {
      switch (verb) {
        case Verb::Move: list("moveTo", p[0]); break;
        case Verb::Line: list("lineTo", p[0]); break;
        case Verb::Quad: list("quadraticCurveTo", p[0], p[1]); break;
        case Verb::Cubic: list("bezierCurveTo", p[0], p[1], p[2]); break;
        case Verb::Arc: ellipse(Arc::from(p)); break;
        case Verb::Close: list("closePath"); break;
      }
      p += pointCount(verb);
    }
    close(']');
    close('}');
  }

  /// Finds the axes of the ellipse. The matrix [u v] is the sum of a rotation and a reflection, each with a scale, and
  /// from those follows its singular value decomposition (Blinn, "Consider the lowly 2 x 2 matrix").
  void ellipse(const Arc& arc) {
    const Vec2 rotating{(arc.u.x + arc.v.y) / 2, (arc.u.y - arc.v.x) / 2};
    const Vec2 reflecting{(arc.u.x - arc.v.y) / 2, (arc.u.y + arc.v.x) / 2};
    const double turn = math::atan2(rotating.y, rotating.x);
    const double mirror = math::atan2(reflecting.y, reflecting.x);
    const double radiusX = length(rotating) + length(reflecting);
    const double radiusY = length(rotating) - length(reflecting);
    const double direction = radiusY < 0 ? -1 : 1;
    const double start = (arc.start + (turn - mirror) / 2) * direction;
    // A whole turn must not round down to almost one.
    const double sweep = (std::abs(arc.sweep) >= tau ? 2 * arc.sweep : arc.sweep) * direction;
    list("ellipse", arc.center, radiusX, std::abs(radiusY), (turn + mirror) / 2, start, start + sweep, sweep < 0);
  }

  ImageStore& images_;
  std::string& json_;
};

}  // namespace

void encodeCall(std::string_view name, std::span<const CallArgument> arguments, ImageStore& images, std::string& json) {
  Encoder(images, json).call(name, arguments);
}

}  // namespace gesso::trace
