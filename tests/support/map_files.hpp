#pragma once

#include <gesso/canvas/image/image_file.hpp>
#include <gesso/engine/maps/tile_map.hpp>

#include "support/temp_folder.hpp"

namespace gesso::test {

template <typename ColorAt>
std::string pngOf(int width, int height, const ColorAt& colorAt) {
  ImageData pixels(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) pixels.setPixel(x, y, colorAt(x, y));
  }
  const std::vector<std::uint8_t> bytes = encodePng(pixels);
  return {bytes.begin(), bytes.end()};
}

/// A pixel of a test picture, whose colour says where it is.
constexpr Color texel(int x, int y) {
  return {static_cast<std::uint8_t>(x * 10), static_cast<std::uint8_t>(y * 10), 255};
}

/// A folder with "tiles.png", which holds four tiles of 4 x 4 texels in a row, and "tiles.tsx", which names them.
class MapFiles : public TempFolder {
 public:
  MapFiles() {
    write("tiles.png", pngOf(16, 4, texel));
    writeTileset("");
  }

  void writeTileset(const std::string& contents, const std::string& attributes = "") const {
    write("tiles.tsx", R"(<tileset name="tiles" tilewidth="4" tileheight="4" )" + attributes +
                           R"(><image source="tiles.png"/>)" + contents + "</tileset>");
  }

  /// A map of 2 x 2 cells of 4 pixels with that tileset. `attributes` win over those.
  Result<TileMap> load(const std::string& contents, const std::string& attributes = "") const {
    return loadMap(
        write("map.tmx", "<map " + attributes +
                             R"( orientation="orthogonal" width="2" height="2" tilewidth="4" tileheight="4">)"
                             R"(<tileset firstgid="1" source="tiles.tsx"/>)" +
                             contents + "</map>"));
  }

  /// The error's message, without this folder's path.
  template <typename T>
  std::string errorOf(const Result<T>& result) const {
    std::string message = result ? "no error" : result.error().message;
    for (std::size_t at = 0; (at = message.find(path())) != std::string::npos;) message.erase(at, path().size() + 1);
    return message;
  }
};

inline std::string csvLayer(const std::string& data, const std::string& attributes = "") {
  return "<layer " + attributes + R"( name="ground"><data encoding="csv">)" + data + "</data></layer>";
}

}  // namespace gesso::test
