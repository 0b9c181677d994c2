#include "engine/maps/map_reader.hpp"
#include "system/folder.hpp"

namespace gesso::maps {
namespace {

constexpr int maxTileId = (1 << 22) - 1;
constexpr std::size_t maxTiles = 1 << 19;

Vec2 readAnchor(const Fields& tileset, MapOrientation orientation) {
  const int index = tileset.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left", "center",
                                                       "right", "bottomleft", "bottom", "bottomright"});
  if (index == 0) return {orientation == MapOrientation::Isometric ? 0.5 : 0, 1};
  const auto [row, column] = std::div(index - 1, 3);
  return {column / 2.0, row / 2.0};
}

/// From the coordinates of a tile's collision shapes to its pixels.
Transform shapeProjection(const Fields& tileset, const TileInfo& tile) {
  if (tileset["grid"]["orientation"].text() != "isometric") return {};
  const Fields grid = tileset.member("grid");
  const Vec2 size{1.0 * grid.integer("width", 1, maxImageSide), 1.0 * grid.integer("height", 1, maxImageSide)};
  return Transform::translation({0, tile.source.height - size.y}) *
         Lattice{.orientation = MapOrientation::Isometric, .tileSize = size, .rows = 1}.projection();
}

/// Calls `use(localId, value)` for each entry of a list of tiles, which before Tiled 1.2 was an object keyed by id.
template <typename Use>
void forEachTile(const Fields& tileset, std::string_view key, const Use& use) {
  const bool keyed = tileset[key].is(JsonType::Object);
  for (Json each = keyed ? tileset[key].first() : tileset.firstOf(key); each; each = each.next()) {
    const std::optional<double> id = assets::numberIn(keyed ? std::exchange(each, each.next()) : each["id"]);
    if (!id || *id < 0 || *id > maxTileId) tileset.fail("a tile's id must be from 0 to " + std::to_string(maxTileId));
    const int localId = static_cast<int>(*id);
    use(localId, tileset.inner(each, "tile " + std::to_string(localId)));
  }
}

/// Calls `read`. If that fails only because there is no such file, gives the message.
template <typename Read>
std::string errorIfAbsent(const std::string& path, const Read& read) {
  try {
    read();
    return {};
  } catch (const Error& error) {
    if (path.starts_with("data:") || os::realPath(path)) throw;
    return error.message;
  }
}

}  // namespace

void MapReader::useTileset(const Fields& reference, Scope& scope) {
  const int firstId = reference.integer("firstgid", 1, maxTileId, 1);
  const LocalTiles* tiles = nullptr;
  ++openTilesets_;
  if (reference.has("source")) {
    const std::string path = assets::linkedPath(scope.path, reference.text("source"));
    const LocalTiles*& known = externalTilesets_[os::realPath(path).value_or(path)];
    const std::size_t depth = openFiles_.size();
    const auto read = [&] {
      if (!known) open(reference, path, "tileset", [&](const Fields& root) { known = &readTileset(root, {path}); });
    };
    if (std::string absence = errorIfAbsent(path, read); !absence.empty()) {
      openFiles_.resize(depth);
      noteFlaw([&] { return absence + "; nothing uses it"; });
      absentTilesets_.emplace_back().absence = std::move(absence);
      known = &absentTilesets_.back();
    }
    tiles = known;
  } else {
    tiles = &readTileset(reference, {scope.path});
  }
  --openTilesets_;
  scope.tilesets[firstId] = tiles;
}

const MapReader::LocalTiles& MapReader::readTileset(const Fields& fields, const Scope& scope) {
  const int index = static_cast<int>(map_.tilesets.size());
  files_.countBytes(fields, 2 * sizeof(MapTileset));
  MapTileset tileset{.name = std::string(fields.text("name")),
                     .type = std::string(fields.text("class")),
                     .anchor = readAnchor(fields, map_.lattice.orientation),
                     .drawnAtGridSize = fields.choice("tilerendersize", {"tile", "grid"}) == 1,
                     .keepsAspect = fields.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1,
                     .properties = readProperties(fields, scope)};
  if (fields.has("tileoffset"))
    tileset.offset = {fields.member("tileoffset").number("x", 0), fields.member("tileoffset").number("y", 0)};
  map_.tilesets.push_back(std::move(tileset));

  LocalTiles& tiles = localTiles_[index];
  const auto add = [&](int localId) -> TileInfo& {
    if (map_.tiles.size() > maxTiles) fields.fail("the tilesets are over the limit of 524,288 tiles in all");
    const auto [entry, isNew] = tiles.try_emplace(localId, map_.tiles.size());
    if (isNew) map_.tiles.push_back({.localId = localId, .tileset = index});
    return map_.tiles[entry->second];
  };
  std::string absence;
  const Image image = readImage(fields, scope, absence);
  if (!absence.empty()) {
    // A hidden layer may still use its tiles, for their shapes and properties.
    const Rect source{0, 0, 1.0 * fields.integer("tilewidth", 1, maxImageSide),
                      1.0 * fields.integer("tileheight", 1, maxImageSide)};
    tiles.absence = absences_.emplace_back(absence);
    for (int localId = 0, count = fields.integer("tilecount", 0, maxTileId, 0); localId < count; ++localId) {
      add(localId).source = source;
      absenceOfTile_[tiles[localId]] = absences_.size() - 1;
    }
  } else if (image.empty()) {
    forEachTile(fields, "tiles", [&](int localId, const Fields&) { add(localId); });
  } else {
    // The image counts, not the size and columns that the file remembers of it.
    const int width = fields.integer("tilewidth", 1, maxImageSide);
    const int height = fields.integer("tileheight", 1, maxImageSide);
    const int margin = fields.integer("margin", 0, maxImageSide, 0);
    const int spacing = fields.integer("spacing", 0, maxImageSide, 0);
    for (int y = margin; y + height <= image.height(); y += height + spacing) {
      for (int x = margin; x + width <= image.width(); x += width + spacing) {
        TileInfo& tile = add(static_cast<int>(tiles.size()));
        tile.image = image;
        tile.source = {1.0 * x, 1.0 * y, 1.0 * width, 1.0 * height};
      }
    }
  }

  // Tiled keeps the entries of tiles that an image has lost.
  forEachTile(fields, "tiles", [&](int localId, const Fields& entry) {
    if (tiles.contains(localId)) readTile(entry, fields, tiles, localId, scope);
  });
  forEachTile(fields, "tileproperties", [&](int localId, const Fields& entry) {
    if (tiles.contains(localId)) add(localId).properties = readPropertyList(entry, entry.json(), scope, {});
  });
  return tiles;
}

void MapReader::readTile(const Fields& fields, const Fields& tileset, const LocalTiles& tiles, int localId,
                         const Scope& scope) {
  // A copy, since a shape's template may add tiles.
  TileInfo tile = map_.tiles[tiles.at(localId)];
  tile.type = classOf(fields);
  tile.properties = readProperties(fields, scope);
  std::string absence;
  if (const Image image = readImage(fields, scope, absence); !absence.empty()) {
    tile.source = {0, 0, fields.number("imagewidth", 1), fields.number("imageheight", 1)};
    absenceOfTile_[tiles.at(localId)] = absences_.size();
    absences_.push_back(std::move(absence));
  } else if (!image.empty()) {
    const int x = fields.integer("x", 0, image.width() - 1, 0);
    const int y = fields.integer("y", 0, image.height() - 1, 0);
    tile.image = image;
    tile.source = {1.0 * x, 1.0 * y,
                   std::min<double>(image.width() - x, fields.integer("width", 1, maxImageSide, maxImageSide)),
                   std::min<double>(image.height() - y, fields.integer("height", 1, maxImageSide, maxImageSide))};
  }
  tile.animation.clear();
  for (Json each = fields.firstOf("animation"); each; each = each.next()) {
    const Fields frame = fields.inner(each, "animation");
    const int shown = frame.integer("tileid", 0, maxTileId);
    if (!tiles.contains(shown)) {
      noteFlaw([&] {
        return frame.place() + ": the tileset has no tile " + std::to_string(shown) + ", so that frame is left out";
      });
      continue;
    }
    tile.animation.push_back({tiles.at(shown), frame.integer("duration", 0, assets::maxNumber) / 1000.0});
  }
  if (fields.has("objectgroup"))
    tile.shapes = readObjects(fields.member("objectgroup"), shapeProjection(tileset, tile), {}, scope);
  map_.tiles[tiles.at(localId)] = std::move(tile);
}

void MapReader::keepIds(const Fields& root, const Scope& scope) {
  for (auto each = scope.tilesets.begin(); each != scope.tilesets.end(); ++each) {
    const auto next = std::next(each);
    for (const auto& [localId, index] : *each->second) {
      const int id = each->first + localId;
      if (next != scope.tilesets.end() && id >= next->first) break;
      if (id > maxTileId) root.fail("a tile's id is over the limit of " + std::to_string(maxTileId));
      map_.tileIndices.resize(id + 1);
      map_.tileIndices[id] = index;
      map_.tiles[index].id = id;
    }
  }
}

void MapReader::numberTiles() {
  const std::size_t first = numbered_;
  for (; numbered_ < map_.tiles.size(); ++numbered_) {
    if (map_.tiles[numbered_].id != 0) continue;
    map_.tiles[numbered_].id = static_cast<int>(map_.tileIndices.size());
    map_.tileIndices.push_back(static_cast<int>(numbered_));
  }
  for (TileInfo& tile : std::span(map_.tiles).subspan(first)) {
    for (TileFrame& frame : tile.animation) frame.id = map_.tiles[frame.id].id;
  }
}

std::optional<Gid> MapReader::resolve(Gid gid, const Scope& scope) const {
  const int id = unpack(gid).id;
  if (id == 0) return 0;
  auto tileset = scope.tilesets.upper_bound(id);
  if (tileset == scope.tilesets.begin()) return std::nullopt;
  --tileset;
  const auto tile = tileset->second->find(id - tileset->first);
  if (tile == tileset->second->end() && !tileset->second->absence.empty()) throw Error{tileset->second->absence};
  if (tile == tileset->second->end()) return std::nullopt;
  return (gid & ~idBits) | map_.tiles[tile->second].id;
}

void MapReader::requireImage(int id) const {
  if (absenceOfTile_.empty()) return;
  const auto require = [&](int each) {
    const auto found = absenceOfTile_.find(map_.tileIndices[each]);
    if (found != absenceOfTile_.end()) throw Error{absences_[found->second]};
  };
  require(id);
  for (const TileFrame& frame : map_.info(id).animation) require(frame.id);
}

Image MapReader::readImage(const Fields& fields, const Scope& scope, std::string& absence) {
  const std::string_view source = fields.text("image");
  if (source.empty()) return {};
  std::optional<Color> key;
  if (!fields.text("transparentcolor").empty()) key = readColor(fields, "transparentcolor", {}).withAlpha(1);
  const std::string path = assets::linkedPath(scope.path, source);
  Image image;
  absence = errorIfAbsent(path, [&] { image = files_.image(fields, path, key); });
  files_.countBytes(fields, absence.size());
  if (!absence.empty()) noteFlaw([&] { return absence + "; nothing visible uses it"; });
  return image;
}

}  // namespace gesso::maps
