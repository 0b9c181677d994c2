#include "canvas/svg/gradients.hpp"

#include <gesso/sim/math/scalar.hpp>

namespace gesso::svg {
namespace {

constexpr double maxRepeats = 1024;

/// The offsets, beyond 0 and 1 too, between which all of `area` lies.
std::pair<double, double> offsetsOver(const GradientData& gradient, const Bounds& area) {
  const Vec2 axis = gradient.to - gradient.from;
  const double growth = gradient.toRadius - gradient.fromRadius;
  const bool linear = gradient.kind == GradientData::Kind::Linear;
  double least = linear ? 0 : -gradient.fromRadius / growth;
  double most = 1;
  for (const Vec2 corner : {Vec2{area.left, area.top}, Vec2{area.right, area.top}, Vec2{area.left, area.bottom},
                            Vec2{area.right, area.bottom}}) {
    const Vec2 away = corner - gradient.from;
    // The circles gain on a point by at least their growth less their drift. A cone's may never reach it.
    const double offset =
        linear ? dot(away, axis) / dot(axis, axis) : length(away) / std::max(growth - length(axis), growth / 64);
    least = std::min(least, offset);
    most = std::max(most, offset);
  }
  return {least, most};
}

}  // namespace

bool canMove(const GradientData& gradient, const Transform& by) {
  return gradient.kind == GradientData::Kind::Linear || commonScale({by.a, by.b}, {by.c, by.d}).has_value();
}

GradientData moved(GradientData gradient, const Transform& by) {
  const Vec2 level = by.mapVector(perpendicular(gradient.to - gradient.from));
  gradient.from = by.map(gradient.from);
  gradient.to = by.map(gradient.to);
  if (gradient.kind == GradientData::Kind::Linear && dot(level, level) > 0) {
    // A skew tilts the lines of one colour, and a canvas's axis is square to those.
    gradient.to -= level * (dot(gradient.to - gradient.from, level) / dot(level, level));
  }
  const double scale = math::sqrt(std::abs(by.determinant()));
  gradient.fromRadius *= scale;
  gradient.toRadius *= scale;
  return gradient;
}

bool repeatOver(GradientData& gradient, const Bounds& area, bool reflects) {
  if (gradient.kind == GradientData::Kind::Radial && gradient.toRadius <= gradient.fromRadius) return true;
  std::vector<ColorStop> once = std::move(gradient.stops);
  once.insert(once.begin(), {0, once.front().color});
  once.push_back({1, once.back().color});

  const auto [least, most] = offsetsOver(gradient, area);
  const double room = std::min(maxRepeats, std::floor(maxGradientStops / 2.0 / static_cast<double>(once.size())));
  const double from = least >= -room ? least : -room;
  const double to = most <= room ? most : room;
  gradient.stops.clear();
  for (int repeat = floorToInt(from); repeat < ceilToInt(to); ++repeat) {
    const bool backwards = reflects && repeat % 2 != 0;
    for (std::size_t i = 0; i < once.size(); ++i) {
      const ColorStop& stop = once[backwards ? once.size() - 1 - i : i];
      const double offset = repeat + (backwards ? 1 - stop.offset : stop.offset);
      gradient.stops.push_back({(offset - from) / (to - from), stop.color});
    }
  }
  // Stops beyond an end give way to one at that end, in the colour that is there.
  const auto cutAt = [&](double end) {
    const auto after = std::ranges::upper_bound(gradient.stops, end, {}, &ColorStop::offset);
    if (after == gradient.stops.begin() || after == gradient.stops.end()) return;
    const ColorStop before = after[-1];
    const double share = (end - before.offset) / (after->offset - before.offset);
    const auto mix = [&](std::uint8_t Color::* channel) {
      return static_cast<std::uint8_t>(
          floorToInt(lerp(1.0 * (before.color.*channel), 1.0 * (after->color.*channel), share) + 0.5));
    };
    gradient.stops.insert(after, {end, {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)}});
  };
  cutAt(0);
  cutAt(1);
  std::erase_if(gradient.stops, [](const ColorStop& stop) { return stop.offset < 0 || stop.offset > 1; });

  const GradientData plain{gradient.kind, gradient.from, gradient.to, gradient.fromRadius, gradient.toRadius};
  gradient.from = lerp(plain.from, plain.to, from);
  gradient.to = lerp(plain.from, plain.to, to);
  gradient.fromRadius = std::max(0.0, lerp(plain.fromRadius, plain.toRadius, from));
  gradient.toRadius = lerp(plain.fromRadius, plain.toRadius, to);
  return from == least && to == most;
}

}  // namespace gesso::svg
