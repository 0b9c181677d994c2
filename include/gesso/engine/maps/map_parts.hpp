#pragma once

// What a `TileMap` is made of. Places are in map pixels, with any layer's offset added.
// Each `type` is what Tiled calls the class, or before version 1.9 the type.

#include <gesso/canvas/display_list/composite_operation.hpp>
#include <gesso/canvas/image/image.hpp>
#include <gesso/engine/maps/properties.hpp>
#include <gesso/sim/math/grid_cell.hpp>
#include <gesso/sim/math/rect.hpp>

namespace gesso {

/// A tile as it is placed. The diagonal flip, which swaps x and y, comes before the other two.
struct MapTile {
  int id = 0;  ///< Tiled's global id without its flags; 0 for no tile.
  bool flipX = false;
  bool flipY = false;
  bool flipDiagonal = false;  ///< On a hexagonal map, a turn of 60 degrees clockwise.
  bool turn120 = false;       ///< Only on a hexagonal map.
  GESSO_FIELDS(id, flipX, flipY, flipDiagonal, turn120)

  explicit operator bool() const { return id != 0; }
  friend constexpr bool operator==(MapTile, MapTile) = default;
};

/// What kind of thing a `MapObject` is.
enum class MapShape { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text, Tile };

/// What its template gives is filled in, and so are the type and properties of its tile.
struct MapObject {
  int id = 0;
  std::string name{};
  std::string type{};
  MapShape shape = MapShape::Rectangle;
  Vec2 position{};  ///< What it turns about: the top left, but for a tile the bottom left unless its tileset differs.
  Vec2 size{};      ///< As in the file.
  double rotation = 0;  ///< Radians, clockwise.
  /// The point or the points of a polygon or polyline, else the four corners of its box, all placed and turned.
  std::vector<Vec2> outline{};
  Rect bounds{};  ///< Encloses the outline.
  MapTile tile{};
  std::string text{};
  bool visible = true;
  double opacity = 1;
  MapProperties properties{};
  GESSO_FIELDS(id, name, type, shape, position, size, rotation, outline, bounds, tile, text, visible, opacity,
               properties)
};

/// What the tiles of one tileset share.
struct MapTileset {
  std::string name{};
  std::string type{};
  Vec2 offset{};      ///< Moves its tiles when they are drawn.
  Vec2 anchor{0, 1};  ///< Where a tile object's position lies in its box, from 0 to 1.
  bool drawnAtGridSize = false;
  bool keepsAspect = false;  ///< Whether a tile drawn at another size is fitted instead of stretched.
  MapProperties properties{};
};

/// One frame of a tile's animation, with its duration in seconds.
struct TileFrame {
  int id = 0;  ///< A global id.
  double duration = 0;
};

/// What a tileset says about one tile.
struct TileInfo {
  int id = 0;       ///< Global.
  int localId = 0;  ///< Within its tileset, as Tiled shows it.
  int tileset = 0;  ///< An index into `TileMap::tilesets`.
  std::string type{};
  Image image{};
  Rect source{};  ///< The part of the image.
  std::vector<TileFrame> animation{};
  std::vector<MapObject> shapes{};  ///< For collisions, in the tile's own pixels.
  MapProperties properties{};
};

/// A block of cells, from its top-left one.
struct CellRange {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;

  friend constexpr bool operator==(const CellRange&, const CellRange&) = default;
};

/// What a `MapLayer` holds.
enum class MapLayerKind { Tiles, Objects, Image, Group };

/// What the groups around it add to visibility, opacity, tint, offset and parallax is worked in.
class MapLayer {
 public:
  MapLayerKind kind = MapLayerKind::Tiles;
  int id = 0;
  std::string name;
  std::string type;
  int group = -1;  ///< The index in `TileMap::layers` of the group that holds it, or -1.
  bool visible = true;
  double opacity = 1;
  Color tint{255, 255, 255};
  CompositeOperation blend = CompositeOperation::SourceOver;
  Vec2 offset;
  Vec2 parallax{1, 1};
  MapProperties properties;

  CellRange cells;                 ///< Encloses the tiles of a tile layer.
  std::vector<MapObject> objects;  ///< In the file's order.
  Image image;

  /// No tile outside `cells`, or on a layer of another kind.
  MapTile tile(GridCell cell) const;

 private:
  friend struct MapAccess;
  struct Content;
  std::shared_ptr<const Content> content_;
};

}  // namespace gesso
