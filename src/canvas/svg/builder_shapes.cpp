// Shapes, with their strokes and markers.

#include <gesso/canvas/path/path_measure.hpp>

#include "canvas/path/outline.hpp"
#include "canvas/svg/builder.hpp"
#include "sim/css/units.hpp"

namespace gesso::svg {
namespace {

constexpr std::size_t maxPointsInAll = std::size_t{1} << 24;

std::optional<double> parseAngle(std::string_view text) {
  css::Scanner scanner(text);
  const std::optional<css::Numeric> number = scanner.numeric();
  if (!number || !scanner.atEnd()) return std::nullopt;
  const std::optional<double> degrees = number->isNumber() ? number->value : css::toDegrees(*number);
  return degrees ? std::optional(*degrees * (pi / 180)) : std::nullopt;
}

}  // namespace

bool Builder::addShape(Node& node, const Element& element, const Style& style, const Place& place) {
  const Measure measure{place.viewport, style.fontSize};
  auto figure = std::make_unique<Figure>(Figure{outlineOf(element, measure, document_)});
  const PathView view = PathAccess::view(figure->path);
  points_ += view.points.size();
  if (points_ > maxPointsInAll) document_.fail(element, "is over the limit of 16,777,216 points in all shapes");
  if (view.verbs.empty() || document_.failed()) return false;
  node.box = boxOf(figure->path);

  if (place.inClip) {
    figure->fill.emplace();
    figure->rule = style.clipRule;
    node.figure = std::move(figure);
    return true;
  }
  if (element.name != "line") figure->fill = brushOf(style.fill, style, {node.box, 0, style.fillOpacity, measure});
  figure->rule = style.fillRule;
  figure->stroke = strokeOf(element, style, node, figure->path, measure);

  const bool hasMarkers = !style.markerStart.empty() || !style.markerMid.empty() || !style.markerEnd.empty();
  if (hasMarkers && element.name != "rect" && element.name != "circle" && element.name != "ellipse") {
    const Bounds box = node.box;
    const double width = measure.resolve(style.strokeWidth, Measure::Axis::Neither);
    const std::vector<Corner> corners = cornersOf(figure->path);
    for (std::size_t i = 0; i < corners.size() && !document_.failed(); ++i) {
      const std::string_view marker = i == 0                   ? style.markerStart
                                      : i + 1 < corners.size() ? style.markerMid
                                                               : style.markerEnd;
      addMarker(node, marker, corners[i], i == 0, width, place.viewport);
    }
    node.box = box;
  }
  if (figure->stroke && figure->stroke->cap != LineCap::Butt && node.box.width() == 0 && node.box.height() == 0) {
    // SVG draws the caps of a path that is only a point, and a canvas does not.
    figure->path = {};
    figure->path.moveTo(node.box.left, node.box.top);
    figure->path.lineTo(node.box.left + figure->stroke->width / 1000, node.box.top);
  }
  node.figure = std::move(figure);
  return true;
}

std::optional<Stroke> Builder::strokeOf(const Element& element, const Style& style, const Node& node,
                                        const Path2D& path, const Measure& measure) {
  const auto pixels = [&](const Length& length) { return measure.resolve(length, Measure::Axis::Neither); };
  const double width = pixels(style.strokeWidth);
  if (!(width > 0)) return std::nullopt;
  const double reach = StrokeStyle{width, style.cap, style.join, style.miterLimit}.reach();
  std::optional<Brush> brush = brushOf(style.stroke, style, {node.box, reach, style.strokeOpacity, measure});
  if (!brush) return std::nullopt;
  Stroke stroke{*std::move(brush), width, style.cap, style.join, style.miterLimit};
  stroke.keepsWidth = style.keepsStrokeWidth;
  stroke.first = style.strokesFirst;
  if (style.dashes.empty() || !document_.spend(element, style.dashes.size() * sizeof(double))) return stroke;

  const double claimed = lengthIn(document_, element, "pathLength", measure).value_or(0);
  const double scale = claimed > 0 ? PathMeasure(path).length() / claimed : 1;
  const std::vector<Length> dashes = *parseLengths(style.dashes);
  for (const Length& dash : dashes) stroke.dashes.push_back(pixels(dash) * scale);
  stroke.dashOffset = pixels(style.dashOffset) * scale;
  return stroke;
}

void Builder::addMarker(Node& node, std::string_view address, const Corner& corner, bool isStart, double strokeWidth,
                        Vec2 viewport) {
  const Element* const marker = document_.follow(address);
  if (!marker || marker->name != "marker") return;
  const Visit visit(*this, *marker);
  if (!visit) return;
  const auto length = [&](std::string_view name) { return lengthIn(document_, *marker, name, {viewport}); };
  const Rect port{0, 0, length("markerWidth").value_or(3), length("markerHeight").value_or(3)};
  const Rect viewBox = attribute(document_, *marker, "viewBox", parseViewBox).value_or(port);
  if (!(port.width > 0 && port.height > 0 && viewBox.width > 0 && viewBox.height > 0)) return;
  const Transform toPort =
      attribute(document_, *marker, "preserveAspectRatio", Fit::parse).value_or(Fit{}).place(viewBox, port);

  const std::string_view orient = (*marker)["orient"];
  const double angle = orient == "auto" ? corner.angle
                       : orient == "auto-start-reverse"
                           ? corner.angle + (isStart ? pi : 0)
                           : attribute(document_, *marker, "orient", parseAngle).value_or(0);
  const double scale = (*marker)["markerUnits"] == "userSpaceOnUse" ? 1 : strokeWidth;
  const Vec2 anchor = toPort.map({length("refX").value_or(0), length("refY").value_or(0)});
  Node placed{.transform = Transform::translation(corner.point) * Transform::rotation(angle) *
                           Transform::scaling({scale, scale}) * Transform::translation(-anchor)};
  if (!isFinite(placed.transform)) return;
  adopt(placed, contentOf(*marker, toPort, viewBox.size()));
  if (!ownStyleOf(*marker).overflows) placed.clips.push_back(clipTo(port));
  adopt(node, std::move(placed));
}

}  // namespace gesso::svg
