#include <gesso/engine/draw/lights.hpp>

#include "canvas/path/bounds.hpp"
#include "sim/css/scanner.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <map>

namespace gesso {
namespace {

/// Shadows end this many radii from their light, where a chord of a quarter turn still clears its rim.
constexpr double shadowLength = 1.5;

/// The part of a wall, given from a light's centre, that lies within `radius` of it.
std::optional<LineSegment> partWithin(Vec2 from, Vec2 to, double radius) {
  const Vec2 along = to - from;
  const double squared = dot(along, along);
  const double nearest = -dot(from, along) / squared;
  const Vec2 foot = from + along * nearest;
  const double half = std::sqrt((radius * radius - dot(foot, foot)) / squared);
  const double first = std::max(nearest - half, 0.0);
  const double last = std::min(nearest + half, 1.0);
  if (!(half > 0 && first < last)) return std::nullopt;
  return LineSegment{first == 0 ? from : from + along * first, last == 1 ? to : from + along * last};
}

/// Makes the current path all that a light's walls shade. Returns whether there is any.
bool traceShadows(Canvas& canvas, const LightSource& light, std::span<const LineSegment> walls, bool litWalls) {
  canvas.beginPath();
  bool any = false;
  for (const LineSegment& wall : walls) {
    const std::optional<LineSegment> near =
        partWithin(wall.from - light.position, wall.to - light.position, light.radius);
    if (!near) continue;
    auto [from, to] = *near;
    const double turn = cross(from, to);
    if (std::abs(turn) < 1e-9 || (litWalls && turn < 0)) continue;
    // Shadows that are all wound one way add up, and the sides that two share cancel.
    if (turn < 0) std::swap(from, to);
    const auto far = [&](Vec2 toward) { return toward * (shadowLength * light.radius / norm(toward)); };
    canvas.moveTo(light.position + from);
    for (const Vec2 corner : {far(from), far(perpendicular(far(from) - far(to))), far(to), to})
      canvas.lineTo(light.position + corner);
    any = true;
  }
  return any;
}

void fillLight(Canvas& canvas, const LightSource& light) {
  constexpr int steps = 8;
  const auto [x, y] = light.position;
  CanvasGradient falloff = Canvas::createRadialGradient(x, y, 0, x, y, light.radius);
  for (int step = 0; step <= steps; ++step) {
    const double distance = 1.0 * step / steps;
    falloff.addColorStop(distance,
                         light.color.withAlpha(light.color.a / 255.0 * (1 - distance * distance * (3 - 2 * distance))));
  }
  canvas.setFillStyle(falloff);
  canvas.beginPath();
  if (light.spread < tau) {
    canvas.moveTo(light.position);
    canvas.arc(light.position, light.radius, light.direction - light.spread / 2, light.direction + light.spread / 2);
  } else {
    canvas.arc(light.position, light.radius, 0, tau);
  }
  canvas.fill();
}

void addLight(Canvas& canvas, const LightSource& light, std::span<const LineSegment> walls, bool litWalls) {
  if (!expect(allFinite(light.position.x, light.position.y, light.radius, light.direction, light.spread),
              "drawLights: a light is left out, as it has a number that is not finite") ||
      light.radius <= 0 || light.spread <= 0)
    return;
  if (!light.castsShadows || walls.empty()) return fillLight(canvas, light);
  canvas.beginLayer();
  fillLight(canvas, light);
  canvas.setGlobalCompositeOperation(CompositeOperation::DestinationOut);
  canvas.setFillStyle(Color(0, 0, 0));
  if (traceShadows(canvas, light, walls, litWalls)) canvas.fill();
  canvas.endLayer();
}

/// Gathers sides, and drops each pair that runs between the same two points in opposite ways.
class Outlines {
 public:
  void add(const TileShape& shape, Vec2 corner) {
    const std::vector<Vec2>& points = shape.outline;
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) area += cross(points[i], points[(i + 1) % points.size()]);
    for (std::size_t i = shape.closed ? 0 : 1; i < points.size(); ++i) {
      const Vec2 from = corner + points[(i + points.size() - 1) % points.size()];
      const Vec2 to = corner + points[i];
      if (shape.closed) {
        area >= 0 ? addSide(from, to) : addSide(to, from);
      } else {
        // A line has two faces.
        walls_.insert(walls_.end(), {{from, to}, {to, from}});
      }
    }
  }

  std::vector<LineSegment> walls() && {
    for (const auto& [ends, count] : sides_) {
      if (count > 0) walls_.push_back({{ends[0], ends[1]}, {ends[2], ends[3]}});
    }
    return std::move(walls_);
  }

 private:
  void addSide(Vec2 from, Vec2 to) {
    const auto opposite = sides_.find({to.x, to.y, from.x, from.y});
    opposite != sides_.end() && opposite->second > 0 ? --opposite->second : ++sides_[{from.x, from.y, to.x, to.y}];
  }

  std::map<std::array<double, 4>, int> sides_;
  std::vector<LineSegment> walls_;
};

/// Covers the canvas with the light that falls on each of its pixels.
void paintLight(Canvas& canvas, std::span<const LightSource> lights, std::span<const LineSegment> walls,
                const LightingLook& look, const Bounds& view) {
  const Transform transform = canvas.getTransform();
  canvas.resetTransform();
  // A translucent darkness is a weaker one.
  const auto overWhite = [&](int channel) { return 255 - ((255 - channel) * look.ambient.a + 127) / 255; };
  canvas.setFillStyle(Color(overWhite(look.ambient.r), overWhite(look.ambient.g), overWhite(look.ambient.b)));
  canvas.fillRect(0, 0, canvas.width() + 1, canvas.height() + 1);
  canvas.setTransform(transform);

  canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
  const bool soft = look.softness > 0 && !walls.empty();
  if (soft) {
    canvas.beginLayer({.filter = "blur(" + css::formatNumber(std::min(look.softness, 1e4)) + "px)"});
    canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
  }
  for (const LightSource& light : lights) {
    // The blur reads a little beyond the view.
    if (!Bounds::between(light.position, light.position)
             .inflated(light.radius + (soft ? 3 * look.softness : 0))
             .touches(view) &&
        allFinite(light.position.x, light.position.y, light.radius))
      continue;
    addLight(canvas, light, walls, look.litWalls);
  }
  if (soft) canvas.endLayer();
}

/// The squares of a coarse light map, counted from the scene's origin so that they hold still as the view moves. There
/// is one to spare on each side, for smoothing. Nothing if they would be no fewer than the canvas's own pixels.
std::optional<Rect> lightSquares(const Canvas& canvas, const Bounds& view, double side) {
  if (!(side > 0) || view.empty()) return std::nullopt;
  const Rect squares{std::floor(view.left / side) - 1, std::floor(view.top / side) - 1,
                     std::ceil(view.width() / side) + 3, std::ceil(view.height() / side) + 3};
  const double pixels = canvas.pixelScale() * canvas.pixelScale() * canvas.width() * canvas.height();
  if (!(squares.width * squares.height < pixels) || std::max(squares.width, squares.height) > maxImageSide)
    return std::nullopt;
  return squares;
}

}  // namespace

void drawLights(Canvas& canvas, std::span<const LightSource> lights, std::span<const LineSegment> walls,
                const LightingLook& look) {
  const Transform toScene = canvas.getTransform().inverse().value_or(Transform{});
  const Bounds view =
      look.view ? Bounds::of(*look.view) : Bounds::of(Box{0, 0, canvas.width(), canvas.height()}).mapped(toScene);
  canvas.save();
  canvas.setShadowColor(Color(0, 0, 0, 0));
  canvas.setFilter("none");
  canvas.setShader({});
  canvas.setGlobalCompositeOperation(CompositeOperation::Multiply);
  if (const std::optional<Rect> squares = lightSquares(canvas, view, look.pixelSize)) {
    const double side = look.pixelSize;
    Canvas map(static_cast<int>(squares->width), static_cast<int>(squares->height), {.threads = 1});
    map.translate(-squares->x, -squares->y);
    map.scale(1 / side, 1 / side);
    paintLight(map, lights, walls, look, view);
    canvas.drawImage(map, squares->x * side, squares->y * side, squares->width * side, squares->height * side);
  } else {
    canvas.beginLayer();
    paintLight(canvas, lights, walls, look, view);
    canvas.endLayer();
  }
  canvas.restore();
}

std::vector<LineSegment> wallsOf(const Rect& box) {
  const auto [left, top, right, bottom] = Bounds::of(box);
  return {{{left, top}, {right, top}},
          {{right, top}, {right, bottom}},
          {{right, bottom}, {left, bottom}},
          {{left, bottom}, {left, top}}};
}

std::vector<LineSegment> wallsOf(const CollisionGrid& grid, const Rect& area) {
  const Bounds wanted = intersect(Bounds::of(area), Bounds::of(grid.area()));
  if (wanted.empty()) return {};
  const GridCell first = grid.cellAt({wanted.left, wanted.top});
  const GridCell last = grid.cellAt({wanted.right, wanted.bottom});
  Outlines outlines;
  for (int row = first.row; row <= std::min(last.row, grid.rows() - 1); ++row) {
    for (int column = first.column; column <= std::min(last.column, grid.columns() - 1); ++column) {
      const Rect cell = grid.cellBounds({column, row});
      for (const TileShape& shape : grid.at({column, row}).shapes) {
        if (!shape.oneWay) outlines.add(shape, {cell.x, cell.y});
      }
    }
  }
  return std::move(outlines).walls();
}

}  // namespace gesso
