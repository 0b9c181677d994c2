// SVG path data, as chapter 9 of SVG 2 defines it.

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

#include "canvas/path/svg_path.hpp"
#include "sim/core/read_real.hpp"

namespace gesso {
namespace {

/// The conversion from end points to centre of SVG 2, appendix B.2, worked on the unit circle. Nothing if the arc is
/// no different from a line.
std::optional<Arc> arcBetween(Vec2 from, Vec2 to, Vec2 radii, double rotation, bool large, bool clockwise) {
  const Vec2 axis = fromPolar(rotation);
  const Vec2 halfChord = (to - from) / 2;
  Vec2 half{dot(halfChord, axis) / std::abs(radii.x), cross(axis, halfChord) / std::abs(radii.y)};
  const double reach = length(half);
  if (!(reach > 1e-12) || !std::isfinite(reach)) return std::nullopt;
  const double growth = std::max(reach, 1.0);  // Radii too small for the chord grow until they span it.
  half /= growth;
  const double sine = reach / growth;
  const double cosine = math::sqrt(1 - sine * sine);
  const Vec2 center = perpendicular(half) * ((large == clockwise ? -cosine : cosine) / sine);
  const double smallSweep = 2 * math::atan2(sine, cosine);

  Arc arc;
  arc.u = axis * (std::abs(radii.x) * growth);
  arc.v = perpendicular(axis) * (std::abs(radii.y) * growth);
  arc.center = from + halfChord + arc.u * center.x + arc.v * center.y;
  arc.start = math::atan2(-half.y - center.y, -half.x - center.x);
  arc.sweep = (large ? tau - smallSweep : smallSweep) * (clockwise ? 1 : -1);
  if (!std::isfinite(length(arc.center) + length(arc.u) + length(arc.v))) return std::nullopt;
  return arc;
}

class SvgReader {
 public:
  SvgReader(std::string_view text, Path& path) : rest_(text), path_(path) {}

  /// Gives the text from the first bad command on, which is empty if all was read.
  std::string_view read() {
    skipSpace();
    for (char command = 0; !rest_.empty();) {
      const std::string_view commandText = rest_;
      if (std::string_view("+-.0123456789").find(rest_[0]) == std::string_view::npos) {
        command = rest_[0];
        rest_.remove_prefix(1);
        skipSpace();
      } else if (command == 'M' || command == 'm') {
        command = command == 'M' ? 'L' : 'l';
      } else if (command == 'Z' || command == 'z') {
        return commandText;
      }
      if (!readSegment(command)) return commandText;
    }
    return {};
  }

 private:
  void skipSpace() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\f\r"), rest_.size())); }

  void finishArgument(std::size_t size) {
    rest_.remove_prefix(size);
    skipSpace();
    if (rest_.starts_with(',')) rest_.remove_prefix(1);
    skipSpace();
  }

  std::size_t digitsEnd(std::size_t at) const {
    return std::min(rest_.find_first_not_of("0123456789", at), rest_.size());
  }
  std::size_t past(std::string_view oneOf, std::size_t at) const {
    return at + (at < rest_.size() && oneOf.find(rest_[at]) != oneOf.npos);
  }

  double number() {
    std::size_t end = digitsEnd(past(".", digitsEnd(past("+-", 0))));
    const std::size_t exponent = past("+-", past("eE", end));
    if (past("eE", end) > end && digitsEnd(exponent) > exponent) end = digitsEnd(exponent);
    const std::optional<double> value = readReal<double>(rest_.substr(0, end).substr(past("+", 0)));
    valid_ &= value && std::abs(*value) <= std::numeric_limits<float>::max();
    if (valid_) finishArgument(end);
    return value.value_or(0);
  }

  /// One character, so "a1 1 0 011 1" needs no spaces between its flags.
  bool flag() {
    const bool value = rest_.starts_with('1');
    valid_ &= value || rest_.starts_with('0');
    if (valid_) finishArgument(1);
    return value;
  }

  Vec2 pair() { return {number(), number()}; }

  bool readSegment(char command) {
    const bool relative = command >= 'a';
    const char kind = relative ? static_cast<char>(command - 'a' + 'A') : command;
    if (path_.empty() && kind != 'M') return false;
    const Vec2 from = path_.empty() ? Vec2{} : path_.currentPoint();
    const Vec2 origin = relative ? from : Vec2{};
    const auto point = [&] { return origin + pair(); };
    const auto mirroredAfter = [&](char a, char b) {
      return lastKind_ == a || lastKind_ == b ? from * 2 - lastControl_ : from;
    };

    if (kind == 'M') {
      if (const Vec2 to = point(); valid_) path_.moveTo(to);
    } else if (kind == 'L' || kind == 'H' || kind == 'V') {
      const Vec2 to{kind == 'V' ? from.x : origin.x + number(), kind == 'H' ? from.y : origin.y + number()};
      if (valid_) path_.lineTo(to);
    } else if (kind == 'C' || kind == 'S') {
      const Vec2 first = kind == 'C' ? point() : mirroredAfter('C', 'S');
      lastControl_ = point();
      if (const Vec2 to = point(); valid_) path_.cubicTo(first, lastControl_, to);
    } else if (kind == 'Q' || kind == 'T') {
      lastControl_ = kind == 'Q' ? point() : mirroredAfter('Q', 'T');
      if (const Vec2 to = point(); valid_) path_.quadTo(lastControl_, to);
    } else if (kind == 'A') {
      readArc(from, origin);
    } else if (kind == 'Z') {
      path_.close();
    } else {
      return false;
    }
    lastKind_ = kind;
    return valid_;
  }

  void readArc(Vec2 from, Vec2 origin) {
    const Vec2 radii = pair();
    const double degrees = number();
    const bool large = flag();
    const bool clockwise = flag();
    const Vec2 to = origin + pair();
    if (!valid_) return;
    if (const std::optional<Arc> arc = arcBetween(from, to, radii, degrees * (pi / 180), large, clockwise)) {
      path_.arcTo(*arc, to);
    } else {
      path_.lineTo(to);
    }
  }

  std::string_view rest_;
  Path& path_;
  Vec2 lastControl_;
  char lastKind_ = 0;
  bool valid_ = true;
};

}  // namespace

std::string_view readSvgPath(std::string_view text, Path& path) { return SvgReader(text, path).read(); }

Path2D::Path2D(std::string_view svg) {
  const std::string_view unread = readSvgPath(svg, PathAccess::edit(*this));
  if (unread.empty()) return;
  warnOnce("Path2D: the SVG path is not valid from \"" + std::string(unread.substr(0, 20)) + "\" on, so it ends there");
}

}  // namespace gesso
