#include "canvas/context/painter.hpp"

#include <numeric>

namespace gesso {
namespace {

/// A half goes up, whatever rounding errors it has met on its way here. `Camera::snap` rounds in the same way.
int nearestEdge(double x) { return floorToInt(x + (0.5 + 1e-7)); }

double tieShift(double edge, double scale) {
  return edge > -1e9 && edge < 1e9 ? awayFromTie(nearestEdge(edge) + 0.5 - edge, scale) : 0;
}

/// The pixels of `within` whose centres lie in `bounds`.
Box pixelsCentredIn(const Bounds& bounds, const Box& within) {
  const Bounds part = intersect(bounds, Bounds::of(within));
  if (part.empty()) return {};
  return {nearestEdge(part.left), nearestEdge(part.top), nearestEdge(part.right), nearestEdge(part.bottom)};
}

/// A guess, for deciding when a list is full and how many threads it deserves.
std::size_t expectedLines(const PathShape& shape) {
  const std::size_t curved = shape.path.points.size() + 1 - std::min(shape.path.verbs.size(), shape.path.points.size());
  const std::size_t linesPerCurve = 2 + (shape.area.width() + shape.area.height()) / 256;
  auto lines = static_cast<double>(shape.path.verbs.size() + curved * linesPerCurve);
  if (shape.stroke) {
    const std::span<const double> dashes = shape.stroke->dashes;
    const double period =
        std::accumulate(dashes.begin(), dashes.end(), 0.0) * (shape.toDevice ? largestScale(*shape.toDevice) : 1);
    const double length =
        1.0 * (shape.area.width() + shape.area.height()) * static_cast<double>(shape.path.verbs.size() - 1);
    if (period > 0) lines += length / period * static_cast<double>(dashes.size()) / 2;
    lines *= 4 + std::sqrt(std::min(shape.stroke->width, 1e4));
  }
  return static_cast<std::size_t>(std::min(1e7, lines));
}

}  // namespace

Source Painter::resolveSource(const Paint& paint) const {
  if (const auto* gradient = std::get_if<CanvasGradient>(&paint)) {
    const PixelSource* pixelSource = makeGradientSource(list_, PaintAccess::data(*gradient), alpha_,
                                                        shadow_ ? &shadow_->color : nullptr, toTarget(), clip_.box);
    return {pixelSource ? opaqueWhite : 0, pixelSource};
  }
  const PixelSource* pixelSource = makePatternSource(list_, PaintAccess::data(std::get<CanvasPattern>(paint)),
                                                     state_.smoothing, toTarget(), clip_.box);
  return {pixelSource ? resolve(Color(255, 255, 255)).color : 0, pixelSource};
}

const StoredClip* Painter::storeClip() {
  if (storedClip_) return storedClip_;
  StoredClip clip{toEdges(clip_.edges), clip_.inner, {}, 0, 0};
  if (const std::shared_ptr<const ClipMask>& mask = clip_.mask) {
    list_.keepAlive(mask, mask->storage.size());
    clip.mask = mask->mask;
    clip.maskLeft = mask->area.left;
    clip.maskTop = mask->area.top;
  }
  return storedClip_ = list_.arena().make(clip);
}

PathView Painter::store(PathView path, const Transform& transform) {
  Vec2* points = list_.arena().allocate<Vec2>(path.points.size());
  mapPoints(path, transform, points);
  return {list_.arena().copy(path.verbs), {points, path.points.size()}};
}

void Painter::fillPath(const PlacedPath& path, FillRule rule, Source source) {
  const bool moves = path.inUserSpace || shift_ != Vec2{};
  const PathView placed = moves ? store(path.view, placementOf(path)) : path.view;
  if (const std::optional<WholeCircle> circle = asCircle(placed); circle && tryCircle(*circle, 0, source)) return;
  if (const std::optional<Bounds> rectangle = asRectangle(placed); rectangle && !blurs())
    return fillEdges(*rectangle, source);
  addShape({.path = placed, .rule = rule, .area = {}}, moves, source);
}

void Painter::strokePath(const PlacedPath& path, StrokeStyle style, Source source) {
  const Transform transform = toTarget();
  const std::optional<double> scale = commonScale({transform.a, transform.b}, {transform.c, transform.d});
  PathShape shape{.path = path.view, .area = {}};
  bool stored = true;
  if (scale) {
    // The pen is still round in device pixels, so the stroke can be made there.
    stored = path.inUserSpace || shift_ != Vec2{};
    if (stored) shape.path = store(path.view, placementOf(path));
    style.width *= *scale;
    style.dashOffset *= *scale;
    if (style.dashes.empty() && tryStrokeShortcut(shape.path, style, source)) return;
  } else {
    shape.path = store(path.view, path.inUserSpace ? Transform{} : state_.toDevice.inverse().value_or(Transform{}));
    shape.toDevice = list_.arena().make(transform);
  }
  if (!(style.width > 1e-30)) return;
  // Any wider pen covers the same pixels, and this one leaves digits for the path's own coordinates.
  style.width = std::min(style.width, 1e12 / (scale ? 1 : largestScale(transform)));
  if (!style.dashes.empty()) {
    const std::span<double> dashes = list_.arena().copy(style.dashes);
    for (double& dash : dashes) dash *= scale.value_or(1);
    style.dashes = dashes;
  }
  shape.stroke = list_.arena().make(style);
  addShape(shape, stored, source);
}

bool Painter::tryStrokeShortcut(PathView path, const StrokeStyle& style, Source source) {
  const double half = style.width / 2;
  if (const std::optional<WholeCircle> circle = asCircle(path)) {
    const double hole = circle->radius - half;
    return (hole >= 1 || (hole <= 0 && circle->radius > 0)) && style.cap != LineCap::Square &&
           tryCircle({circle->center, circle->radius + half}, std::max(hole, 0.0), source);
  }
  if (path.verbs.size() != 2 || path.verbs[1] != Verb::Line || style.cap == LineCap::Round || blurs()) return false;
  const Bounds line = Bounds::between(path.points[0], path.points[1]);
  const double cap = style.cap == LineCap::Square ? half : 0;
  if ((line.width() == 0) == (line.height() == 0)) {
    const Vec2 along = path.points[1] - path.points[0];
    const Vec2 direction = along / norm(along);
    return tryQuad(path.points[0] + along / 2, along + direction * (2 * cap), perpendicular(direction) * style.width,
                   source);
  }
  const Vec2 margin = line.width() == 0 ? Vec2{half, cap} : Vec2{cap, half};
  fillEdges({line.left - margin.x, line.top - margin.y, line.right + margin.x, line.bottom + margin.y}, source);
  return true;
}

bool Painter::tryCircle(const WholeCircle& circle, double hole, Source source) {
  if (blurs() || !(circle.radius < largestFigure)) return false;
  if (circle.radius < 1) {
    // No pixel can tell so small a disc from a square of the same area.
    const Bounds center = Bounds::between(circle.center, circle.center);
    fillEdges(center.inflated(circle.radius * std::sqrt(pi) / 2), source);
    return true;
  }
  if (!(std::abs(circle.center.x) < farthestCircle && std::abs(circle.center.y) < farthestCircle)) return true;
  const Command::Round round{static_cast<float>(circle.center.x), static_cast<float>(circle.center.y),
                             static_cast<float>(circle.radius), static_cast<float>(hole)};
  if (Command* command =
          add(Command::Kind::Circle, intersect(pixelsNear(round.x, round.y, round.radius), clip_.box), source))
    command->circle = round;
  return true;
}

bool Painter::wash(const Rect& rect, Color color) {
  const Source source = resolve(color);
  const int alpha = alphaOf(source.color);
  const bool erases = operation_ == CompositeOperation::DestinationOut;
  if (alpha == 0 || alpha == 255 || (operation_ != CompositeOperation::SourceOver && !erases) || shadow_ ||
      clip_.mask || !keepsAxes(toTarget()))
    return false;
  const Bounds bounds = intersect(Bounds::of(rect).mapped(toTarget()), Bounds::of(clip_.box));
  const Box inner = bounds.empty() ? Box{} : intersect(pixelsCovered(bounds), clip_.inner);
  if (inner.empty()) return false;
  add(Command::Kind::Wash, inner, source)->goal = erases ? 0 : premultiply(color, 255);
  const Bounds in = Bounds::of(inner);
  for (const Bounds& rim :
       {Bounds{bounds.left, bounds.top, bounds.right, in.top},
        Bounds{bounds.left, in.bottom, bounds.right, bounds.bottom}, Bounds{bounds.left, in.top, in.left, in.bottom},
        Bounds{in.right, in.top, bounds.right, in.bottom}}) {
    fillEdges(rim, source);
  }
  return true;
}

void Painter::fillRect(const Rect& rect, const Transform& toTarget, Source source, bool snap) {
  if (!keepsAxes(toTarget) || blurs()) return fillQuad(rect, toTarget, source);
  const Bounds bounds = Bounds::between(toTarget.map({rect.x, rect.y}), toTarget.map({rect.right(), rect.bottom()}));
  snap ? fillBlock(pixelsCentredIn(bounds, clip_.box), source) : fillEdges(bounds, source);
}

bool Painter::tryQuad(Vec2 center, Vec2 side, Vec2 otherSide, Source source) {
  const double lengths[] = {norm(side), norm(otherSide)};
  const double area = std::abs(cross(side, otherSide));
  // Multiplying two slabs' coverage is only right where they cross squarely.
  if (blurs() || !(lengths[0] + lengths[1] < 2 * largestFigure) || !(area > 0.8 * lengths[0] * lengths[1]))
    return false;
  if (!(std::min(lengths[0], lengths[1]) > 1e-20)) return false;  // Its normal would not be a number.
  const Vec2 extent{std::abs(side.x) + std::abs(otherSide.x), std::abs(side.y) + std::abs(otherSide.y)};
  const Box bounds = pixelsTouched(Bounds::between(center - extent / 2, center + extent / 2), clip_.box);
  Command* command = add(Command::Kind::Quad, bounds, source);
  if (!command) return true;
  const auto slabAlong = [&](Vec2 edge, double length) {
    // A thin slab is measured along the nearer pixel axis, or it would look like a rope.
    const double unit = area < 2 * length ? std::max(std::abs(edge.x), std::abs(edge.y)) : length;
    const Vec2 normal = perpendicular(edge) * std::copysign(1 / unit, edge.x);
    return Quad::Slab{static_cast<float>(normal.x), static_cast<float>(normal.y), static_cast<float>(area / unit / 2)};
  };
  command->quad = list_.arena().make(Quad{static_cast<float>(center.x),
                                          static_cast<float>(center.y),
                                          {slabAlong(side, lengths[0]), slabAlong(otherSide, lengths[1])}});
  return true;
}

void Painter::fillQuad(const Rect& rect, const Transform& toTarget, Source source) {
  if (tryQuad(toTarget.map(rect.center()), toTarget.mapVector({rect.width, 0}), toTarget.mapVector({0, rect.height}),
              source))
    return;
  static constexpr Verb verbs[] = {Verb::Move, Verb::Line, Verb::Line, Verb::Line};
  const Vec2 corners[] = {toTarget.map({rect.x, rect.y}), toTarget.map({rect.right(), rect.y}),
                          toTarget.map({rect.right(), rect.bottom()}), toTarget.map({rect.x, rect.bottom()})};
  addShape({.path = {verbs, list_.arena().copy<Vec2>(corners)}, .area = {}}, true, source);
}

void Painter::drawImage(const PlacedImage& placed, Pixel tint) {
  const Bounds& part = placed.part;
  const Bounds bounds = part.mapped(placed.toTarget);
  // As in browsers, an upright image has hard edges, so that tiles abut, unless it is so thin that it might vanish.
  const bool snaps = keepsAxes(placed.toTarget) && bounds.width() >= 1 && bounds.height() >= 1;
  const Box box = snaps ? pixelsCentredIn(bounds, clip_.box) : pixelsTouched(bounds, clip_.box);
  if (box.empty()) return;
  PlacedImage sampled = placed;
  if (snaps && !placed.smooth) {
    sampled.toTarget.e += tieShift(bounds.left, placed.toTarget.a);
    sampled.toTarget.f += tieShift(bounds.top, placed.toTarget.d);
  }
  const Source source{tint, makeImageSource(list_, sampled, box)};
  if (!source.pixelSource) return;
  snaps ? fillBlock(box, source)
        : fillRect({part.left, part.top, part.width(), part.height()}, placed.toTarget, source);
}

/// Works out the shape's area. Unless it is `stored`, its path is still the caller's.
void Painter::addShape(PathShape shape, bool stored, Source source) {
  std::optional<Bounds> bounds = looseBounds(shape.path);
  if (!bounds || clip_.box.empty()) return;
  if (shape.stroke) bounds = bounds->inflated(shape.stroke->reach());
  if (shape.toDevice) bounds = bounds->mapped(*shape.toDevice);
  const int spread = shadow_ ? shadow_->kernel.radius : 0;
  // Flattening moves points outwards by a little.
  shape.area = pixelsTouched(bounds->inflated(0.125), clip_.box.inflated(spread));
  if (shape.area.empty()) return;
  if (!stored) shape.path = store(shape.path, {});

  if (spread == 0) {
    if (Command* command = add(Command::Kind::Shape, shape.area, source))
      command->shape = list_.addShape(shape, expectedLines(shape));
    return;
  }
  const Box blurred = shape.area.inflated(spread);
  const Mask mask = list_.allocateMask(blurred.width(), blurred.height());
  list_.addBlurredShape({shape, shadow_->kernel, mask}, expectedLines(shape));
  fillMask(mask, blurred.left, blurred.top, source);
}

}  // namespace gesso
