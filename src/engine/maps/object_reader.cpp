// Objects, their templates, and custom properties.

#include "engine/maps/map_reader.hpp"
#include "sim/core/format_number.hpp"

namespace gesso::maps {
namespace {

std::size_t bytesOf(const MapProperty& property) {
  return sizeof property + property.name.size() + property.type.size() + property.value.size();
}

std::string spell(Json value) {
  if (value.is(JsonType::Boolean)) return value.number() != 0 ? "true" : "false";
  if (!value.is(JsonType::Number)) return std::string(value.text());
  const double size = std::abs(value.number());
  return shortestText(value.number(), size >= 1e-4 && size < 1e15 ? Notation::Fixed : Notation::Shorter);
}

std::string_view typeOf(Json value) {
  if (value.is(JsonType::Number)) return value.number() == std::floor(value.number()) ? "int" : "float";
  return value.is(JsonType::Boolean) ? "bool" : "string";
}

/// Spreads classes and lists into plain properties. An array holds entries with a type and a value; an object, as
/// JSON writes a class or as old versions wrote all properties, holds bare values.
struct Flattener {
  const Fields& owner;
  const std::string& path;
  assets::LinkedFiles& files;
  std::vector<MapProperty> all;

  void addMembers(Json members, const std::string& prefix) {
    int index = 0;
    for (Json each = members.first(); each; each = each.next()) {
      if (members.is(JsonType::Object)) {
        const std::string_view name = std::exchange(each, each.next()).text();
        add(prefix + std::string(name), {}, each);
      } else {
        const Json name = each["name"];
        add(prefix + (name ? std::string(name.text()) : std::to_string(index++)), each["type"].text(), each["value"]);
      }
    }
  }

  void add(const std::string& name, std::string_view type, Json value) {
    files.countBytes(owner, name.size());
    if (value.isContainer()) return addMembers(value, name + '.');
    if (type == "class" || type == "list") return;
    MapProperty property{name, std::string(type.empty() ? typeOf(value) : type), spell(value)};
    if (type == "file" && !property.value.empty()) property.value = assets::linkedPath(path, property.value);
    all.push_back(std::move(property));
  }
};

std::vector<Vec2> readPoints(const Fields& object, std::string_view key) {
  std::vector<Vec2> points;
  const Fields list(object.json(), object.place() + ": " + inQuotes(key));
  for (Json each = list.firstOf(key); each; each = each.next()) {
    const Fields point(each, list.place());
    points.push_back({point.number("x"), point.number("y")});
  }
  return points;
}

void readShape(const Fields& fields, MapObject& object) {
  if (fields.flag("ellipse")) object.shape = MapShape::Ellipse;
  if (fields.flag("capsule")) object.shape = MapShape::Capsule;
  if (fields.flag("point")) object.shape = MapShape::Point;
  for (const auto& [key, shape] : {std::pair{"polygon", MapShape::Polygon}, {"polyline", MapShape::Polyline}}) {
    if (!fields.has(key)) continue;
    object.shape = shape;
    object.outline = readPoints(fields, key);
  }
  if (fields.has("text")) {
    object.shape = MapShape::Text;
    object.text = fields.member("text").text("text");
  }
}

std::vector<Vec2> cornersOf(const Rect& box) {
  return {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}};
}

}  // namespace

MapProperties MapReader::readPropertyList(const Fields& owner, Json list, const Scope& scope,
                                          const MapProperties& inherited) {
  Flattener flattener{owner, scope.path, files_, {inherited.all().begin(), inherited.all().end()}};
  flattener.addMembers(list, {});
  for (const MapProperty& property : flattener.all) files_.countBytes(owner, bytesOf(property));
  return MapProperties(std::move(flattener.all));
}

const MapReader::Draft& MapReader::readTemplate(const Fields& user, const std::string& path) {
  const std::pair key(path, openTilesets_ == 0);
  if (const auto known = templates_.find(key); known != templates_.end()) return known->second;
  Draft draft;
  open(user, path, "template", [&](const Fields& root) {
    Scope scope{path};
    if (root.has("tileset")) useTileset(root.member("tileset"), scope);
    if (openTilesets_ == 0) numberTiles();
    draft = readDraft(Fields(root.member("object").json(), root.place()), scope);
  });
  return templates_[key] = std::move(draft);
}

MapReader::Draft MapReader::readDraft(const Fields& fields, const Scope& scope) {
  Draft draft;
  if (!fields.text("template").empty())
    draft = readTemplate(fields, assets::linkedPath(scope.path, fields.text("template")));
  MapObject& object = draft.object;
  object.id = fields.integer("id", 0, assets::maxNumber, 0);
  if (!fields.text("name").empty()) object.name = fields.text("name");
  if (!classOf(fields).empty()) object.type = classOf(fields);
  object.position = {fields.number("x", 0), fields.number("y", 0)};
  object.size = {fields.number("width", object.size.x), fields.number("height", object.size.y)};
  draft.degrees = fields.number("rotation", draft.degrees);
  object.visible = fields.flag("visible", object.visible);
  object.opacity = std::clamp(fields.number("opacity", object.opacity), 0.0, 1.0);
  object.properties = readProperties(fields, scope, object.properties);
  readShape(fields, object);
  if (fields.has("gid") && openTilesets_ == 0) {
    const std::optional<Gid> gid = gidIn(fields["gid"]);
    if (!gid) fields.fail(R"("gid" must be a whole number of 32 bits)");
    const std::optional<Gid> resolved = resolve(*gid, scope);
    object.tile = unpack(resolved.value_or(0));
    if (!resolved) {
      noteFlaw([&] { return fields.place() + ": " + noSuchTile(*gid); });
      object.shape = MapShape::Point;
    }
  }
  if (object.tile) object.shape = MapShape::Tile;
  files_.countBytes(fields, 2 * sizeof object + object.name.size() + object.type.size() + object.text.size() +
                                std::span(object.outline).size_bytes());
  return draft;
}

void MapReader::inheritFromTile(const Fields& fields, MapObject& object) {
  const TileInfo& tile = map_.info(object.tile.id);
  if (object.type.empty()) object.type = tile.type;
  if (object.size.x == 0) object.size.x = tile.source.width;
  if (object.size.y == 0) object.size.y = tile.source.height;
  std::vector<MapProperty> properties(tile.properties.all().begin(), tile.properties.all().end());
  files_.countBytes(fields, tile.type.size());
  for (const MapProperty& property : properties) files_.countBytes(fields, bytesOf(property));
  properties.insert(properties.end(), object.properties.all().begin(), object.properties.all().end());
  object.properties = MapProperties(std::move(properties));
}

std::vector<MapObject> MapReader::readObjects(const Fields& group, const Transform& projection, Vec2 offset,
                                              const Scope& scope) {
  std::vector<MapObject> objects;
  for (Json each = group.firstOf("objects"); each; each = each.next()) {
    const Fields fields = group.inner(each, "object " + spell(each["id"]).substr(0, 20));
    auto [object, degrees] = readDraft(fields, scope);
    if (object.shape == MapShape::Tile) {
      inheritFromTile(fields, object);
      object.outline = cornersOf(map_.boxAboutPosition(object));
    } else if (object.shape == MapShape::Point) {
      object.outline = {Vec2{}};
    } else if (object.shape != MapShape::Polygon && object.shape != MapShape::Polyline) {
      object.outline = cornersOf({0, 0, object.size.x, object.size.y});
    }
    // Tiles and text stand upright on an isometric or oblique map; other shapes lie on its ground.
    if (object.shape != MapShape::Tile && object.shape != MapShape::Text) {
      for (Vec2& point : object.outline) point = projection.mapVector(point);
    }
    const Vec2 position = projection.map(std::exchange(object.position, {})) + offset;
    object.rotation = degrees * pi / 180;
    moveObject(object, Transform::translation(position) * turnByDegrees(degrees));
    objects.push_back(std::move(object));
  }
  return objects;
}

void MapReader::readObjectLayer(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope) {
  layer.objects = readObjects(fields, map_.lattice.projection(), layer.offset, scope);
  std::vector<const MapObject*> shown;
  for (const MapObject& object : layer.objects) {
    if (object.visible && layer.visible && layer.opacity > 0) requireImage(object.tile.id);
    if (object.visible && !map_.info(object.tile.id).image.empty()) shown.push_back(&object);
  }
  if (fields.choice("draworder", {"topdown", "index"}) == 0)
    std::ranges::stable_sort(shown, {}, [](const MapObject* object) { return object->position.y; });
  for (const MapObject* object : shown) {
    const Transform placement = map_.placeObject(*object);
    const Bounds bounds = Bounds::between({}, map_.info(object->tile.id).source.size()).mapped(placement);
    content.objects.push_back({bounds, placement, object->tile.id, object->opacity, object->bounds.bottom()});
  }
}

}  // namespace gesso::maps
