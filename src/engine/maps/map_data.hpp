#pragma once

#include <gesso/canvas/context/paint.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/documents/document_origin.hpp"
#include "engine/maps/geometry.hpp"
#include "engine/maps/tile_chunks.hpp"

#include <map>

namespace gesso::maps {

/// A tile object, with no more than drawing needs, so that skipping those out of view is quick.
struct ShownObject {
  Bounds bounds;
  Transform placement;
  int tile = 0;
  double opacity = 1;
  double foot = 0;  ///< The bottom of its box, which its tileset's offset does not move.
};

struct LayerContent {
  TileGrid tiles;
  Bounds reach;  ///< Encloses every tile of the layer, from the corner of its cell; or a repeated image.
  std::vector<ShownObject> objects;  ///< From back to front.
  CanvasPattern repeated;            ///< An image that repeats, already tinted.
  std::unique_ptr<TileChunks> chunks = std::make_unique<TileChunks>();
};

struct MapData {
  Lattice lattice;
  Box cells;
  Color background{0, 0, 0, 0};
  Vec2 parallaxOrigin;
  std::string type;
  MapProperties properties;
  std::vector<MapTileset> tilesets;
  std::vector<MapLayer> layers;
  std::vector<TileInfo> tiles{TileInfo{}};
  std::vector<int> tileIndices{0};  ///< By global id; 0 where there is no tile.

  // The first of each name or id. Objects stay in place when a map is moved.
  std::map<std::string, int, std::less<>> layerByName;
  std::map<std::string_view, const MapObject*> objectByName;
  std::map<int, const MapObject*> objectById;

  const TileInfo& info(int id) const { return tiles[id >= 0 && id < std::ssize(tileIndices) ? tileIndices[id] : 0]; }

  /// From a tile's own pixels to the map, for a tile that has an image.
  Transform placeInBox(MapTile tile, const Rect& box) const {
    const TileInfo& about = info(tile.id);
    return placeTile(about.source.size(), tilesets[about.tileset], tile, box,
                     lattice.orientation == MapOrientation::Hexagonal);
  }
  Transform placeInCell(MapTile tile, Vec2 corner) const {
    const TileInfo& about = info(tile.id);
    const Vec2 size = tilesets[about.tileset].drawnAtGridSize ? lattice.tileSize : about.source.size();
    return placeInBox(tile, {corner.x, corner.y + lattice.tileSize.y - size.y, size.x, size.y});
  }
  Rect boxAboutPosition(const MapObject& tileObject) const {
    const Vec2 anchor = tilesets[info(tileObject.tile.id).tileset].anchor;
    const Vec2 size = tileObject.size;
    return {-anchor.x * size.x, -anchor.y * size.y, size.x, size.y};
  }
  Transform placeObject(const MapObject& tileObject) const {
    return Transform::translation(tileObject.position) * turnByDegrees(degreesOf(tileObject)) *
           placeInBox(tileObject.tile, boxAboutPosition(tileObject));
  }

  /// As it was in the file, so that right angles are exact.
  static double degreesOf(const MapObject& object) { return std::round(object.rotation * 180 / pi * 1e6) / 1e6; }
};

}  // namespace gesso::maps

namespace gesso {

struct TileMap::Data : maps::MapData {
  assets::DocumentOrigin origin{};
};
struct MapLayer::Content : maps::LayerContent {};

struct MapAccess {
  using Value = TileMap;
  using Data = TileMap::Data;
  static constexpr const char* name = "map";
  static constexpr auto load = loadMap;

  static const std::shared_ptr<const Data>& data(const TileMap& map) { return map.data_; }
  static TileMap share(std::shared_ptr<const Data> data) {
    TileMap map;
    map.data_ = std::move(data);
    return map;
  }
  static const maps::LayerContent* content(const MapLayer& layer) { return layer.content_.get(); }
  static void setContent(MapLayer& layer, maps::LayerContent content) {
    layer.content_ = std::make_shared<const MapLayer::Content>(MapLayer::Content{std::move(content)});
  }
};

}  // namespace gesso
