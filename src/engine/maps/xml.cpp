// Turns a TMX, TSX or TX file into what Tiled would have saved as JSON, but with numbers and flags as strings.

#include <pugixml.hpp>

#include "engine/maps/map_reader.hpp"
#include "system/file.hpp"

namespace gesso::maps {
namespace {

using pugi::xml_node;

bool is(xml_node node, std::string_view name) { return node.name() == name; }

/// Comments may break the text of an element into pieces.
std::string textOf(xml_node node) {
  std::string text;
  for (const xml_node child : node) text += child.value();
  return text;
}

class Converter {
 public:
  Converter(assets::JsonBuilder& json, xml_node root) : json_(json), infinite_(root.attribute("infinite").as_bool()) {}

  /// `type` wins over an attribute of that name, since a lookup finds the first.
  void element(xml_node node, std::string_view type = {}) {
    json_.open(JsonType::Object);
    if (!type.empty()) field("type", type);
    for (const pugi::xml_attribute& attribute : node.attributes()) field(attribute.name(), attribute.value());
    if (node.first_child()) contents(node);
    if (is(node, "text")) field("text", textOf(node));
    json_.close();
  }

 private:
  void field(std::string_view key, std::string_view value) {
    json_.add(key);
    json_.add(value);
  }

  template <typename Children, typename Convert>
  void list(std::string_view key, const Children& children, const Convert& convert) {
    json_.add(key);
    json_.open(JsonType::Array);
    for (const xml_node child : children) convert(child);
    json_.close();
  }

  void elements(std::string_view key, xml_node parent, const char* name) {
    if (parent.child(name)) list(key, parent.children(name), [&](xml_node child) { element(child); });
  }

  void member(xml_node parent, const char* name) {
    if (!parent.child(name)) return;
    json_.add(name);
    element(parent.child(name));
  }

  void contents(xml_node node) {
    if (node.child("properties")) properties("properties", node.child("properties"));
    if (node.child("image")) image(node.child("image"));
    if (is(node, "map") || is(node, "group")) {
      elements("tilesets", node, "tileset");
      list("layers", node.children(), [&](xml_node child) {
        if (is(child, "layer")) element(child, "tilelayer");
        if (is(child, "objectgroup") || is(child, "imagelayer") || is(child, "group")) element(child, child.name());
      });
    } else if (is(node, "tileset")) {
      member(node, "tileoffset");
      member(node, "grid");
      elements("tiles", node, "tile");
    } else if (is(node, "tile")) {
      member(node, "objectgroup");
      elements("animation", node.child("animation"), "frame");
    } else if (is(node, "template")) {
      member(node, "tileset");
      member(node, "object");
    } else if (is(node, "layer")) {
      layerData(node.child("data"));
    } else if (is(node, "objectgroup")) {
      elements("objects", node, "object");
    } else if (is(node, "object")) {
      shape(node);
    }
  }

  void properties(std::string_view key, xml_node parent) {
    list(key, parent.children(), [&](xml_node property) {
      if (!is(property, "property") && !is(property, "item")) return;
      json_.open(JsonType::Object);
      for (const pugi::xml_attribute& attribute : property.attributes()) field(attribute.name(), attribute.value());
      if (property.child("properties") || property.child("item")) {
        properties("value", property.child("item") ? property : property.child("properties"));
      } else {
        field("value", textOf(property));
      }
      json_.close();
    });
  }

  void image(xml_node node) {
    const xml_node data = node.child("data");
    field("image", data ? "data:;base64," + textOf(data) : node.attribute("source").value());
    field("transparentcolor", node.attribute("trans").value());
  }

  void layerData(xml_node data) {
    field("encoding", data.attribute("encoding").value());
    field("compression", data.attribute("compression").value());
    if (!data.child("chunk") && !(infinite_ && !data.first_child())) return tiles(data);
    list("chunks", data.children("chunk"), [&](xml_node chunk) {
      json_.open(JsonType::Object);
      for (const char* key : {"x", "y", "width", "height"}) field(key, chunk.attribute(key).value());
      tiles(chunk);
      json_.close();
    });
  }

  void tiles(xml_node holder) {
    std::string text = textOf(holder);
    for (const xml_node tile : holder.children("tile")) text.append(tile.attribute("gid").as_string("0")) += ',';
    field("data", text);
  }

  void shape(xml_node object) {
    for (const char* name : {"ellipse", "capsule", "point"}) {
      if (object.child(name)) field(name, "true");
    }
    for (const char* name : {"polygon", "polyline"}) {
      if (object.child(name)) points(name, object.child(name).attribute("points").value());
    }
    member(object, "text");
  }

  void points(std::string_view key, std::string_view text) {
    json_.add(key);
    json_.open(JsonType::Array);
    for (std::size_t start = 0; (start = text.find_first_not_of(' ', start)) != std::string_view::npos;) {
      const std::string_view pair = text.substr(start, text.find(' ', start) - start);
      const std::size_t comma = pair.find(',');
      json_.open(JsonType::Object);
      field("x", pair.substr(0, comma));
      if (comma != std::string_view::npos) field("y", pair.substr(comma + 1));
      json_.close();
      start += pair.size();
    }
    json_.close();
  }

  assets::JsonBuilder& json_;
  bool infinite_;
};

}  // namespace

bool isXml(std::span<const std::uint8_t> bytes) {
  const std::string_view text = os::asText(bytes);
  const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10));
  return first != std::string_view::npos && text[first] == '<';
}

JsonTree parseDocument(std::span<const std::uint8_t> bytes, std::string_view path) {
  if (bytes.size() > assets::maxDocumentBytes || !isXml(bytes)) return assets::parseJson(bytes, path);
  // Each element and attribute takes many times its own length in memory.
  if (std::ranges::count(bytes, '<') + std::ranges::count(bytes, '=') > 8'000'000)
    assets::fail(path, "is over the limit of 8,000,000 XML tags and attributes; save its layers as CSV or base64");
  pugi::xml_document document;
  if (const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size()); !result) {
    const auto before = bytes.first(std::min<std::size_t>(result.offset, bytes.size()));
    assets::fail(path, "line " + std::to_string(std::ranges::count(before, '\n') + 1) +
                           ": is not valid XML: " + result.description());
  }
  assets::JsonBuilder json(path);
  const xml_node root = document.document_element();
  Converter(json, root).element(root, root.name());
  return json.finish();
}

}  // namespace gesso::maps
