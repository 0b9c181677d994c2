// Outlines become convex parts in three steps: each hole is joined to the outline around it by a cut, ears are clipped
// off that one ring, and neighbouring triangles are merged while they stay convex (Hertel and Mehlhorn).

#include "sim/physics/shape_parts.hpp"

#include <map>
#include <numeric>

namespace gesso {
namespace {

using Ring = std::vector<Vec2>;

/// Positive if the way from `a` through `b` to `c` bends clockwise.
double bend(Vec2 a, Vec2 b, Vec2 c) { return cross(b - a, c - a); }

Vec2 cyclic(const Ring& ring, std::size_t index) { return ring[index % ring.size()]; }

double twiceArea(const Ring& ring) {
  double sum = 0;
  for (std::size_t index = 2; index < ring.size(); ++index) sum += bend(ring[0], ring[index - 1], ring[index]);
  return sum;
}

/// Without points that repeat or lie on a straight stretch.
Ring cleaned(const Ring& given) {
  const auto idle = [](Vec2 a, Vec2 b, Vec2 c) {
    return quickLength(b - a) < 1e-6 || std::abs(bend(a, b, c)) <= 1e-9 * quickLength(b - a) * quickLength(c - b);
  };
  Ring ring;
  for (const Vec2 point : given) {
    while (ring.size() > 1 && idle(ring[ring.size() - 2], ring.back(), point)) ring.pop_back();
    ring.push_back(point);
  }
  while (ring.size() > 2) {
    if (idle(ring[ring.size() - 2], ring.back(), ring[0]) || quickLength(ring.back() - ring[0]) < 1e-6) {
      ring.pop_back();
    } else if (idle(ring.back(), ring[0], ring[1])) {
      ring.erase(ring.begin());
    } else {
      break;
    }
  }
  return ring;
}

bool linesMeet(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return meet(sweptBy({a.x, a.y, 0, 0}, b - a), sweptBy({c.x, c.y, 0, 0}, d - c)) &&
         bend(a, b, c) * bend(a, b, d) <= 0 && bend(c, d, a) * bend(c, d, b) <= 0;
}

bool anyCross(const std::vector<Ring>& rings) {
  for (auto one = rings.begin(); one != rings.end(); ++one) {
    for (auto other = one; other != rings.end(); ++other) {
      for (std::size_t i = 0; i < one->size(); ++i) {
        const std::size_t end = other->size() - (one == other && i == 0);
        for (std::size_t k = one == other ? i + 2 : 0; k < end; ++k) {
          if (linesMeet((*one)[i], cyclic(*one, i + 1), (*other)[k], cyclic(*other, k + 1))) return true;
        }
      }
    }
  }
  return false;
}

bool encloses(const Ring& ring, Vec2 point) {
  bool inside = false;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Vec2 from = ring[index];
    const Vec2 to = cyclic(ring, index + 1);
    if ((from.y > point.y) != (to.y > point.y) && (bend(from, to, point) > 0) == (to.y > from.y)) inside = !inside;
  }
  return inside;
}

/// Whether a line from a corner to `target` starts into the ring, and meets none of its sides.
bool sees(const Ring& ring, std::size_t corner, Vec2 target) {
  const Vec2 before = cyclic(ring, corner + ring.size() - 1);
  const Vec2 at = ring[corner];
  const Vec2 after = cyclic(ring, corner + 1);
  const bool pastOne = bend(before, at, target) > 0;
  const bool pastOther = bend(at, after, target) > 0;
  if (bend(before, at, after) > 0 ? !(pastOne && pastOther) : !(pastOne || pastOther)) return false;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Vec2 next = cyclic(ring, index + 1);
    if (ring[index] != at && next != at && linesMeet(at, target, ring[index], next)) return false;
  }
  return true;
}

/// Each hole starts at its rightmost point. Going from right to left, no cut can cross a hole that is yet to come.
bool cutToHoles(Ring& ring, std::vector<Ring> holes) {
  std::ranges::stable_sort(holes, {}, [](const Ring& hole) { return -hole[0].x; });
  for (Ring& hole : holes) {
    const Vec2 start = hole[0];
    std::vector<std::size_t> corners(ring.size());
    std::iota(corners.begin(), corners.end(), 0);
    std::erase_if(corners, [&](std::size_t corner) { return ring[corner].x <= start.x; });
    std::ranges::stable_sort(corners, {},
                             [&](std::size_t corner) { return dot(ring[corner] - start, ring[corner] - start); });
    const auto seeing = std::ranges::find_if(corners, [&](std::size_t corner) { return sees(ring, corner, start); });
    if (seeing == corners.end()) return false;
    hole.insert(hole.end(), {start, ring[*seeing]});
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(*seeing + 1), hole.begin(), hole.end());
  }
  return true;
}

using Corners = std::vector<int>;

/// The ear with the shortest cut goes first, which leaves the fewest slivers.
std::vector<Corners> clipEars(const Ring& ring) {
  constexpr double noEar = std::numeric_limits<double>::infinity();
  const int count = static_cast<int>(ring.size());
  std::vector<int> before(count);
  std::vector<int> after(count);
  for (int index = 0; index < count; ++index) before[after[index] = (index + 1) % count] = index;
  const auto cutAt = [&](int tip) {
    const Vec2 a = ring[before[tip]];
    const Vec2 b = ring[tip];
    const Vec2 c = ring[after[tip]];
    if (bend(a, b, c) <= 0) return noEar;
    for (int other = after[after[tip]]; other != before[tip]; other = after[other]) {
      const Vec2 point = ring[other];
      const bool within = bend(c, a, point) >= 0 && bend(a, b, point) >= 0 && bend(b, c, point) >= 0;
      if (within && point != a && point != b && point != c) return noEar;
    }
    return dot(c - a, c - a);
  };
  std::vector<double> cuts(count);
  for (int index = 0; index < count; ++index) cuts[index] = cutAt(index);

  std::vector<Corners> triangles;
  while (std::ssize(triangles) < count - 2) {
    const int tip = static_cast<int>(std::ranges::min_element(cuts) - cuts.begin());
    if (cuts[tip] == noEar) break;
    triangles.push_back({before[tip], tip, after[tip]});
    after[before[tip]] = after[tip];
    before[after[tip]] = before[tip];
    cuts[tip] = noEar;
    for (const int neighbour : {before[tip], after[tip]}) cuts[neighbour] = cutAt(neighbour);
  }
  return triangles;
}

void mergeConvex(const Ring& ring, std::vector<Corners>& parts) {
  std::map<std::pair<int, int>, std::size_t> ownerOfSide;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    Corners& own = parts[index];
    const Corners triangle = own;
    for (int side = 0; side < 3; ++side) {
      const int from = triangle[side];
      const int to = triangle[(side + 1) % 3];
      const auto owner = ownerOfSide.find({to, from});
      if (owner == ownerOfSide.end()) continue;
      Corners& other = parts[owner->second];
      if (own.size() + other.size() - 2 > Convex::maxCorners) continue;
      std::ranges::rotate(own, std::ranges::find(own, to));
      std::ranges::rotate(other, std::ranges::find(other, from));
      if (bend(ring[own[own.size() - 2]], ring[from], ring[other[1]]) < 0 ||
          bend(ring[other[other.size() - 2]], ring[to], ring[own[1]]) < 0)
        continue;
      own.insert(own.end(), other.begin() + 1, other.end() - 1);
      other.clear();
    }
    for (std::size_t corner = 0; corner < own.size(); ++corner)
      ownerOfSide[{own[corner], own[(corner + 1) % own.size()]}] = index;
  }
}

/// False if the parts do not fill it.
bool splitRing(const Ring& ring, std::vector<ConvexPart>& found) {
  std::vector<Corners> parts = clipEars(ring);
  mergeConvex(ring, parts);
  double filled = 0;
  for (const Corners& corners : parts) {
    Ring points;
    for (const int corner : corners) points.push_back(ring[corner]);
    filled += twiceArea(points);
    if (points = cleaned(points); points.size() > 2) found.push_back({std::move(points)});
  }
  return filled > twiceArea(ring) * (1 - 1e-6);
}

}  // namespace

std::vector<ConvexPart> splitOutlines(const std::vector<std::vector<Vec2>>& outlines) {
  std::vector<Ring> rings;
  for (const Ring& outline : outlines) {
    if (Ring ring = cleaned(outline); ring.size() > 2) rings.push_back(std::move(ring));
  }
  if (anyCross(rings)) return {};

  // From the largest down, the last ring that encloses one is its parent.
  std::ranges::stable_sort(rings, {}, [](const Ring& ring) { return -std::abs(twiceArea(ring)); });
  std::vector<std::vector<Ring>> holes(rings.size());
  std::vector<bool> isHole(rings.size());
  for (std::size_t index = 0; index < rings.size(); ++index) {
    Ring& ring = rings[index];
    std::size_t parent = index;
    for (std::size_t other = 0; other < index; ++other) parent = encloses(rings[other], ring[0]) ? other : parent;
    isHole[index] = parent != index && !isHole[parent];
    if ((twiceArea(ring) < 0) != isHole[index]) std::ranges::reverse(ring);
    if (!isHole[index]) continue;
    std::ranges::rotate(ring, std::ranges::max_element(ring, {}, &Vec2::x));
    holes[parent].push_back(ring);
  }
  std::vector<ConvexPart> found;
  for (std::size_t index = 0; index < rings.size(); ++index) {
    if (!isHole[index] && !(cutToHoles(rings[index], holes[index]) && splitRing(rings[index], found))) return {};
  }
  return found;
}

}  // namespace gesso
