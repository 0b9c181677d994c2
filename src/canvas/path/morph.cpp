// A path between two others. Outer contours are paired by place and size, and then the holes within each pair. What is
// left over shrinks to a point, or grows from one. None of these choices depends on `t`, so the motion has no jumps.

#include <gesso/canvas/path/path2d.hpp>

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "canvas/path/analysis.hpp"
#include "canvas/path/contour_pair.hpp"

namespace gesso {
namespace morph {
namespace {

constexpr double maxOvershoot = 1000;

/// The contours that lie side by side in one path, or in one contour.
struct Siblings {
  explicit Siblings(std::span<const Nest> all) : nests(all), paired(all.size()) {
    for (const Nest& nest : nests) include(nest.contour.bounds());
  }

  void include(const Bounds& bounds) {
    frame.add({bounds.left, bounds.top});
    frame.add({bounds.right, bounds.bottom});
  }
  Vec2 center() const { return {(frame.left + frame.right) / 2, (frame.top + frame.bottom) / 2}; }
  double size() const { return std::max({frame.width(), frame.height(), 1e-9}); }
  Vec2 placeOf(const Contour& contour) const { return (contour.center() - center()) / size(); }
  Vec2 sizeOf(const Contour& contour) const {
    return Vec2{contour.bounds().width(), contour.bounds().height()} / size();
  }

  std::span<const Nest> nests;
  std::vector<bool> paired;
  Bounds frame;
};

struct Candidate {
  double cost = 0;
  std::size_t from = 0;
  std::size_t to = 0;
};

/// The most alike come first.
std::vector<Candidate> candidatesFor(const Siblings& from, const Siblings& to) {
  std::vector<Candidate> all;
  for (std::size_t i = 0; i < from.nests.size(); ++i) {
    for (std::size_t j = 0; j < to.nests.size(); ++j) {
      const Contour& a = from.nests[i].contour;
      const Contour& b = to.nests[j].contour;
      // One would have to turn inside out. A figure of eight has no direction to speak of.
      const auto direction = [](const Contour& contour) {
        const double box = contour.bounds().width() * contour.bounds().height();
        return contour.closed() && std::abs(contour.area()) > 1e-3 * box ? sign(contour.area()) : 0;
      };
      if (direction(a) * direction(b) < 0) continue;
      const Vec2 way = from.placeOf(a) - to.placeOf(b);
      const Vec2 growth = from.sizeOf(a) - to.sizeOf(b);
      all.push_back({dot(way, way) + dot(growth, growth) + (a.closed() == b.closed() ? 0 : 1), i, j});
    }
  }
  std::ranges::stable_sort(all, {}, &Candidate::cost);
  return all;
}

/// How a contour with no partner goes: its centre moves by `drift` in the whole time, and it is gone after `lifetime`.
struct Exit {
  Vec2 center;
  Vec2 drift;
  double lifetime = 1;

  Transform at(double t) const {
    const double scale = 1 - t / lifetime;
    const Vec2 shift = center * (1 - scale) + drift * t;
    return {scale, 0, 0, scale, shift.x, shift.y};
  }
};

/// The outline round some holes, which may each have to leave before it closes in on them.
class Surroundings {
 public:
  Surroundings(const ContourPair& pair, bool backward) {
    constexpr int count = 96;
    const Contour halfway(pair.at(0.5));
    for (int i = 0; i < count; ++i) {
      // The same parameter of the same piece, at both ends of the morph.
      const double place = (i + 0.5) / count;
      const std::span<const double> joints = halfway.joints();
      const auto piece = static_cast<std::size_t>(std::ranges::upper_bound(joints, place) - joints.begin() - 1);
      const double t = inverseLerp(joints[piece], joints[piece + 1], place);
      start_.push_back(pair.from[piece].curve.polynomial().at(t));
      end_.push_back(pair.to[piece].curve.polynomial().at(t));
    }
    if (backward) start_.swap(end_);
  }

  Exit exitOf(const Contour& hole) const {
    // It is carried along by the outline, most by the nearest parts.
    Exit exit{hole.center(), {}};
    double weights = 0;
    for (std::size_t i = 0; i < start_.size(); ++i) {
      const Vec2 away = start_[i] - exit.center;
      const double weight = 1 / (dot(away, away) + 1e-18);
      exit.drift += (end_[i] - start_[i]) * weight;
      weights += weight;
    }
    exit.drift = exit.drift / weights;
    while (exit.lifetime > 0.1 && !staysInside(hole, exit)) exit.lifetime *= 0.7;
    return exit;
  }

 private:
  bool staysInside(const Contour& hole, const Exit& exit) const {
    std::vector<Vec2> outline(start_.size());
    for (const double share : {0.2, 0.4, 0.6, 0.8, 1.0}) {
      const double t = share * exit.lifetime;
      for (std::size_t i = 0; i < outline.size(); ++i) outline[i] = lerp(start_[i], end_[i], t);
      for (int i = 0; i < 24; ++i) {
        if (!encloses(outline, exit.at(t).map(hole.at(i / 24.0)))) return false;
      }
    }
    return true;
  }

  std::vector<Vec2> start_;
  std::vector<Vec2> end_;
};

class Morpher {
 public:
  Morpher(Path& result, double t) : result_(result), t_(t) {}

  /// `around` is the pair of contours that they lie within, or null.
  void add(Siblings from, Siblings to, const ContourPair* around) {
    for (const Candidate& candidate : candidatesFor(from, to)) {
      if (from.paired[candidate.from] || to.paired[candidate.to]) continue;
      from.paired[candidate.from] = true;
      to.paired[candidate.to] = true;
      addPair(from.nests[candidate.from], to.nests[candidate.to]);
    }
    addUnpaired(from, to, around, false);
    addUnpaired(to, from, around, true);
  }

 private:
  void addPair(const Nest& from, const Nest& to) {
    const ContourPair pair(from.contour, to.contour);
    appendContour(result_, pair.at(t_), pair.closed, {});
    Siblings fromHoles(from.inner);
    Siblings toHoles(to.inner);
    fromHoles.include(from.contour.bounds());
    toHoles.include(to.contour.bounds());
    add(std::move(fromHoles), std::move(toHoles), &pair);
  }

  void addUnpaired(const Siblings& own, const Siblings& other, const ContourPair* around, bool backward) {
    const double t = backward ? 1 - t_ : t_;
    std::optional<Surroundings> surroundings;
    for (std::size_t i = 0; i < own.nests.size(); ++i) {
      if (own.paired[i]) continue;
      const Contour& contour = own.nests[i].contour;
      Exit exit{contour.center(), {}};
      if (around) {
        if (!surroundings) surroundings.emplace(*around, backward);
        exit = surroundings->exitOf(contour);
      } else if (!other.nests.empty()) {
        exit.drift = other.center() + own.placeOf(contour) * other.size() - exit.center;
      }
      if (t < exit.lifetime) addNest(own.nests[i], exit.at(t));
    }
  }

  void addNest(const Nest& nest, const Transform& transform) {
    appendContour(result_, nest.contour.pieces(), nest.contour.closed(), transform);
    for (const Nest& inner : nest.inner) addNest(inner, transform);
  }

  Path& result_;
  double t_;
};

}  // namespace
}  // namespace morph

Path2D lerp(const Path2D& from, const Path2D& to, double t) {
  if (t == 0 || std::isnan(t)) return from;
  if (t == 1) return to;
  if (!morph::isWithinLimits(PathAccess::view(from)) || !morph::isWithinLimits(PathAccess::view(to))) {
    warnOnce("lerp: a path is over the limits of 1,024 subpaths, 65,536 points or 10^39, so it jumps halfway");
    return t < 0.5 ? from : to;
  }
  const std::vector<morph::Nest> first = morph::nested(morph::contoursOf(PathAccess::view(from)));
  const std::vector<morph::Nest> second = morph::nested(morph::contoursOf(PathAccess::view(to)));
  Path2D result;
  morph::Morpher morpher(PathAccess::edit(result), clamp(t, -morph::maxOvershoot, morph::maxOvershoot));
  morpher.add(morph::Siblings(first), morph::Siblings(second), nullptr);
  return result;
}

}  // namespace gesso
