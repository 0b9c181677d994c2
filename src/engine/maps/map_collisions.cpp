#include <gesso/engine/maps/map_collisions.hpp>

#include <algorithm>
#include <map>

namespace gesso {
namespace {

/// A polygon for an ellipse or a capsule, from the four corners of its box.
std::vector<Vec2> roundedOutline(const MapObject& shape) {
  const Vec2 corner = shape.outline[0];
  const Vec2 across = shape.outline[1] - corner;
  const Vec2 down = shape.outline[3] - corner;
  const double width = length(across);
  const double height = length(down);
  if (width == 0 || height == 0) return shape.outline;
  const double shorter = std::min(width, height);
  const Vec2 radius = shape.shape == MapShape::Ellipse ? Vec2{0.5, 0.5} : Vec2{shorter / width, shorter / height} / 2;
  // Sixteen sides, of which four lie on the box.
  const double cut = math::tan(pi / 16);
  const double bulge = math::hypot(1, cut) * math::cos(3 * pi / 16);
  const double waist = math::hypot(1, cut) * math::sin(3 * pi / 16);
  const Vec2 quarter[] = {{1, cut}, {bulge, waist}, {waist, bulge}, {cut, 1}};
  std::vector<Vec2> outline;
  for (const Vec2 side : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
    for (int i = 0; i < 4; ++i) {
      const Vec2 arc = quarter[side.x == side.y ? i : 3 - i];
      outline.push_back(corner + across * (0.5 + side.x * (0.5 - radius.x * (1 - arc.x))) +
                        down * (0.5 + side.y * (0.5 - radius.y * (1 - arc.y))));
    }
  }
  return outline;
}

Result<TileKind> collisionKind(const TileMap& map, const MapLayer& layer, GridCell cell) {
  const TileInfo& info = map.info(layer.tile(cell));
  const auto refuse = [&](const char* cause) {
    return Error{"tile " + std::to_string(info.localId) + " of the tileset \"" + map.tilesets()[info.tileset].name +
                 "\", in the layer \"" + layer.name + "\": " + cause};
  };
  TileKind kind{.name = info.type,
                .cost = info.properties.number("cost", 1),
                .grip = info.properties.number("grip", TileKind().grip)};
  if (!(kind.grip >= 0 && kind.grip <= 1e6)) return refuse("its grip must be from 0 to 1,000,000");
  if (!(kind.cost >= 1)) return refuse("its cost must be 1 or more");
  if (!info.properties.flag("solid", true)) return kind;
  const bool oneWay = info.properties.flag("oneWay");
  if (info.shapes.empty()) kind.shapes = {TileShape::box({0, 0, map.tileSize().x, map.tileSize().y}, oneWay)};
  const Rect place = map.cellBounds(cell);
  for (MapObject& shape : map.shapes(layer, cell)) {
    const bool marker = shape.shape == MapShape::Point || shape.shape == MapShape::Text;
    if (marker || !shape.properties.flag("solid", true)) continue;
    if (shape.outline.size() > 256) return refuse("a collision shape has more than 256 points");
    for (Vec2& point : shape.outline) point -= Vec2{place.x, place.y} + layer.offset;
    if (!std::ranges::all_of(shape.outline, [](Vec2 point) { return length(point) <= 1e8; })) {
      return refuse("a collision shape is over 1e8 pixels from its tile");
    }
    const bool round = shape.shape == MapShape::Ellipse || shape.shape == MapShape::Capsule;
    kind.shapes.push_back({round ? roundedOutline(shape) : shape.outline, shape.shape != MapShape::Polyline,
                           shape.properties.flag("oneWay", oneWay)});
  }
  return kind;
}

}  // namespace

Result<CollisionGrid> makeCollisionGrid(const TileMap& map, std::string_view layerName) {
  const MapLayer* layer = map.findLayer(layerName);
  const auto refuse = [&](const char* cause) {
    return Error{"no collision grid can be made of the layer \"" + std::string(layerName) + "\": " + cause};
  };
  if (!layer || layer->kind != MapLayerKind::Tiles) return refuse("the map has no tile layer of that name");
  if (map.orientation() != MapOrientation::Orthogonal) return refuse("the map is not orthogonal");
  const CellRange range = map.cells();
  if (std::int64_t{range.columns} * range.rows > CollisionGrid::maxCells) {
    return refuse("the map spans more than 67,108,864 cells");
  }

  const Rect first = map.cellBounds({range.column, range.row});
  GridOptions options{range.columns, range.rows, map.tileSize(), Vec2{first.x, first.y} + layer->offset};
  if (!(length(options.origin) <= 1e9)) return refuse("it is over 1e9 pixels from the map's origin");
  options.cells.reserve(static_cast<std::size_t>(range.columns) * range.rows);
  std::map<std::pair<int, int>, int> kinds{{{0, 0}, 0}};
  for (int row = 0; row < range.rows; ++row) {
    for (int column = 0; column < range.columns; ++column) {
      const GridCell cell{range.column + column, range.row + row};
      const MapTile tile = layer->tile(cell);
      const int flips = tile ? tile.flipX + 2 * tile.flipY + 4 * tile.flipDiagonal : 0;
      const auto [known, isNew] = kinds.try_emplace({tile.id, flips}, static_cast<int>(kinds.size()));
      if (isNew) {
        if (known->second > 65535) return refuse("it has more than 65,535 different tiles");
        Result<TileKind> kind = collisionKind(map, *layer, cell);
        if (!kind) return kind.error();
        options.kinds.push_back(*std::move(kind));
      }
      options.cells.push_back(known->second);
    }
  }
  return CollisionGrid(options);
}

}  // namespace gesso
