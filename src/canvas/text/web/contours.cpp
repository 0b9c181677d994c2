// Marching squares, then Ramer-Douglas-Peucker, and then the corners that the pixels blunted are put back.

#include "canvas/text/web/contours.hpp"

#include <cmath>

namespace gesso::text {
namespace {

using Polygon = std::vector<Vec2>;

constexpr double tolerance = 0.15;
/// Near a corner, a browser's edges wander by up to `cornerWander` pixels for `cornerReach` pixels.
constexpr double cornerWander = 0.75;
constexpr double cornerReach = 4;
/// A gentler turn is part of a curve.
constexpr double cornerCosine = 0.85;

class Tracer {
 public:
  Tracer(std::span<const std::uint8_t> coverage, int width, int height)
      : coverage_(coverage), width_(width), height_(height), crossed_(coverage.size()) {}

  /// Whether a contour that has yet to be followed passes left of this pixel, which is inside it.
  bool startsContour(int x, int y) const { return inside(x, y) && !inside(x - 1, y) && !crossed_[y * width_ + x]; }

  /// Walks with the inside on the right. The place is a pixel inside, and the direction to its neighbour outside.
  Polygon follow(int startX, int startY) {
    Polygon points;
    int x = startX;
    int y = startY;
    int outX = -1;
    int outY = 0;
    do {
      if (outX < 0) crossed_[y * width_ + x] = true;
      // Where the edge is near upright, each of the two pixels holds its exact share of the distance.
      const double beyond = (at(x, y) + at(x + outX, y + outY)) / 255.0 - 0.5;
      points.push_back({x + 0.5 + outX * beyond, y + 0.5 + outY * beyond});
      const int aheadX = -outY;
      const int aheadY = outX;
      if (!inside(x + aheadX, y + aheadY)) {
        outX = aheadX, outY = aheadY;
      } else if (inside(x + aheadX + outX, y + aheadY + outY)) {
        x += aheadX + outX, y += aheadY + outY;
        outX = -aheadX, outY = -aheadY;
      } else {
        x += aheadX, y += aheadY;
      }
    } while (x != startX || y != startY || outX != -1);
    return points;
  }

 private:
  int at(int x, int y) const {
    return x > 0 && y > 0 && x < width_ - 1 && y < height_ - 1 ? coverage_[y * width_ + x] : 0;
  }
  bool inside(int x, int y) const { return at(x, y) >= 128; }

  std::span<const std::uint8_t> coverage_;
  int width_;
  int height_;
  std::vector<bool> crossed_;
};

Polygon simplified(const Polygon& points) {
  const auto point = [&](std::size_t index) { return points[index % points.size()]; };
  Polygon kept;
  std::vector<std::size_t> ends{points.size(), points.size() / 2};
  for (std::size_t start = 0; !ends.empty();) {
    const Vec2 chord = point(ends.back()) - points[start];
    std::size_t farthest = start;
    double largest = tolerance * length(chord);
    for (std::size_t i = start + 1; i < ends.back(); ++i) {
      const double offset = std::abs(cross(chord, points[i] - points[start]));
      if (offset > largest) largest = offset, farthest = i;
    }
    if (farthest != start) {
      ends.push_back(farthest);
      continue;
    }
    kept.push_back(points[start]);
    start = ends.back();
    ends.pop_back();
  }
  return kept;
}

/// Extends each two long sides to where they meet, if the outline between them stays close to that. Without this, a
/// thick stroke would have no mitres.
Polygon sharpened(const Polygon& points) {
  const auto point = [&](std::size_t index) { return points[index % points.size()]; };
  const auto side = [&](std::size_t index) { return point(index + 1) - point(index); };
  std::vector<std::size_t> longSides;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (length(side(i)) > cornerReach) longSides.push_back(i);
  }
  if (longSides.size() < 3) return points;
  longSides.push_back(longSides.front() + points.size());

  Polygon result;
  for (std::size_t i = 0; i + 1 < longSides.size(); ++i) {
    const std::size_t before = longSides[i];
    const std::size_t after = longSides[i + 1];
    const Vec2 from = point(before + 1);
    const Vec2 to = point(after);
    const Vec2 meeting = from + side(before) * (cross(to - from, side(after)) / cross(side(before), side(after)));
    const auto follows = [&](std::size_t index, Vec2 at) {
      return std::abs(cross(side(index), at - meeting)) < cornerWander * length(side(index));
    };
    bool reached = false;
    bool strays = false;
    for (std::size_t j = before + 1; j <= after; ++j) {
      const double distance = length(point(j) - meeting);
      reached |= distance < cornerReach;
      strays |= distance > 2 * cornerReach || !(follows(before, point(j)) || follows(after, point(j)));
    }
    const bool turns = dot(side(before), side(after)) < cornerCosine * length(side(before)) * length(side(after));
    if (turns && reached && !strays) {
      result.push_back(meeting);
      continue;
    }
    for (std::size_t j = before + 1; j <= after; ++j) result.push_back(point(j));
  }
  return result;
}

}  // namespace

Path traceContours(std::span<const std::uint8_t> coverage, int width, int height) {
  Path path;
  Tracer tracer(coverage, width, height);
  for (int y = 1; y < height - 1; ++y) {
    for (int x = 1; x < width - 1; ++x) {
      if (!tracer.startsContour(x, y)) continue;
      const Polygon polygon = sharpened(simplified(tracer.follow(x, y)));
      path.moveTo(polygon.front());
      for (const Vec2 point : std::span(polygon).subspan(1)) path.lineTo(point);
      path.close();
    }
  }
  return path;
}

}  // namespace gesso::text
