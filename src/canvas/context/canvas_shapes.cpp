// Filling, stroking and hit-testing paths, rectangles and circles.

#include "canvas/context/canvas_impl.hpp"

#include "canvas/context/keywords.hpp"
#include "canvas/path/hit_test.hpp"

namespace gesso {
namespace {

Content contentOf(const Paint& paint) {
  if (const auto* gradient = std::get_if<CanvasGradient>(&paint)) {
    const auto fades = [](const ColorStop& stop) { return stop.color.a < 255; };
    const GradientData& data = PaintAccess::data(*gradient);
    // Some pixels of a radial one may be on none of its circles.
    const bool whole = data.kind != GradientData::Kind::Radial ||
                       length(data.to - data.from) < std::abs(data.toRadius - data.fromRadius);
    return whole && std::ranges::none_of(data.stops, fades) ? Content::Shapes : Content::FadingShapes;
  }
  return std::holds_alternative<Color>(paint) ? Content::Shapes : Content::Other;
}

}  // namespace

GESSO_NEVER_INLINE void Canvas::Impl::fill(const PlacedPath& placed, FillRule rule) {
  if (placed.view.verbs.empty()) return;
  draw(contentOf(state.fill), [&](Painter& painter) { painter.fillPath(placed, rule, painter.resolve(state.fill)); });
}

/// Particles are filled by the ten thousand, so all of this is one function, with nothing passed through memory.
GESSO_ALWAYS_INLINE inline bool Canvas::Impl::tryAddDisc(Vec2 center, double radius, Color color, bool mayMakeRoom) {
  if (!takesRuns() || !(radius >= 1 && radius < largestFigure)) return false;
  const ClipRegion& clip = state.clip;
  // Discs out of sight are left for the renderer to drop, which has to look anyway.
  if (!(std::abs(center.x) < farthestCircle && std::abs(center.y) < farthestCircle)) return true;
  if (!clip.sharp && !Bounds::of(clip.inner).contains(Bounds::between(center, center).inflated(radius))) return false;
  Run* run = list.openRun(Command::Kind::Discs, clip.inner);
  if (!run || !list.hasRoomForDisc()) [[unlikely]] {
    if (!mayMakeRoom) return false;
    run = &list.makeRoomForDisc(clip.inner);
  }
  list.addDisc(*run) = {static_cast<float>(center.x), static_cast<float>(center.y),
                        static_cast<float>(state.operation == CompositeOperation::Lighter ? -radius : radius),
                        state.resolve(color)};
  return true;
}

void Canvas::Impl::stroke(const PlacedPath& placed) {
  if (placed.view.verbs.empty()) return;
  draw(contentOf(state.stroke),
       [&](Painter& painter) { painter.strokePath(placed, strokeStyle(), painter.resolve(state.stroke)); });
}

GESSO_NEVER_INLINE void Canvas::Impl::fillCurrentPath(FillRule rule) {
  rule == FillRule::NonZero ? note("fill") : note("fill", keywordOf(rule));
  if (list.full()) flush();
  const Color* color = std::get_if<Color>(&state.fill);
  const std::optional<WholeCircle> circle = asCircle(path().view());
  if (color && circle && tryAddDisc(circle->center, circle->radius, *color, true)) return;
  fill({path().view()}, rule);
}

void Canvas::fill(FillRule rule) {
  Impl& impl = *impl_;
  const Color* color = std::get_if<Color>(&impl.state.fill);
  if (!impl.loneCircle || !color || impl.observer ||
      !impl.tryAddDisc(impl.loneCircle->center, impl.loneCircle->radius, *color, false))
    impl.fillCurrentPath(rule);
}

void Canvas::fill(std::string_view rule) {
  if (const auto parsed = parseKeyword<FillRule>("fill", rule)) fill(*parsed);
}

void Canvas::fill(const Path2D& path, FillRule rule) {
  impl_->note("fill", &path, keywordOf(rule));
  impl_->fill({PathAccess::view(path), true}, rule);
}

void Canvas::fill(const Path2D& path, std::string_view rule) {
  if (const auto parsed = parseKeyword<FillRule>("fill", rule)) fill(path, *parsed);
}

void Canvas::stroke() {
  impl_->note("stroke");
  impl_->stroke({impl_->path().view()});
}

void Canvas::stroke(const Path2D& path) {
  impl_->note("stroke", &path);
  impl_->stroke({PathAccess::view(path), true});
}

void Canvas::clearRect(double x, double y, double width, double height) {
  impl_->note("clearRect", x, y, width, height);
  if (!Impl::accepts("clearRect", x, y, width, height) || !impl_->beginDrawing()) return;
  const State& state = impl_->state;
  Painter(impl_->list, state, state.clip, CompositeOperation::Copy)
      .fillRect({x, y, width, height}, state.toDevice, {}, true);
}

GESSO_NEVER_INLINE void Canvas::Impl::fillRect(const Rect& rect) {
  draw(contentOf(state.fill), [&](Painter& painter) {
    if (const Color* color = std::get_if<Color>(&state.fill); color && painter.tryWash(rect, *color)) return;
    painter.fillRect(rect, painter.toTarget(), painter.resolve(state.fill));
  });
}

/// As with circles, small rectangles of one colour take a way of their own.
GESSO_FLATTEN void Canvas::fillRect(double x, double y, double width, double height) {
  impl_->note("fillRect", x, y, width, height);
  if (!Impl::accepts("fillRect", x, y, width, height)) return;
  const State& state = impl_->state;
  const Transform& t = state.toDevice;
  const Color* color = std::get_if<Color>(&state.fill);
  Painter painter(impl_->list, state, state.clip, state.operation);
  if (!color || t.b != 0 || t.c != 0 || !impl_->takesRuns() || impl_->list.full() ||
      painter.mayWash({x, y, width, height}))
    return impl_->fillRect({x, y, width, height});
  painter.fillEdges(
      Bounds::between({t.a * x + t.e, t.d * y + t.f}, {t.a * (x + width) + t.e, t.d * (y + height) + t.f}),
      painter.resolve(*color));
}

void Canvas::strokeRect(double x, double y, double width, double height) {
  impl_->note("strokeRect", x, y, width, height);
  if (!Impl::accepts("strokeRect", x, y, width, height)) return;
  Path& outline = impl_->scratchPath;
  outline.clear();
  // Unlike those of `rect`, its dashes start at the top left whatever the signs.
  PathBuilder(outline, impl_->state.toDevice)
      .rect({std::min(x, x + width), std::min(y, y + height), std::abs(width), std::abs(height)});
  impl_->stroke({outline.view()});
}

void Canvas::fillCircles(std::span<const CircleInstance> circles) {
  const State& state = impl_->state;
  const std::optional<double> scale =
      commonScale({state.toDevice.a, state.toDevice.b}, {state.toDevice.c, state.toDevice.d});
  const bool direct = scale && !impl_->observer;
  Path2D path;
  impl_->note("save");
  for (const CircleInstance& circle : circles) {
    if (!Impl::accepts("fillCircles", circle.x, circle.y, circle.radius) || circle.radius <= 0) continue;
    if (direct && !impl_->canDraw()) break;
    if (impl_->list.full()) impl_->flush();
    if (direct &&
        impl_->tryAddDisc(state.toDevice.map({circle.x, circle.y}), circle.radius * *scale, circle.color, true))
      continue;
    if (direct && !Compositor::needed(state)) {
      Painter painter(impl_->list, state, state.clip, state.operation);
      const WholeCircle placed{state.toDevice.map({circle.x, circle.y}), circle.radius * *scale};
      if (painter.tryCircle(placed, 0, painter.resolve(circle.color))) continue;
    }
    Path& outline = impl_->observer ? PathAccess::edit(path) : impl_->scratchPath;
    outline.clear();
    PathBuilder(outline, Transform{}).arc({circle.x, circle.y}, circle.radius, 0, tau, false);
    impl_->note("fillStyle=", circle.color);
    impl_->note("fill", static_cast<const Path2D*>(&path));
    impl_->draw(Content::Shapes, [&](Painter& painter) {
      painter.fillPath({outline.view(), true}, FillRule::NonZero, painter.resolve(circle.color));
    });
  }
  impl_->note("restore");
}

bool Canvas::isPointInPath(double x, double y, FillRule rule) const {
  return impl_->state.invertible && fillContains(impl_->path().view(), rule, impl_->deviceScale.map({x, y}), 1);
}

bool Canvas::isPointInPath(const Path2D& path, double x, double y, FillRule rule) const {
  const Transform& transform = impl_->state.transform;
  const std::optional<Transform> toUser = transform.inverse();
  return toUser && fillContains(PathAccess::view(path), rule, toUser->map({x, y}), 1 / largestScale(transform));
}

bool Canvas::isPointInStroke(double x, double y) const {
  const std::optional<Transform> toUser = impl_->state.toDevice.inverse();
  if (!toUser) return false;
  Path2D path;
  PathAccess::edit(path).append(impl_->path().view(), *toUser);
  return isPointInStroke(path, x, y);
}

bool Canvas::isPointInStroke(const Path2D& path, double x, double y) const {
  const Transform& transform = impl_->state.transform;
  const std::optional<Transform> toUser = transform.inverse();
  return toUser &&
         strokeContains(PathAccess::view(path), impl_->strokeStyle(), toUser->map({x, y}), 1 / largestScale(transform));
}

}  // namespace gesso
