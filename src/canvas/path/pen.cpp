#include "canvas/path/pen.hpp"

namespace gesso {

Pen::Pen(const StrokeStyle& style, double tolerance, LineSink& sink)
    : style_(style), radius_(style.width / 2), tolerance_(tolerance), sink_(sink) {
  const double halfStepCosine = std::max(1 - tolerance / radius_, 0.92);
  step_.x = 2 * halfStepCosine * halfStepCosine - 1;
  step_.y = std::sqrt(1 - step_.x * step_.x);
}

Pen::Section Pen::across(Vec2 point, Vec2 direction) const {
  const Vec2 normal = perpendicular(direction) * radius_;
  return {point - normal, point + normal};
}

void Pen::drawOpen(std::span<const Vertex> run, LineCap ends) {
  cap(run.front().point, -run.front().out, ends);
  connect(drawBody(run, across(run.front().point, run.front().out)), across(run.back().point, run.back().in));
  cap(run.back().point, run.back().in, ends);
}

void Pen::drawDot(Vec2 point) {
  for (const double x : {-1, 1}) cap(point, {x, 0}, style_.cap);
}

void Pen::drawClosed(std::span<const Vertex> run) {
  // A line there and back is drawn once: twice would darken the pixels that its edges cross.
  if (run.size() == 3 && run[1].in == -run[1].out)
    return drawOpen(run.first(2), style_.join == LineJoin::Round ? LineCap::Round : LineCap::Butt);
  Vertex seam = run.front();
  seam.in = run.back().in;
  const Corner corner = join(seam, std::min(seam.length, run[run.size() - 2].length));
  connect(drawBody(run, corner.leaving), corner.arriving);
}

/// Draws up to the last inner vertex, and returns the section that leaves it.
Pen::Section Pen::drawBody(std::span<const Vertex> run, Section start) {
  for (std::size_t i = 1; i + 1 < run.size(); ++i) {
    const Vertex& vertex = run[i];
    if (vertex.in == vertex.out) {
      const Section section = across(vertex.point, vertex.in);
      connect(start, section);
      start = section;
    } else {
      const Corner corner = join(vertex, std::min(run[i - 1].length, vertex.length));
      connect(start, corner.arriving);
      start = corner.leaving;
    }
  }
  return start;
}

void Pen::connect(const Section& from, const Section& to) {
  sink_.add(from.left, to.left);
  sink_.add(to.right, from.right);
  if (dot(to.left - from.left, to.right - from.right) < 0) unfold(from, to);
}

/// On a bend tighter than the pen, the inner edge runs backwards, and the triangle beyond the point where the sections
/// cross is wound the wrong way. Adding it twice the right way puts that right.
void Pen::unfold(const Section& from, const Section& to) {
  const Vec2 first = from.right - from.left;
  const Vec2 second = to.right - to.left;
  const double along = cross(to.left - from.left, second) / cross(first, second);
  if (!(along > 0) || !(along < 1)) return;
  const Vec2 crossing = from.left + first * along;
  const bool turnsRight = cross(first, second) > 0;
  const Vec2 a = turnsRight ? from.right : to.left;
  const Vec2 b = turnsRight ? to.right : from.left;
  for (int i = 0; i < 2; ++i) {
    sink_.add(crossing, a);
    sink_.add(a, b);
    sink_.add(b, crossing);
  }
}

/// `room` is the length of the shorter of the two segments that meet here.
Pen::Corner Pen::join(const Vertex& vertex, double room) {
  const Vec2 center = vertex.point;
  const double sine = cross(vertex.in, vertex.out);
  const double cosine = dot(vertex.in, vertex.out);
  const double gap = radius_ * std::abs(sine);
  if (cosine > 0.9 && gap < tolerance_ / 8) {
    const Section shared = across(center, (vertex.in + vertex.out) / 2);
    return {shared, shared};
  }

  // A left turn is a right turn travelled backwards, so only right turns are worked out: the outside is on the left.
  const bool backwards = sine < 0;
  const Vec2 a = perpendicular(backwards ? vertex.out : -vertex.in) * radius_;
  const Vec2 b = perpendicular(backwards ? vertex.in : -vertex.out) * radius_;
  const Vec2 miter = (a + b) / std::max(1 + cosine, 1e-12);
  Corner corner{{center + a, center - a}, {center + b, center - b}};

  const LineJoin kind = vertex.cusp ? LineJoin::Round : style_.join;
  if (kind == LineJoin::Round) {
    roundOff(center, a, b);
  } else if (kind == LineJoin::Miter && style_.miterLimit * style_.miterLimit * (1 + cosine) >= 2 &&
             cosine > 2e-8 - 1) {
    sink_.add(center + a, center + miter);
    sink_.add(center + miter, center + b);
  } else {
    sink_.add(center + a, center + b);
  }

  // Cutting the inner edges where they cross avoids an overlap, which would darken the pixels along them.
  if (2 * gap < room * (1 + cosine) && cosine > -0.999) {
    corner.arriving.right = corner.leaving.right = center - miter;
  } else {
    sink_.add(center - b, center);
    sink_.add(center, center - a);
  }
  if (!backwards) return corner;
  return {{corner.leaving.right, corner.leaving.left}, {corner.arriving.right, corner.arriving.left}};
}

void Pen::cap(Vec2 point, Vec2 direction, LineCap kind) {
  const Section end = across(point, direction);
  const Vec2 ahead = direction * radius_;
  switch (kind) {
    case LineCap::Butt: return sink_.add(end.left, end.right);
    case LineCap::Round: return roundOff(point, -perpendicular(ahead), perpendicular(ahead));
    case LineCap::Square:
      sink_.add(end.left, end.left + ahead);
      sink_.add(end.left + ahead, end.right + ahead);
      return sink_.add(end.right + ahead, end.right);
  }
}

/// Goes clockwise round `center`, by at most half a turn.
void Pen::roundOff(Vec2 center, Vec2 from, Vec2 to) {
  const double closeEnough = step_.x * radius_ * radius_;
  // Points between the ends sit a little outside the circle, to make up the area that chords cut off.
  const double outward = 1 + (1 - step_.x) / 6;
  Vec2 last = center + from;
  for (int steps = 0; dot(from, to) < closeEnough && steps < 4096 && !sink_.overloaded(); ++steps) {
    from = from * step_.x + perpendicular(from) * step_.y;
    const Vec2 next = center + from * outward;
    sink_.add(last, next);
    last = next;
  }
  sink_.add(last, center + to);
}

}  // namespace gesso
