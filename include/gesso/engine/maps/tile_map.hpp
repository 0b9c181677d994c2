#pragma once

#include <gesso/engine/maps/map_parts.hpp>

#include <optional>

namespace gesso {

class Canvas;

/// How a map's cells are laid out.
enum class MapOrientation { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// The moment and the view that a map is drawn for.
struct MapDrawOptions {
  double time = 0;  ///< Seconds into the tiles' animations.
  bool parallax = true;
  /// The part of the map that shows, in map pixels, if that is less than the whole canvas. It does not clip.
  /// Parallax follows its centre.
  std::optional<Rect> view{};
};

/// A map made in Tiled. It never changes and is cheap to copy. References into it last as long as any copy does.
///
/// Map pixel (0, 0) is the top left of cell (0, 0). On an isometric map that cell's top corner is at
/// (rows x tile width / 2, 0).
class TileMap {
 public:
  /// A map with nothing in it.
  TileMap();

  /// How its cells are laid out.
  MapOrientation orientation() const;
  /// Of a cell, in pixels.
  Vec2 tileSize() const;
  /// The map's cells. For an infinite map, those that enclose its tiles.
  CellRange cells() const;
  /// Encloses `cells()`.
  Rect bounds() const;
  /// Transparent if the map has none. `draw` leaves it to you.
  Color backgroundColor() const;
  /// What Tiled calls its class.
  std::string_view type() const;
  /// The map's own.
  const MapProperties& properties() const;
  /// The map's own, then those that only its templates use.
  std::span<const MapTileset> tilesets() const;

  /// From back to front. A group comes just before its members.
  std::span<const MapLayer> layers() const;
  /// The first of that name, or null.
  const MapLayer* findLayer(std::string_view name) const;
  /// As `findLayer`, but one that is absent is reported once and reads as empty.
  const MapLayer& layer(std::string_view name) const;
  /// The first of that name or id in any layer, or null.
  const MapObject* findObject(std::string_view name) const;
  const MapObject* findObject(int id) const;
  /// Blank for no tile.
  const TileInfo& info(MapTile tile) const;

  /// The cell around a point, even outside the map. It knows nothing of a layer's offset.
  GridCell cellAt(Vec2 point) const;
  /// Encloses a cell. It knows nothing of a layer's offset.
  Rect cellBounds(GridCell cell) const;

  /// The collision shapes of the tile in a cell, or of a tile object, flipped and placed as it is drawn.
  std::vector<MapObject> shapes(const MapLayer& layer, GridCell cell) const;
  std::vector<MapObject> shapes(const MapObject& object) const;

  /// Draws the visible layers under the canvas's transform, at the cost of what is on the canvas.
  /// Of objects, only tiles are drawn.
  void draw(Canvas& canvas, const MapDrawOptions& options = {}) const;
  /// Draws one of this map's layers even if it is hidden, or the visible members of a group.
  void drawLayer(Canvas& canvas, const MapLayer& layer, const MapDrawOptions& options = {}) const;
  /// Draws one tile over `box`, for things that the game moves or removes.
  void drawTile(Canvas& canvas, MapTile tile, const Rect& box, double time = 0) const;

 private:
  friend struct MapAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<TileMap>);
  struct Data;
  std::shared_ptr<const Data> data_;
};

/// Reads a TMX or JSON map with its tilesets, templates and images. `path` is UTF-8. Safe on any thread.
Result<TileMap> loadMap(std::string_view path);

/// The same for a map in memory. `path` starts any error message, and other files are found from its folder.
Result<TileMap> decodeMap(std::span<const std::uint8_t> bytes, std::string_view path);

}  // namespace gesso
