#include <gesso/sim/core/warning.hpp>

#include "engine/maps/map_data.hpp"

namespace gesso {
namespace {

template <typename Key>
const MapObject* objectIn(const std::map<Key, const MapObject*>& objects, Key key) {
  const auto found = objects.find(key);
  return found == objects.end() ? nullptr : found->second;
}

std::vector<MapObject> placed(std::vector<MapObject> shapes, const Transform& placement) {
  for (MapObject& shape : shapes) maps::moveObject(shape, placement);
  return shapes;
}

}  // namespace

MapTile MapLayer::tile(GridCell cell) const { return maps::unpack(content_ ? content_->tiles.at(cell) : 0); }

TileMap::TileMap() {
  static const auto empty = std::make_shared<const Data>();
  data_ = empty;
}

MapOrientation TileMap::orientation() const { return data_->lattice.orientation; }
Vec2 TileMap::tileSize() const { return data_->lattice.tileSize; }
CellRange TileMap::cells() const {
  return {data_->cells.left, data_->cells.top, data_->cells.width(), data_->cells.height()};
}
Rect TileMap::bounds() const { return data_->lattice.bounds(data_->cells); }
Color TileMap::backgroundColor() const { return data_->background; }
std::string_view TileMap::type() const { return data_->type; }
const MapProperties& TileMap::properties() const { return data_->properties; }
std::span<const MapTileset> TileMap::tilesets() const { return data_->tilesets; }
std::span<const MapLayer> TileMap::layers() const { return data_->layers; }
const TileInfo& TileMap::info(MapTile tile) const { return data_->info(tile.id); }
GridCell TileMap::cellAt(Vec2 point) const { return data_->lattice.cellAt(point); }
Rect TileMap::cellBounds(GridCell cell) const { return data_->lattice.cellBounds(cell); }

const MapLayer* TileMap::findLayer(std::string_view name) const {
  const auto found = data_->layerByName.find(name);
  return found == data_->layerByName.end() ? nullptr : &data_->layers[found->second];
}

const MapLayer& TileMap::layer(std::string_view name) const {
  static const MapLayer none;
  if (const MapLayer* found = findLayer(name)) return *found;
  warnOnce("TileMap: there is no layer \"" + std::string(name) + '"');
  return none;
}

const MapObject* TileMap::findObject(std::string_view name) const { return objectIn(data_->objectByName, name); }

const MapObject* TileMap::findObject(int id) const { return objectIn(data_->objectById, id); }

std::vector<MapObject> TileMap::shapes(const MapLayer& layer, GridCell cell) const {
  const MapTile tile = layer.tile(cell);
  if (info(tile).image.empty()) return {};
  return placed(info(tile).shapes, data_->placeInCell(tile, data_->lattice.corner(cell) + layer.offset));
}

std::vector<MapObject> TileMap::shapes(const MapObject& object) const {
  if (info(object.tile).image.empty()) return {};
  return placed(info(object.tile).shapes, data_->placeObject(object));
}

}  // namespace gesso
