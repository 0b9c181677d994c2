#include <gesso/canvas/context/canvas.hpp>

#include "fuzz.hpp"
#include "two_files.hpp"

void fuzz(std::string_view input) {
  using namespace gesso;
  const std::optional<TwoFiles> files = TwoFiles::from(input);
  if (!files) return;
  const Result<TileMap> map = decodeMap(files->bytes, files->path);
  if (!map) return;
  for (const MapLayer& layer : map->layers()) {
    map->shapes(layer, map->cellAt(map->bounds().center()));
    for (const MapObject& object : layer.objects) map->shapes(object);
  }
  Canvas canvas(24, 24, {.threads = 1});
  for (const Transform& view : {Transform{}, Transform{0.01, 0, 0, 0.01, 9, 9}, Transform::rotation(0.4)}) {
    canvas.setTransform(view);
    map->draw(canvas, {.time = 12.3});
  }
  canvas.flush();
}
