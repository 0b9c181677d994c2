#include "canvas/path/dasher.hpp"

#include <numeric>

namespace gesso {
namespace {

constexpr std::size_t maxEntriesPerStroke = 2'000'000;

/// The range of t over which `lerp(from, to, t)` is inside `bounds`; reversed if there is none.
std::pair<double, double> partInside(Vec2 from, Vec2 to, const Bounds& bounds) {
  double first = 0;
  double last = 1;
  if (bounds.contains(Bounds::between(from, to))) return {first, last};
  if (!bounds.touches(Bounds::between(from, to))) return {last, first};
  const auto narrow = [&](double start, double change, double low, double high) {
    if (change == 0) return;
    first = std::max(first, ((change > 0 ? low : high) - start) / change);
    last = std::min(last, ((change > 0 ? high : low) - start) / change);
  };
  narrow(from.x, to.x - from.x, bounds.left, bounds.right);
  narrow(from.y, to.y - from.y, bounds.top, bounds.bottom);
  return {first, last};
}

Vertex vertexBetween(const Vertex& from, const Vertex& to, double distance) {
  const double t = distance / from.length;
  Vec2 direction = from.out;
  if (const Vec2 mixed = lerp(from.out, to.in, t); from.out != to.in && dot(mixed, mixed) > 1e-12) {
    direction = mixed / norm(mixed);
  }
  return {lerp(from.point, to.point, t), direction, direction};
}

}  // namespace

Dasher::Dasher(const StrokeStyle& style, const Viewport& viewport, StrokeScratch& scratch, Pen& pen,
               const LineSink& sink)
    : style_(style), visible_(viewport.visible.inflated(style.reach())), scratch_(scratch), pen_(pen), sink_(sink) {
  period_ = std::accumulate(style.dashes.begin(), style.dashes.end(), 0.0);
  active_ = allFinite(period_, style.dashOffset) &&
            period_ * 2 > viewport.pixelSize * 0.1 * static_cast<double>(style.dashes.size()) && period_ > 0;
}

void Dasher::draw(std::span<const Vertex> subpath, bool closed) {
  index_ = 0;
  remaining_ = style_.dashes[0];
  const double phase = std::fmod(style_.dashOffset, period_);
  skip(phase < 0 ? phase + period_ : phase);

  scratch_.dash.clear();
  scratch_.firstDash.clear();
  holdingFirst_ = closed && inked();
  for (std::size_t i = 0; i + 1 < subpath.size(); ++i) drawSegment(subpath[i], subpath[i + 1]);

  std::vector<Vertex>& last = scratch_.dash;
  const std::vector<Vertex>& first = scratch_.firstDash;
  if (holdingFirst_ && last.size() >= 2) return pen_.drawClosed(last);
  if (!first.empty() && !last.empty()) {
    last.back().out = first.front().out;
    last.back().length = first.front().length;
    last.insert(last.end(), first.begin() + 1, first.end());
  } else if (!first.empty()) {
    pen_.drawOpen(first);
  }
  finishDash();
}

void Dasher::nextEntry() {
  if (++index_ == style_.dashes.size()) index_ = 0;
  remaining_ = style_.dashes[index_];
  ++entriesUsed_;
}

void Dasher::skip(double distance) {
  if (distance > remaining_ + period_) distance = remaining_ + std::fmod(distance - remaining_, period_);
  // Landing exactly on the end of an entry moves on to the next, unless the entry is a dot.
  while (distance >= remaining_ && distance > 0 && entriesUsed_ < maxEntriesPerStroke) {
    distance -= remaining_;
    nextEntry();
  }
  remaining_ = std::max(remaining_ - distance, 0.0);
}

void Dasher::drawSegment(const Vertex& from, const Vertex& to) {
  const auto [first, last] = partInside(from.point, to.point, visible_);
  if (first > 0) {
    finishDash();
    if (first > last) return skip(from.length);
    skip(from.length * first);
  }

  double position = from.length * first;
  const double end = from.length * last;
  while (position + remaining_ < end) {
    if (entriesUsed_ >= maxEntriesPerStroke || sink_.overloaded()) break;
    if (inked()) {
      if (scratch_.dash.empty()) scratch_.dash.push_back(vertexBetween(from, to, position));
      // A dash that ended exactly on the corner behind must not turn it.
      if (remaining_ > 0 || scratch_.dash.size() == 1)
        extendDash(vertexBetween(from, to, position + remaining_), remaining_);
      finishDash();
    }
    position += remaining_;
    nextEntry();
  }
  if (inked()) {
    if (scratch_.dash.empty()) scratch_.dash.push_back(vertexBetween(from, to, position));
    extendDash(last < 1 ? vertexBetween(from, to, end) : to, end - position);
  }
  remaining_ = std::max(remaining_ - (end - position), 0.0);

  if (last < 1) {
    finishDash();
    skip(from.length - end);
  }
}

void Dasher::extendDash(const Vertex& vertex, double distance) {
  scratch_.dash.back().length = distance;
  scratch_.dash.push_back(vertex);
}

void Dasher::finishDash() {
  if (scratch_.dash.size() >= 2) {
    if (holdingFirst_) {
      scratch_.firstDash = scratch_.dash;
    } else {
      pen_.drawOpen(scratch_.dash);
    }
  }
  holdingFirst_ = false;
  scratch_.dash.clear();
}

}  // namespace gesso
