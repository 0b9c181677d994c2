#include "engine/maps/map_reader.hpp"

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/core/warning.hpp>

#include <set>

#include "canvas/context/keywords.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"

namespace gesso {
namespace maps {
namespace {

constexpr std::size_t maxCells = std::size_t{1} << 26;

Color multiply(Color a, Color b) {
  const auto mix = [](int x, int y) { return static_cast<std::uint8_t>((x * y + 127) / 255); };
  return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

Image tinted(const Image& image, Color tint) {
  ImageData pixels = image.toImageData();
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) pixels.setPixel(x, y, multiply(pixels.pixel(x, y), tint));
  }
  return Image(pixels);
}

CompositeOperation readBlend(const Fields& fields, CompositeOperation inherited) {
  const std::string_view mode = fields.text("mode", "normal");
  if (mode == "normal") return inherited;
  if (mode == "add") return CompositeOperation::Lighter;
  const std::optional<CompositeOperation> operation = parseKeyword<CompositeOperation>("a map's layer", mode);
  if (!operation) fields.fail(inQuotes(mode) + " is not a blend mode");
  return *operation;
}

/// What every kind of layer has.
MapLayer readLayerHeader(const Fields& fields, const MapLayer& group) {
  MapLayer layer;
  layer.kind = static_cast<MapLayerKind>(fields.choice("type", {"tilelayer", "objectgroup", "imagelayer", "group"}));
  layer.id = fields.integer("id", 0, assets::maxNumber, 0);
  layer.name = fields.text("name");
  layer.type = fields.text("class");
  layer.visible = group.visible && fields.flag("visible", true);
  layer.opacity = group.opacity * std::clamp(fields.number("opacity", 1), 0.0, 1.0);
  layer.tint = multiply(group.tint, readColor(fields, "tintcolor", {255, 255, 255}));
  layer.blend = readBlend(fields, group.blend);
  layer.offset = group.offset + Vec2{fields.number("offsetx", 0), fields.number("offsety", 0)};
  const auto factor = [&](double inherited, const char* key) {
    return std::clamp<double>(inherited * fields.number(key, 1), -assets::maxNumber, assets::maxNumber);
  };
  layer.parallax = {factor(group.parallax.x, "parallaxx"), factor(group.parallax.y, "parallaxy")};
  return layer;
}

}  // namespace

std::string noSuchTile(Gid gid) {
  return "no tileset has the tile id " + std::to_string(gid & idBits) + ", so it is left out";
}

Color readColor(const Fields& fields, std::string_view key, Color otherwise) {
  if (fields.text(key).empty()) return otherwise;
  const std::optional<Color> color = parseTiledColor(fields.text(key));
  if (!color) fields.fail(inQuotes(key) + " is " + inQuotes(fields.text(key)) + ", which is not a colour");
  return *color;
}

MapData MapReader::read(std::span<const std::uint8_t> bytes, const std::string& path) {
  const JsonTree tree = parseDocument(bytes, path);
  const Fields root(Json(tree), path);
  if (const std::string_view type = root["type"].text(); !type.empty() && type != "map")
    root.fail("is not a Tiled map but a " + inQuotes(type));
  if (!root.has("orientation")) root.fail(R"(is not a Tiled map: it has no "orientation")");
  Scope scope{path};
  readLattice(root);
  map_.background = readColor(root, "backgroundcolor", map_.background);
  map_.parallaxOrigin = {root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)};
  map_.type = root.text("class");
  map_.properties = readProperties(root, scope);
  for (Json each = root.firstOf("tilesets"); each; each = each.next()) {
    const std::string_view name = each["name"].text();
    useTileset(root.inner(each, name.empty() ? "tileset" : "tileset " + inQuotes(name)), scope);
  }
  keepIds(root, scope);
  numberTiles();
  readLayers(root, -1, scope);
  if (root.flag("infinite")) {
    map_.cells = {};
    for (const MapLayer& layer : map_.layers) map_.cells = unite(map_.cells, MapAccess::content(layer)->tiles.extent());
  }
  for (const MapLayer& layer : map_.layers) {
    map_.layerByName.emplace(layer.name, &layer - map_.layers.data());
    for (const MapObject& object : layer.objects) {
      map_.objectByName.emplace(object.name, &object);
      map_.objectById.emplace(object.id, &object);
    }
  }
  if (flaws_ > 0) warnOnce(firstFlaw_ + (flaws_ > 1 ? "; and " + std::to_string(flaws_ - 1) + " more such flaws" : ""));
  return std::move(map_);
}

void MapReader::readLattice(const Fields& root) {
  Lattice& lattice = map_.lattice;
  lattice.orientation = static_cast<MapOrientation>(
      root.choice("orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"}));
  const bool staggered = lattice.staggers();
  const auto side = [&](const char* key) {
    return 1.0 * (root.integer(key, staggered ? 2 : 1, maxImageSide) & (staggered ? ~1 : ~0));
  };
  lattice.tileSize = {side("tilewidth"), side("tileheight")};
  map_.cells = {0, 0, root.integer("width", 0, 1'000'000), root.integer("height", 0, 1'000'000)};
  lattice.rows = map_.cells.height();
  const int order = root.choice("renderorder", {"right-down", "right-up", "left-down", "left-up"});
  lattice.drawsUpward = order % 2 == 1;
  lattice.drawsLeftward = order >= 2;
  if (lattice.orientation == MapOrientation::Oblique) {
    lattice.skew = {root.number("skewx", 0), root.number("skewy", 0)};
    if (!lattice.projection().inverse()) root.fail("its skew flattens it to a line");
  }
  if (!staggered) return;
  lattice.shiftsColumns = root.choice("staggeraxis", {"y", "x"}) == 1;
  lattice.shiftsEven = root.choice("staggerindex", {"odd", "even"}) == 1;
  if (lattice.orientation == MapOrientation::Hexagonal)
    lattice.hexSide = root.integer("hexsidelength", 0, maxImageSide, 0);
}

void MapReader::readLayers(const Fields& parent, int group, const Scope& scope) {
  for (Json each = parent.firstOf("layers"); each; each = each.next()) {
    const Fields fields(each, scope.path + ": layer " + inQuotes(each["name"].text()));
    files_.countBytes(fields, 2 * sizeof(MapLayer) + sizeof(LayerContent));
    MapLayer layer = group < 0 ? readLayerHeader(fields, {}) : readLayerHeader(fields, map_.layers[group]);
    layer.group = group;
    layer.properties = readProperties(fields, scope);
    LayerContent content;
    if (layer.kind == MapLayerKind::Tiles) readTiles(fields, layer, content, scope);
    if (layer.kind == MapLayerKind::Objects) readObjectLayer(fields, layer, content, scope);
    if (layer.kind == MapLayerKind::Image) readImageLayer(fields, layer, content, scope);
    MapAccess::setContent(layer, std::move(content));
    map_.layers.push_back(std::move(layer));
    if (map_.layers.back().kind == MapLayerKind::Group)
      readLayers(fields, static_cast<int>(map_.layers.size()) - 1, scope);
  }
}

void MapReader::readTiles(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope) {
  if (!fields.has("chunks")) readChunk(fields, fields, content, scope);
  for (Json chunk = fields.firstOf("chunks"); chunk; chunk = chunk.next()) {
    const auto index = [&](const char* key) {
      return std::to_string(fields.inner(chunk, "chunk").integer(key, -maxCellIndex / 2, maxCellIndex / 2));
    };
    readChunk(fields, fields.inner(chunk, "chunk at (" + index("x") + ", " + index("y") + ')'), content, scope);
  }
  const Box& extent = content.tiles.extent();
  layer.cells = {extent.left, extent.top, extent.width(), extent.height()};

  std::set<Gid> seen;
  content.tiles.forEach(extent, [&](GridCell, Gid gid) {
    const TileInfo& info = map_.info(unpack(gid).id);
    if (!seen.insert(gid).second) return;
    if (layer.visible && layer.opacity > 0) requireImage(unpack(gid).id);
    if (info.image.empty()) return;
    const Bounds drawn = Bounds::between({}, info.source.size()).mapped(map_.placeInCell(unpack(gid), {}));
    content.reach.add({drawn.left, drawn.top});
    content.reach.add({drawn.right, drawn.bottom});
  });
}

void MapReader::readChunk(const Fields& layer, const Fields& chunk, LayerContent& content, const Scope& scope) {
  const GridCell first{chunk.integer("x", -maxCellIndex / 2, maxCellIndex / 2, 0),
                       chunk.integer("y", -maxCellIndex / 2, maxCellIndex / 2, 0)};
  const std::size_t columns = chunk.integer("width", 0, 1'000'000, map_.cells.width());
  const int rows = chunk.integer("height", 0, 1'000'000, map_.cells.height());
  if (std::uint64_t{columns} * rows > maxCells - cellCount_)
    chunk.fail("the layers are over the limit of 67,108,864 cells in all");
  cellCount_ += columns * rows;
  std::vector<Gid> tiles = readTileData(layer, chunk, columns * rows);
  for (int row = 0; row < rows && columns > 0; ++row) {
    const std::span<Gid> line = std::span(tiles).subspan(row * columns, columns);
    for (Gid& gid : line) {
      const std::optional<Gid> resolved = resolve(gid, scope);
      if (!resolved) {
        noteFlaw([&] {
          return chunk.place() + ": cell (" + std::to_string(first.column + (&gid - line.data())) + ", " +
                 std::to_string(first.row + row) + "): " + noSuchTile(gid);
        });
      }
      gid = resolved.value_or(0);
    }
    const std::size_t before = content.tiles.bytes();
    content.tiles.setRow({first.column, first.row + row}, line);
    files_.countBytes(chunk, content.tiles.bytes() - before);
  }
}

void MapReader::readImageLayer(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope) {
  if (!fields.has("offsetx")) layer.offset += {fields.number("x", 0), fields.number("y", 0)};  // Before Tiled 0.15.
  std::string absence;
  layer.image = readImage(fields, scope, absence);
  if (!absence.empty() && layer.visible && layer.opacity > 0) throw Error{absence};
  const bool repeatsX = fields.flag("repeatx");
  const bool repeatsY = fields.flag("repeaty");
  if (layer.image.empty() || !(repeatsX || repeatsY)) return;
  Image image = layer.image;
  if (const Color tint = layer.tint.withAlpha(1); tint != Color(255, 255, 255)) {
    files_.countPixels(fields, std::int64_t{image.width()} * image.height());
    image = tinted(image, tint);
  }
  content.repeated = Canvas::createPattern(image, repeatsX == repeatsY ? Repetition::Repeat
                                                  : repeatsX           ? Repetition::RepeatX
                                                                       : Repetition::RepeatY);
  constexpr double endless = std::numeric_limits<double>::infinity();
  content.reach = {repeatsX ? -endless : 0, repeatsY ? -endless : 0, repeatsX ? endless : image.width(),
                   repeatsY ? endless : image.height()};
}

void MapReader::enter(const Fields& user, const std::string& path) {
  const std::string real = os::realPath(path).value_or(path);
  if (std::ranges::find(openFiles_, real) != openFiles_.end()) user.fail(path + ": leads back to itself in a cycle");
  if (openFiles_.size() == 16) user.fail(path + ": is over the limit of 16 files within one another");
  openFiles_.push_back(real);
}

}  // namespace maps

namespace {

Result<TileMap> readMap(std::span<const std::uint8_t> bytes, std::string_view path, bool isFile) {
  return assets::catchError([&] {
    const auto data = std::make_shared<const MapAccess::Data>(MapAccess::Data{
        maps::MapReader().read(bytes, std::string(path)), assets::originOfDocument(bytes, path, isFile)});
    if (isFile) os::noteLoaded(data->origin.file, MapAccess::name, data);
    return MapAccess::share(data);
  });
}

}  // namespace

Result<TileMap> decodeMap(std::span<const std::uint8_t> bytes, std::string_view path) {
  return readMap(bytes, path, false);
}

Result<TileMap> loadMap(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, assets::maxDocumentBytes);
  if (!bytes) return bytes.error();
  return readMap(*bytes, found, true);
}

const detail::StateType& describeResource(detail::TypeTag<TileMap> /*type*/) {
  return detail::resourceType<assets::DocumentResource<MapAccess>>();
}

}  // namespace gesso
