#include "canvas/path/contour_pair.hpp"

#include <array>

namespace gesso::morph {
namespace {

constexpr std::size_t sampleCount = 64;
/// Trying every corner against every other takes the square of this.
constexpr std::size_t mostCornersToTurn = 256;

using Samples = std::array<Vec2, sampleCount>;

/// Evenly spaced from `start` on, and measured from their own middle.
Samples samplesOf(const Contour& contour, double start = 0) {
  Samples samples;
  Vec2 sum;
  for (std::size_t i = 0; i < sampleCount; ++i) {
    const double place = start + (static_cast<double>(i) + 0.5) / sampleCount;
    samples[i] = contour.at(place - std::floor(place));
    sum += samples[i];
  }
  for (Vec2& sample : samples) sample -= sum / sampleCount;
  return samples;
}

double squaredTravel(const Samples& from, const Samples& to, std::size_t shift = 0) {
  double sum = 0;
  for (std::size_t i = 0; i < sampleCount; ++i) {
    const Vec2 way = to[(i + shift) % sampleCount] - from[i];
    sum += dot(way, way);
  }
  return sum;
}

struct Start {
  double place = 0;
  double travel = 0;
};

/// Where `contour` had best start, to become `other`.
Start bestStart(const Contour& contour, const Contour& other) {
  const Samples fixed = samplesOf(other);
  const Samples own = samplesOf(contour);
  Start best{0, squaredTravel(fixed, own)};
  if (!contour.closed()) return best;
  for (std::size_t shift = 1; shift < sampleCount; ++shift) {
    const double travel = squaredTravel(fixed, own, shift);
    if (travel < best.travel) best = {static_cast<double>(shift) / sampleCount, travel};
  }
  double step = 1.0 / sampleCount;
  for (int round = 0; round < 12; ++round) {
    step /= 2;
    const double middle = best.place;
    for (const double place : {middle - step, middle + step}) {
      const double travel = squaredTravel(fixed, samplesOf(contour, place));
      if (travel < best.travel) best = {place - std::floor(place), travel};
    }
  }
  return best;
}

/// Whether a closed contour is all curves that run into each other, as a circle is. Its joints then mark nothing.
bool isOneSmoothCurve(const Contour& contour) {
  Cubic before = contour.pieces().back().curve;
  for (const auto& [curve, straight] : contour.pieces()) {
    if (straight || dot(normalized(before.p3 - before.p2), normalized(curve.p1 - curve.p0)) < 0.999) return false;
    before = curve;
  }
  return true;
}

/// Of two contours that are built alike: by how many pieces `to` is to be turned for corners to meet corners.
std::optional<std::size_t> matchingTurn(const Contour& from, const Contour& to) {
  const std::size_t count = from.pieces().size();
  if (count != to.pieces().size() || from.closed() != to.closed()) return std::nullopt;
  if (from.closed() && (count > mostCornersToTurn || isOneSmoothCurve(from) || isOneSmoothCurve(to)))
    return std::nullopt;
  std::size_t best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t turn = 0; turn < (from.closed() ? count : 1); ++turn) {
    double travel = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2 way =
          to.pieces()[(i + turn) % count].curve.p0 - to.center() - from.pieces()[i].curve.p0 + from.center();
      travel += dot(way, way);
    }
    if (travel >= least) continue;
    least = travel;
    best = turn;
  }
  // An open contour has no choice of start, so its lines may as well bend into curves.
  for (std::size_t i = 0; from.closed() && i < count; ++i) {
    if (from.pieces()[i].straight != to.pieces()[(i + best) % count].straight) return std::nullopt;
  }
  return best;
}

/// Cuts each at the other's joints too.
void cutAlike(const Contour& from, const Contour& to, ContourPair& pair) {
  std::vector<double> joints(from.joints().size() + to.joints().size());
  std::ranges::merge(from.joints(), to.joints(), joints.begin());
  double start = 0;
  for (const double joint : joints) {
    if (joint - start < 1e-9) continue;
    pair.from.push_back(from.between(start, joint));
    pair.to.push_back(to.between(start, joint));
    start = joint;
  }
}

void pairOff(const Contour& from, const Contour& to, ContourPair& pair) {
  if (const std::optional<std::size_t> turn = matchingTurn(from, to)) {
    pair.from.assign(from.pieces().begin(), from.pieces().end());
    for (std::size_t i = 0; i < pair.from.size(); ++i) pair.to.push_back(to.pieces()[(i + *turn) % pair.from.size()]);
  } else if (to.closed()) {
    cutAlike(from, to.startingAt(bestStart(to, from).place), pair);
  } else if (from.closed()) {
    cutAlike(from.startingAt(bestStart(from, to).place), to, pair);
  } else {
    cutAlike(from, to, pair);
  }
}

}  // namespace

ContourPair::ContourPair(const Contour& first, const Contour& second) : closed(first.closed() && second.closed()) {
  // The direction of a closed contour says what is filled, but an open one may run either way.
  if (closed) {
    pairOff(first, second, *this);
  } else if (second.closed()) {
    const Contour back = first.reversed();
    pairOff(bestStart(second, back).travel < bestStart(second, first).travel ? back : first, second, *this);
  } else {
    const Contour back = second.reversed();
    pairOff(first, bestStart(first, back).travel < bestStart(first, second).travel ? back : second, *this);
  }
}

std::vector<Contour::Piece> ContourPair::at(double t) const {
  std::vector<Contour::Piece> pieces;
  pieces.reserve(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    const Cubic& a = from[i].curve;
    const Cubic& b = to[i].curve;
    pieces.push_back({{lerp(a.p0, b.p0, t), lerp(a.p1, b.p1, t), lerp(a.p2, b.p2, t), lerp(a.p3, b.p3, t)},
                      from[i].straight && to[i].straight});
  }
  return pieces;
}

}  // namespace gesso::morph
