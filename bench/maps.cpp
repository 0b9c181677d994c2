// Times a 1280 x 720 view of a small and of a large map on one thread. Exits with 1 if the large one is too slow.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/math/random.hpp>

#include "support/map_files.hpp"
#include "systems/measure.hpp"

namespace {

using namespace gesso;

/// A full layer of tiles and a second with a tenth as many. The view scrolls about the middle of the map.
bench::Stepper makeScene(const std::string& orientation, int side, Vec2 cellSize) {
  const test::MapFiles files;
  files.write("tiles.png", test::pngOf(256, 256, test::texel));
  files.write("tiles.tsx", R"(<tileset tilewidth=")" + std::to_string(cellSize.x) + R"(" tileheight=")" +
                               std::to_string(cellSize.y) + R"("><image source="tiles.png"/></tileset>)");
  Random random(1);
  std::string ground;
  std::string props;
  for (int cell = 0; cell < side * side; ++cell) {
    const std::string tile = std::to_string(1 + random.next() % 32) + ',';
    ground += tile;
    props += random.next() % 10 == 0 ? tile : "0,";
  }
  const auto attribute = [](const char* name, double value) { return name + ("=\"" + std::to_string(value) + "\" "); };
  const TileMap map =
      *files.load(test::csvLayer(ground) + test::csvLayer(props),
                  "orientation=\"" + orientation + "\" " + attribute("width", side) + attribute("height", side) +
                      attribute("tilewidth", cellSize.x) + attribute("tileheight", cellSize.y));
  return [map, canvas = std::make_shared<Canvas>(1280, 720, CanvasOptions{.threads = 1}), frame = 0]() mutable {
    const Vec2 corner = map.bounds().center() - Vec2{640.0 + ++frame % 64, 360};
    canvas->setTransform(Transform::translation(-corner));
    map.draw(*canvas);
    canvas->flush();
  };
}

}  // namespace

int main() {
  bool met = true;
  for (const auto& [orientation, cellSize] : {std::pair{"orthogonal", Vec2{16, 16}}, {"isometric", Vec2{64, 32}}}) {
    std::vector<bench::Contestant> maps;
    for (const int side : {100, 1000})
      maps.push_back(bench::warmUp([&] { return makeScene(orientation, side, cellSize); }, 10));
    const std::vector<double> seconds = bench::race(maps, 10, 31);
    std::printf("%s: %.3f ms a frame at 100 x 100, %.3f ms at 1000 x 1000\n", orientation, seconds[0] * 1000,
                seconds[1] * 1000);
    met &= bench::atMost("large map / small map", seconds[1] / seconds[0], 1.3);
  }
  return met ? 0 : 1;
}
