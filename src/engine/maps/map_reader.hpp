#pragma once

// Tiled's XML is first turned into the shape of its JSON, so that one reader serves both.

#include "engine/documents/linked_files.hpp"
#include "engine/maps/map_data.hpp"

#include <deque>

namespace gesso::maps {

using assets::Fields;

/// Reads XML or JSON, told apart by content. The root's "type" says whether it is a map, a tileset or a template.
JsonTree parseDocument(std::span<const std::uint8_t> bytes, std::string_view path);
bool isXml(std::span<const std::uint8_t> bytes);

/// Exactly `count` tiles, from the "data" of a layer or a chunk, in the encoding that `layer` names.
std::vector<Gid> readTileData(const Fields& layer, const Fields& holder, std::size_t count);

std::optional<Gid> gidIn(Json value);

/// Tiled writes alpha first, and sometimes no '#'.
std::optional<Color> parseTiledColor(std::string_view text);

/// Reads one map. Its methods are in map_reader.cpp, tileset_reader.cpp and object_reader.cpp.
class MapReader {
 public:
  MapData read(std::span<const std::uint8_t> bytes, const std::string& path);

 private:
  /// A tileset's tiles by local id, as indices into the map's.
  struct LocalTiles : std::map<int, int> {
    std::string absence;  ///< The error, if the tileset's file or its one image does not exist.
  };

  /// One file: where its paths start from, and what its tile ids mean.
  struct Scope {
    std::string path;
    std::map<int, const LocalTiles*> tilesets{};  ///< By first id.
  };

  /// An object before it is placed, as a template holds it.
  struct Draft {
    MapObject object;  ///< Its outline is the points as they were saved.
    double degrees = 0;
  };

  void readLattice(const Fields& root);
  void readLayers(const Fields& parent, int group, const Scope& scope);
  void readTiles(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope);
  void readChunk(const Fields& layer, const Fields& chunk, LayerContent& content, const Scope& scope);
  void readImageLayer(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope);

  /// Adds a tileset, embedded or external, to `scope`.
  void useTileset(const Fields& reference, Scope& scope);
  const LocalTiles& readTileset(const Fields& fields, const Scope& scope);
  void readTile(const Fields& fields, const Fields& tileset, const LocalTiles& tiles, int localId, const Scope& scope);
  /// Gives the tiles of the map's own tilesets the ids that they have in the file.
  void keepIds(const Fields& root, const Scope& scope);
  /// Gives an id to each new tile that has none: those of templates' tilesets, and those that a later tileset hides.
  /// Until then, a tile's animation holds indices instead of ids.
  void numberTiles();
  /// The same tile under the map's ids. Nothing if no tileset has it.
  std::optional<Gid> resolve(Gid gid, const Scope& scope) const;
  /// An empty image if the file does not exist, with the error in `absence`.
  Image readImage(const Fields& fields, const Scope& scope, std::string& absence);
  /// Fails if the tile's image, or that of a frame of its animation, does not exist.
  void requireImage(int id) const;

  /// For what Tiled opens all the same. One warning tells of the first.
  template <typename Describe>
  void noteFlaw(const Describe& describe) {
    if (flaws_++ == 0) firstFlaw_ = describe();
  }

  void readObjectLayer(const Fields& fields, MapLayer& layer, LayerContent& content, const Scope& scope);
  std::vector<MapObject> readObjects(const Fields& group, const Transform& projection, Vec2 offset, const Scope& scope);
  Draft readDraft(const Fields& fields, const Scope& scope);
  const Draft& readTemplate(const Fields& user, const std::string& path);
  void inheritFromTile(const Fields& fields, MapObject& object);
  MapProperties readPropertyList(const Fields& owner, Json list, const Scope& scope, const MapProperties& inherited);
  MapProperties readProperties(const Fields& owner, const Scope& scope, const MapProperties& inherited = {}) {
    return readPropertyList(owner, owner["properties"], scope, inherited);
  }

  /// Parses another file and calls `use(root)`. A file that leads back to itself is an error.
  template <typename Use>
  void open(const Fields& user, const std::string& path, std::string_view type, const Use& use) {
    enter(user, path);
    const JsonTree tree = parseDocument(files_.read(user, path), user.place() + ": " + path);
    const Fields root = user.inner(Json(tree), path);
    if (root.text("type", type) != type) root.fail("is not a " + std::string(type));
    use(root);
    openFiles_.pop_back();
  }
  void enter(const Fields& user, const std::string& path);

  MapData map_;
  assets::LinkedFiles files_;
  std::size_t flaws_ = 0;
  std::string firstFlaw_;
  std::vector<std::string> absences_;
  std::map<int, std::size_t> absenceOfTile_;  // By the tile's index.
  std::deque<LocalTiles> absentTilesets_;
  std::size_t cellCount_ = 0;
  std::size_t numbered_ = 1;
  int openTilesets_ = 0;  // While one is being read, no ids are given out, and a collision shape has no tile.
  std::vector<std::string> openFiles_;
  std::map<std::string, const LocalTiles*> externalTilesets_;
  std::map<int, LocalTiles> localTiles_;                     // By the tileset's index.
  std::map<std::pair<std::string, bool>, Draft> templates_;  // By path, and whether it was read with its tile.
};

/// What Tiled 1.9 called "class" is "type" in the versions around it.
inline std::string_view classOf(const Fields& fields) { return fields.text("class", fields.text("type")); }

std::string noSuchTile(Gid gid);

Color readColor(const Fields& fields, std::string_view key, Color otherwise);

}  // namespace gesso::maps
