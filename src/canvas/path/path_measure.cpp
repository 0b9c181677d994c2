#include <gesso/canvas/path/path_measure.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "canvas/path/cubic.hpp"
#include "canvas/path/path_origin.hpp"

#include <algorithm>
#include <utility>

namespace gesso {
namespace {

/// By five-point Gauss-Legendre quadrature of the speed.
double lengthBetween(const Cubic::Polynomial& form, double from, double to) {
  constexpr std::pair<double, double> nodesAndWeights[] = {{0, 0.5688888888888889},
                                                           {-0.5384693101056831, 0.4786286704993665},
                                                           {0.5384693101056831, 0.4786286704993665},
                                                           {-0.9061798459386640, 0.2369268850561891},
                                                           {0.9061798459386640, 0.2369268850561891}};
  const double half = (to - from) / 2;
  double sum = 0;
  for (const auto& [node, weight] : nodesAndWeights) sum += weight * length(form.velocity(from + half * (1 + node)));
  return sum * half;
}

struct Place {
  std::size_t piece = 0;
  double t = 0;
};

}  // namespace

struct PathMeasure::Data {
  /// One line or curve of the path.
  struct Piece {
    Cubic curve;
    bool straight = false;
    bool startsSubpath = false;
    bool closesSubpath = false;
  };

  /// A stretch of a piece that is smooth enough for the quadrature.
  struct Span {
    std::size_t piece = 0;
    double from = 0;
    double to = 1;
    double startDistance = 0;
    double endDistance = 0;
  };

  Path2D path;  ///< What was measured, for saves.
  std::vector<Piece> pieces;
  std::vector<Span> spans;
  Vec2 origin;
  double total = 0;
  bool atSubpathStart = false;

  // What `walk` calls.
  void begin(Vec2 point) {
    if (pieces.empty()) origin = point;
    atSubpathStart = true;
  }
  void line(Vec2 from, Vec2 to) {
    if (from == to) return;
    addPiece({from, lerp(from, to, 1.0 / 3), lerp(from, to, 2.0 / 3), to}, true);
    addSpan(0, 1, gesso::length(to - from));
  }
  void cubic(const Cubic& curve) {
    if (curve.p0 == curve.p1 && curve.p1 == curve.p2 && curve.p2 == curve.p3) return;
    addPiece(curve, false);
    constexpr int fewestSpans = 8;
    for (double span = 0; span < fewestSpans; ++span) {
      measure(curve.polynomial(), span / fewestSpans, (span + 1) / fewestSpans, 12);
    }
  }
  void end(bool closed) {
    if (closed && !atSubpathStart) pieces.back().closesSubpath = true;
  }

  void addPiece(const Cubic& curve, bool straight) {
    pieces.push_back({curve, straight, std::exchange(atSubpathStart, false)});
  }
  void addSpan(double from, double to, double spanLength) {
    spans.push_back({pieces.size() - 1, from, to, total, total + spanLength});
    total += spanLength;
  }
  void measure(const Cubic::Polynomial& form, double from, double to, int halvingsLeft) {
    const double middle = (from + to) / 2;
    const double whole = lengthBetween(form, from, to);
    const double error = std::abs(lengthBetween(form, from, middle) + lengthBetween(form, middle, to) - whole);
    if (halvingsLeft == 0 || !(error > 1e-7 * whole)) return addSpan(from, to, whole);
    measure(form, from, middle, halvingsLeft - 1);
    measure(form, middle, to, halvingsLeft - 1);
  }

  /// At a joint, `leaving` chooses the piece that starts there over the one that ends there.
  Place locate(double distance, bool leaving) const {
    const auto span = std::partition_point(spans.begin(), spans.end() - 1, [&](const Span& each) {
      return leaving ? each.endDistance <= distance : each.endDistance < distance;
    });
    const double share = clamp(inverseLerp(span->startDistance, span->endDistance, distance), 0, 1);
    double t = lerp(span->from, span->to, share);
    if (pieces[span->piece].straight || share == 0 || share == 1) return {span->piece, t};

    // Newton's method, falling back on bisection where the curve comes to a halt.
    const Cubic::Polynomial form = pieces[span->piece].curve.polynomial();
    double low = span->from;
    double high = span->to;
    for (int round = 0; round < 40; ++round) {
      const double excess = span->startDistance + lengthBetween(form, span->from, t) - distance;
      if (std::abs(excess) <= 1e-9 * (span->endDistance - span->startDistance)) break;
      (excess > 0 ? high : low) = t;
      const double next = t - excess / gesso::length(form.velocity(t));
      t = next > low && next < high ? next : (low + high) / 2;
    }
    return {span->piece, t};
  }
};

PathMeasure::PathMeasure(const Path2D& path) {
  auto data = std::make_shared<Data>();
  data->path = path;
  walk(PathAccess::view(path), 0.01, *data);
  // Finite points can lie so far apart that their distance is not.
  if (std::isfinite(data->total)) data_ = std::move(data);
}

double PathMeasure::length() const { return data_ ? data_->total : 0; }

PathPoint PathMeasure::at(double distance) const {
  if (length() == 0) return {data_ ? data_->origin : Vec2{}};
  const Place place = data_->locate(clamp(distance, 0, length()), true);
  const Cubic& curve = data_->pieces[place.piece].curve;
  const Cubic::Polynomial form = curve.polynomial();
  // Just inside its ends, a curve has a direction even if a control point lies on the end.
  const Vec2 velocity = form.velocity(clamp(place.t, 1e-6, 1 - 1e-6));
  const double speed = gesso::length(velocity);
  return {place.t == 1 ? curve.p3 : form.at(place.t), speed > 0 ? velocity / speed : Vec2{1, 0}};
}

Path2D PathMeasure::part(double from, double to) const {
  Path2D result;
  from = clamp(from, 0, length());
  to = clamp(to, 0, length());
  if (from >= to) return result;

  const Place first = data_->locate(from, true);
  const Place last = data_->locate(to, false);
  Path& path = PathAccess::edit(result);
  bool wholeSubpath = false;
  for (std::size_t index = first.piece; index <= last.piece; ++index) {
    const Data::Piece& piece = data_->pieces[index];
    const double start = index == first.piece ? first.t : 0;
    const double end = index == last.piece ? last.t : 1;
    const Cubic curve = piece.curve.between(start, end);
    if (index == first.piece || piece.startsSubpath) {
      path.moveTo(curve.p0);
      wholeSubpath = piece.startsSubpath && start == 0;
    }
    piece.straight ? path.lineTo(curve.p3) : path.cubicTo(curve.p1, curve.p2, curve.p3);
    if (piece.closesSubpath && wholeSubpath && end == 1) path.close();
  }
  return result;
}

struct PathMeasureResource {
  using Value = PathMeasure;
  using Origin = PathOrigin;

  static const void* identity(const PathMeasure& measure) { return measure.data_.get(); }
  static std::string label(const PathMeasure& measure) { return PathResource::label(measure.data_->path); }
  static std::size_t bytes(const PathMeasure& measure) {
    return measure.data_->spans.size() * (sizeof(PathMeasure::Data::Span) + sizeof(PathMeasure::Data::Piece));
  }
  static Origin originOf(const PathMeasure& measure) { return PathResource::originOf(measure.data_->path); }
  static Result<PathMeasure> restore(const Origin& origin, detail::LoadBudget& budget) {
    const Result<Path2D> path = PathResource::restore(origin, budget);
    if (!path) return path.error();
    return PathMeasure(*path);
  }
};

const detail::StateType& describeResource(detail::TypeTag<PathMeasure> /*type*/) {
  return detail::resourceType<PathMeasureResource>();
}

}  // namespace gesso
