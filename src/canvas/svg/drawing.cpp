// Drawing the model, with nothing but the calls of a canvas.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/path/outline.hpp"
#include "canvas/svg/geometry.hpp"
#include "canvas/svg/model.hpp"

namespace gesso::svg {
namespace {

/// Over black, a translucent colour's luminance is already multiplied by its alpha.
constexpr std::string_view luminanceToAlpha = "color-matrix(0 0 0 0 0  0 0 0 0 0  0 0 0 0 0  0.2125 0.7154 0.0721 0 0)";

constexpr double largestTileSide = 4096;
/// Tiles are drawn coarsely once those of one picture have had this many pixels.
constexpr double tilePixelsInAll = 1 << 26;
constexpr double coarseTileSide = 32;

Path2D transformed(const Path2D& path, const Transform& by) {
  Path2D result;
  result.addPath(path, by);
  return result;
}

class Artist {
 public:
  /// `base` is the transform under which a stroke that does not scale has its width.
  Artist(Canvas& canvas, Color color, const Transform& base, double& tilePixels)
      : canvas_(canvas), color_(color), base_(base), tilePixels_(tilePixels) {}

  /// Draws only the descendant that `route` leads to, if there is one.
  void draw(const Node& node, std::span<const std::uint32_t> route = {}) {
    canvas_.save();
    if (node.transform != Transform{}) canvas_.transform(node.transform);
    for (const Clip& clip : node.clips) canvas_.clip(clip.path, clip.rule);
    if (node.opacity < 1) canvas_.setGlobalAlpha(node.opacity);
    if (node.blend != CompositeOperation::SourceOver) canvas_.setGlobalCompositeOperation(node.blend);
    if (node.needsLayer()) canvas_.beginLayer();
    if (!node.filter.empty()) canvas_.beginLayer({.filter = node.filter});
    route.empty() ? drawContent(node) : draw(node.children[route.front()], route.subspan(1));
    if (!node.filter.empty()) canvas_.endLayer();
    for (const Stencil& stencil : node.stencils) apply(stencil);
    if (node.needsLayer()) canvas_.endLayer();
    canvas_.restore();
  }

 private:
  void drawContent(const Node& node) {
    if (const Figure* const figure = node.figure.get()) {
      if (figure->stroke && figure->stroke->first) stroke(*figure, node.box);
      if (figure->fill) fill(*figure);
      if (figure->stroke && !figure->stroke->first) stroke(*figure, node.box);
    }
    if (node.picture) {
      canvas_.setImageSmoothingEnabled(node.picture->smooth);
      canvas_.drawImage(node.picture->image, node.picture->box);
    }
    for (const Node& child : node.children) draw(child);
  }

  /// Two device pixels, in the present space.
  double margin() const { return 2 * largestScale(CanvasAccess::toDevice(canvas_).inverse().value_or(Transform{})); }

  void apply(const Stencil& stencil) {
    canvas_.setGlobalCompositeOperation(CompositeOperation::DestinationIn);
    if (stencil.lit) {
      canvas_.beginLayer({.filter = luminanceToAlpha});
      canvas_.setFillStyle(Color());
      canvas_.fillRect(stencil.lit->grown(margin()));
    } else {
      canvas_.beginLayer();
    }
    draw(*stencil.content);
    canvas_.endLayer();
  }

  /// In the brush's own space.
  Paint paintOf(const Brush& brush) {
    if (brush.tile) return patternOf(*brush.tile, brush.color.a / 255.0);
    if (brush.gradient.valid()) return brush.gradient;
    return brush.callersColor ? color_.withAlpha(color_.a / 255.0 * brush.color.a / 255) : brush.color;
  }

  CanvasPattern patternOf(const Tile& tile, double opacity) {
    const Transform toDevice = CanvasAccess::toDevice(canvas_);
    const double most = tilePixels_ < tilePixelsInAll ? largestTileSide : coarseTileSide;
    const auto side = [&](double length, Vec2 axis) {
      const double pixels = length * norm(axis);
      return pixels > 1 ? floorToInt(std::min(pixels, most) + 0.5) : 1;
    };
    Canvas pixels(side(tile.size.x, {toDevice.a, toDevice.b}), side(tile.size.y, {toDevice.c, toDevice.d}),
                  {.threads = 1});
    tilePixels_ += 1.0 * pixels.width() * pixels.height();
    const Vec2 scale{pixels.width() / tile.size.x, pixels.height() / tile.size.y};
    pixels.setGlobalAlpha(opacity);
    pixels.scale(scale);
    pixels.beginLayer();
    Artist(pixels, color_, {}, tilePixels_).draw(tile.content);
    pixels.endLayer();
    CanvasPattern pattern = Canvas::createPattern(pixels);
    pattern.setTransform(Transform::scaling({1 / scale.x, 1 / scale.y}));
    return pattern;
  }

  void fill(const Figure& figure) {
    const Brush& brush = *figure.fill;
    if (brush.placement == Transform{}) {
      canvas_.setFillStyle(paintOf(brush));
      return canvas_.fill(figure.path, figure.rule);
    }
    canvas_.save();
    canvas_.transform(brush.placement);
    canvas_.setFillStyle(paintOf(brush));
    canvas_.fill(transformed(figure.path, *brush.placement.inverse()), figure.rule);
    canvas_.restore();
  }

  void stroke(const Figure& figure, const Bounds& box) {
    const Stroke& pen = *figure.stroke;
    canvas_.setLineWidth(pen.width);
    canvas_.setLineCap(pen.cap);
    canvas_.setLineJoin(pen.join);
    canvas_.setMiterLimit(pen.miterLimit);
    canvas_.setLineDash(pen.dashes);
    canvas_.setLineDashOffset(pen.dashOffset);
    const bool flat = !pen.brush.tile && !pen.brush.gradient.valid();
    if (flat || (pen.brush.placement == Transform{} && !pen.keepsWidth)) {
      canvas_.setStrokeStyle(paintOf(pen.brush));
      return trace(figure);
    }
    // A canvas has one transform for both the pen and its paint, so the paint is poured into the stroke afterwards.
    canvas_.beginLayer();
    canvas_.setStrokeStyle(Color());
    trace(figure);
    canvas_.setGlobalCompositeOperation(CompositeOperation::SourceIn);
    const double reach = StrokeStyle{pen.width, pen.cap, pen.join, pen.miterLimit}.reach();
    const double scale = pen.keepsWidth ? margin() / 2 * largestScale(base_) * canvas_.pixelScale() : 1;
    Figure cover{.fill = pen.brush};
    cover.path.rect(rectOf(box.inflated(reach * scale + margin())));
    fill(cover);
    canvas_.endLayer();
  }

  void trace(const Figure& figure) {
    const std::optional<Transform> fromBase = figure.stroke->keepsWidth ? base_.inverse() : std::nullopt;
    if (!fromBase) return canvas_.stroke(figure.path);
    const Path2D placed = transformed(figure.path, *fromBase * canvas_.getTransform());
    canvas_.save();
    canvas_.setTransform(base_);
    canvas_.stroke(placed);
    canvas_.restore();
  }

  Canvas& canvas_;
  Color color_;
  Transform base_;
  double& tilePixels_;
};

}  // namespace
}  // namespace gesso::svg

namespace gesso {

void Svg::draw(Canvas& canvas) const { draw(canvas, {0, 0, size().x, size().y}); }

void Svg::draw(Canvas& canvas, const Rect& box, const SvgDrawOptions& options) const {
  if (!data_) return;
  if (!allFinite(box.x, box.y, box.width, box.height)) return warnOnce("Svg::draw: ignored, as the box is not finite");
  const svg::Route* const route = data_->find(options.part);
  const Rect port = svg::rectOf(Bounds::of(box));
  if (!route || port.width == 0 || port.height == 0) return;

  // Without its layer, a mask would erase what is behind the picture.
  if (CanvasAccess::impl(canvas).layers.size() + 1 + data_->root.layerDepth > maxLayerDepth)
    return warnOnce("Svg::draw: ignored, as its layers and the canvas's would pass the limit of 32");

  const State& state = CanvasAccess::impl(canvas).state;
  const bool asOne = data_->blends || state.alpha < 1 || state.operation != CompositeOperation::SourceOver ||
                     Compositor::needed(state);
  double tilePixels = 0;
  svg::Artist artist(canvas, options.color, canvas.getTransform(), tilePixels);
  asOne ? canvas.beginLayer() : canvas.save();
  Path2D edge;
  edge.rect(port);
  canvas.clip(edge);
  canvas.transform(data_->fit.place(data_->viewBox, port));
  canvas.setImageSmoothingEnabled(true);
  artist.draw(data_->root, *route);
  asOne ? canvas.endLayer() : canvas.restore();
}

}  // namespace gesso
