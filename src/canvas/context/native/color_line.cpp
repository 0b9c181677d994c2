#include "canvas/context/native/color_line.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

using Stops = std::vector<ColorLine::Stop>;

constexpr double maxRepeats = 64;

/// The stops, repeated as often as it takes to cover `low` to `high`.
Stops unrolled(const ColorLine& line, double low, double high) {
  const double start = line.stops.front().offset;
  const double period = line.stops.back().offset - start;
  if (line.extend == ColorLine::Extend::Pad || !(period > 0)) return line.stops;
  const auto repeatAt = [&](double offset) {
    return static_cast<int>(clamp(std::floor((offset - start) / period), -maxRepeats, maxRepeats));
  };
  Stops all;
  for (int repeat = repeatAt(low); repeat <= repeatAt(high); ++repeat) {
    const bool mirrored = line.extend == ColorLine::Extend::Reflect && repeat % 2 != 0;
    for (std::size_t i = 0; i < line.stops.size(); ++i) {
      const ColorLine::Stop& stop = line.stops[mirrored ? line.stops.size() - 1 - i : i];
      const double along = (stop.offset - start) / period;
      all.push_back({start + period * (repeat + (mirrored ? 1 - along : along)), stop.color});
    }
  }
  return all;
}

Color colorAt(const Stops& stops, double offset) {
  const auto after = std::ranges::upper_bound(stops, offset, {}, &ColorLine::Stop::offset);
  if (after == stops.begin()) return after->color;
  const ColorLine::Stop& before = *std::prev(after);
  if (after == stops.end()) return before.color;
  const double along = inverseLerp(before.offset, after->offset, offset);
  const auto mix = [&](std::uint8_t Color::* channel) {
    return static_cast<std::uint8_t>(
        std::lround(lerp(1.0 * (before.color.*channel), 1.0 * (after->color.*channel), along)));
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

}  // namespace

std::pair<double, double> ColorLine::extent(double reach) const {
  constexpr double margin = 1.0 / 1024;  // Keeps a sharp change at either end, and the range from being empty.
  const double first = stops.front().offset;
  const double last = stops.back().offset;
  if (extend == Extend::Pad) return {first - margin, last + margin};
  const double most = maxRepeats * (last - first) + margin;
  return {std::max(-reach, first - most), std::min(reach, last + most)};
}

CanvasGradient ColorLine::spread(CanvasGradient gradient, double from, double to) const {
  const auto [low, high] = std::minmax(from, to);
  Stops all = unrolled(*this, low, high);
  const Color firstColor = colorAt(all, from);
  const Color lastColor = colorAt(all, to);
  if (from > to) std::ranges::reverse(all);
  gradient.addColorStop(0, firstColor);
  for (const Stop& stop : all) {
    if (stop.offset >= low && stop.offset <= high)
      gradient.addColorStop(inverseLerp(from, to, stop.offset), stop.color);
  }
  gradient.addColorStop(1, lastColor);
  return gradient;
}

}  // namespace gesso
