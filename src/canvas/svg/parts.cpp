// A picture's shapes, as paths and paints that a program can draw for itself.

#include <gesso/sim/core/warning.hpp>

#include "canvas/path/contour.hpp"
#include "canvas/svg/document.hpp"
#include "canvas/svg/gradients.hpp"
#include "canvas/svg/model.hpp"

#include <algorithm>

namespace gesso {
namespace {

/// What a shape has from the groups around it.
struct Surroundings {
  Transform transform;
  std::string_view id{};
  double opacity = 1;
};

std::optional<Paint> placedPaint(const svg::Brush& brush, const Transform& transform) {
  if (brush.tile) return std::nullopt;
  if (!brush.gradient.valid()) return brush.color;
  // A new gradient, as its owner may add stops to it.
  return PaintAccess::make(svg::moved(PaintAccess::data(brush.gradient), transform * brush.placement));
}

SvgShape placedShape(const svg::Figure& figure, const Surroundings& around) {
  SvgShape shape{.id = std::string(around.id), .fillRule = figure.rule, .opacity = around.opacity};
  shape.path.addPath(figure.path, around.transform);
  if (figure.fill) shape.fill = placedPaint(*figure.fill, around.transform);
  if (!figure.stroke) return shape;
  const svg::Stroke& pen = *figure.stroke;
  const double scale = pen.keepsWidth ? 1 : math::sqrt(std::abs(around.transform.determinant()));
  shape.stroke = placedPaint(pen.brush, around.transform);
  shape.lineWidth = pen.width * scale;
  shape.lineCap = pen.cap;
  shape.lineJoin = pen.join;
  shape.miterLimit = pen.miterLimit;
  for (const double dash : pen.dashes) shape.lineDash.push_back(dash * scale);
  shape.lineDashOffset = pen.dashOffset * scale;
  return shape;
}

void gatherShapes(const svg::Node& node, std::span<const std::uint32_t> route, Surroundings around,
                  std::vector<SvgShape>& shapes) {
  around.transform = around.transform * node.transform;
  around.opacity *= node.opacity;
  if (!node.id.empty()) around.id = node.id;
  if (!isFinite(around.transform)) return;
  if (!route.empty()) return gatherShapes(node.children[route.front()], route.subspan(1), around, shapes);
  if (node.figure) shapes.push_back(placedShape(*node.figure, around));
  for (const svg::Node& child : node.children) gatherShapes(child, {}, around, shapes);
}

}  // namespace

const svg::Route* detail::SvgData::find(std::string_view id) const {
  static const svg::Route toRoot;
  if (id.empty()) return &toRoot;
  if (const auto found = parts.find(id); found != parts.end()) return &found->second;
  warnOnce((file.empty() ? "Svg" : file) + ": draws no element with the id " + svg::excerpt(id));
  return nullptr;
}

Vec2 Svg::size() const { return data_ ? data_->size : Vec2{}; }

std::vector<std::string> Svg::ids() const {
  return data_ ? std::vector<std::string>(data_->ids.begin(), data_->ids.end()) : std::vector<std::string>();
}

std::vector<SvgShape> Svg::shapes(std::string_view id) const {
  std::vector<SvgShape> all;
  if (const svg::Route* const route = data_ ? data_->find(id) : nullptr)
    gatherShapes(data_->root, *route, {data_->fit.place(data_->viewBox, {0, 0, size().x, size().y})}, all);
  return all;
}

Path2D Svg::path(std::string_view id) const {
  Path2D whole;
  for (const SvgShape& shape : shapes(id)) {
    // A path has no fill rule of its own, so its holes must be holes by either.
    const PathView view = PathAccess::view(shape.path);
    const bool mayHaveHoles =
        shape.fill && shape.fillRule == FillRule::EvenOdd && std::ranges::count(view.verbs, Verb::Move) > 1;
    if (mayHaveHoles && morph::isWithinLimits(view)) {
      morph::appendAlternating(PathAccess::edit(whole), morph::nested(morph::contoursOf(view)));
    } else {
      whole.addPath(shape.path);
    }
  }
  return whole;
}

}  // namespace gesso
