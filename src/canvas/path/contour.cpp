#include "canvas/path/contour.hpp"

#include "canvas/path/analysis.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso::morph {
namespace {

/// Places that are closer than this are one.
constexpr double samePlace = 1e-7;

/// What `walk` calls.
struct ContourReader {
  std::vector<Contour> contours;
  std::vector<Contour::Piece> pieces;

  void begin(Vec2 /*point*/) {}
  void line(Vec2 from, Vec2 to) { add({{from, lerp(from, to, 1.0 / 3), lerp(from, to, 2.0 / 3), to}, true}); }
  void cubic(const Cubic& curve) { add({curve, false}); }
  void end(bool /*closed*/) {
    if (!pieces.empty()) contours.emplace_back(std::move(pieces));
    pieces.clear();
  }

  void add(const Contour::Piece& piece) {
    const Bounds hull = piece.curve.hull();
    if (hull.width() + hull.height() > 1e-9) pieces.push_back(piece);
  }
};

bool liesWithin(const Contour& inner, const Contour& outer) {
  if (!inner.closed() || !outer.closed() || !outer.bounds().contains(inner.bounds())) return false;
  constexpr double places[] = {0.1, 0.3, 0.5, 0.7, 0.9};
  return std::ranges::all_of(places, [&](double place) { return encloses(outer.polygon(), inner.at(place)); });
}

/// Contours that may overlap are reversed together or not at all, as the first of them needs.
void turnClockwise(std::vector<Contour>& contours) {
  std::vector<bool> seen(contours.size());
  for (std::size_t first = 0; first < contours.size(); ++first) {
    if (seen[first]) continue;
    std::vector<std::size_t> group{first};
    for (std::size_t next = 0; next < group.size(); ++next) {
      for (std::size_t other = first + 1; other < contours.size(); ++other) {
        if (seen[other] || intersect(contours[group[next]].bounds(), contours[other].bounds()).empty()) continue;
        seen[other] = true;
        group.push_back(other);
      }
    }
    if (contours[first].area() >= 0 || (group.size() == 1 && !contours[first].closed())) continue;
    for (const std::size_t index : group) contours[index] = contours[index].reversed();
  }
}

}  // namespace

Contour::Contour(std::vector<Piece> pieces) : pieces_(std::move(pieces)), joints_{0}, polygon_{pieces_[0].curve.p0} {
  bounds_.add(polygon_[0]);
  double total = 0;
  for (const Piece& piece : pieces_) {
    const Cubic::Polynomial form = piece.curve.polynomial();
    const int chords = piece.straight ? 1 : 8;
    for (int chord = 1; chord <= chords; ++chord) {
      const Vec2 point = chord == chords ? piece.curve.p3 : form.at(1.0 * chord / chords);
      total += distance(polygon_.back(), point);
      area_ += cross(polygon_.back() - polygon_[0], point - polygon_[0]) / 2;
      bounds_.add(point);
      polygon_.push_back(point);
    }
    joints_.push_back(total);
  }
  for (double& joint : joints_) joint = total > 0 ? joint / total : 0;
  joints_.back() = 1;
  closed_ = distance(polygon_.front(), polygon_.back()) <= samePlace * total;
}

std::size_t Contour::pieceAt(double place) const {
  return std::upper_bound(joints_.begin() + 1, joints_.end() - 1, place) - joints_.begin() - 1;
}

double Contour::parameterOf(std::size_t piece, double place) const {
  if (place - joints_[piece] <= samePlace) return 0;
  if (joints_[piece + 1] - place <= samePlace) return 1;
  return inverseLerp(joints_[piece], joints_[piece + 1], place);
}

Vec2 Contour::at(double place) const {
  const std::size_t piece = pieceAt(place);
  return pieces_[piece].curve.polynomial().at(parameterOf(piece, place));
}

Contour::Piece Contour::between(double from, double to) const {
  const std::size_t index = pieceAt((from + to) / 2);
  const Piece& piece = pieces_[index];
  return {piece.curve.between(parameterOf(index, from), parameterOf(index, to)), piece.straight};
}

Contour Contour::reversed() const {
  std::vector<Piece> pieces(pieces_.rbegin(), pieces_.rend());
  for (Piece& piece : pieces) piece.curve = {piece.curve.p3, piece.curve.p2, piece.curve.p1, piece.curve.p0};
  return Contour(std::move(pieces));
}

Contour Contour::startingAt(double place) const {
  const std::size_t index = pieceAt(place);
  const Piece& cut = pieces_[index];
  const double t = parameterOf(index, place);
  std::vector<Piece> pieces;
  if (t < 1) pieces.push_back({cut.curve.between(t, 1), cut.straight});
  for (std::size_t i = 1; i < pieces_.size(); ++i) pieces.push_back(pieces_[(index + i) % pieces_.size()]);
  if (t > 0) pieces.push_back({cut.curve.between(0, t), cut.straight});
  return Contour(std::move(pieces));
}

std::vector<Contour> contoursOf(PathView path) {
  ContourReader reader;
  walk(path, 1, reader);
  return std::move(reader.contours);
}

std::vector<Nest> nested(std::vector<Contour> contours) {
  std::ranges::stable_sort(contours, std::greater(), [](const Contour& each) { return std::abs(each.area()); });
  turnClockwise(contours);
  std::vector<Nest> nests;
  nests.reserve(contours.size());
  for (Contour& contour : contours) nests.push_back({std::move(contour)});

  // From the smallest up, each goes into the smallest that holds it.
  std::vector<Nest> outermost;
  while (!nests.empty()) {
    Nest nest = std::move(nests.back());
    nests.pop_back();
    const auto outer = std::find_if(nests.rbegin(), nests.rend(),
                                    [&](const Nest& other) { return liesWithin(nest.contour, other.contour); });
    (outer == nests.rend() ? outermost : outer->inner).push_back(std::move(nest));
  }
  return outermost;
}

bool isWithinLimits(PathView path) {
  constexpr std::size_t maxContours = 1024;
  constexpr std::size_t maxPoints = 65536;
  const auto contours = static_cast<std::size_t>(std::ranges::count(path.verbs, Verb::Move));
  return path.points.size() <= maxPoints && contours <= maxContours && (contours == 0 || looseBounds(path));
}

void appendContour(Path& path, std::span<const Contour::Piece> pieces, bool closed, const Transform& transform) {
  path.moveTo(transform.map(pieces.front().curve.p0));
  for (const auto& [curve, straight] : pieces) {
    if (straight) {
      path.lineTo(transform.map(curve.p3));
    } else {
      path.cubicTo(transform.map(curve.p1), transform.map(curve.p2), transform.map(curve.p3));
    }
  }
  if (closed) path.close();
}

void appendAlternating(Path& path, std::span<const Nest> nests, bool clockwise) {
  for (const Nest& nest : nests) {
    const Contour contour = (nest.contour.area() > 0) == clockwise ? nest.contour : nest.contour.reversed();
    appendContour(path, contour.pieces(), contour.closed());
    appendAlternating(path, nest.inner, !clockwise);
  }
}

bool encloses(std::span<const Vec2> polygon, Vec2 point) {
  bool inside = false;
  Vec2 from = polygon.back();
  for (const Vec2 to : polygon) {
    const bool spansRow = (from.y > point.y) != (to.y > point.y);
    if (spansRow && (cross(to - from, point - from) > 0) == (to.y > from.y)) inside = !inside;
    from = to;
  }
  return inside;
}

}  // namespace gesso::morph
