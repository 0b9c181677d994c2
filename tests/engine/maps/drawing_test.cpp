#include <gmock/gmock.h>

#include "support/heap_counter.hpp"
#include "support/map_files.hpp"
#include "support/picture.hpp"

namespace gesso::test {
namespace {

constexpr Color clear{0, 0, 0, 0};
constexpr Color green{0, 255, 0};

ImageData pictureOf(const TileMap& map, const MapDrawOptions& options = {}, const Transform& transform = {}) {
  Canvas canvas(16, 16);
  canvas.setImageSmoothingEnabled(false);
  canvas.setTransform(transform);
  map.draw(canvas, options);
  return canvas.getImageData(0, 0, 16, 16);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

TEST(MapDrawing, FlipsDiagonallyFirst) {
  const MapFiles files;
  for (std::uint32_t flags = 0; flags < 8; ++flags) {
    const ImageData picture = pictureOf(*files.load(csvLayer(std::to_string(flags << 29 | 2) + ",0,0,0")));
    const int x = flags & 4 ? 2 : 1;
    const int y = flags & 2 ? 3 : 0;
    EXPECT_EQ(picture.pixel(1, 0), flags & 1 ? texel(4 + y, x) : texel(4 + x, y)) << flags;
  }
}

TEST(MapDrawing, AnimationsFollowTheirDurations) {
  const MapFiles files;
  files.writeTileset(R"(<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="300"/>)"
                     "</animation></tile>");
  const TileMap map = *files.load(csvLayer("1,0,0,0"));
  for (const auto& [time, left] : {std::pair{0.0, 4}, {0.1, 4}, {0.101, 12}, {0.399, 12}, {4000.05, 4}, {NAN, 4}})
    EXPECT_EQ(pictureOf(map, {.time = time}).pixel(0, 0), texel(left, 0)) << time;
}

TEST(MapDrawing, LargeTilesOverlapInRenderOrderAndShowFromCellsOutOfView) {
  const MapFiles files;
  const std::string smallCells = R"(tilewidth="2" tileheight="2")";
  const std::string layer = csvLayer("1,2,3,4");
  EXPECT_EQ(pictureOf(*files.load(layer, smallCells)).pixel(2, 0), texel(12, 0));
  EXPECT_EQ(pictureOf(*files.load(layer, smallCells + R"( renderorder="left-up")")).pixel(2, 0), texel(2, 2));
  EXPECT_EQ(pictureOf(*files.load(layer, smallCells), {}, Transform::translation({-5, 17})).pixel(0, 15), texel(7, 0));
}

TEST(MapDrawing, EachOrientationPlacesItsCells) {
  const MapFiles files;
  for (const auto& [shape, corner] : std::vector<std::pair<std::string, Vec2>>{
           {R"(orientation="isometric" tilewidth="8")", {0, 2}},
           {R"(orientation="staggered" tilewidth="8")", {4, 2}},
           {R"(orientation="staggered" staggeraxis="x" staggerindex="even")", {0, 6}},
           {R"(orientation="hexagonal" hexsidelength="2")", {2, 3}},
       }) {
    EXPECT_EQ(pictureOf(*files.load(csvLayer("0,0,2,0"), shape)).pixel(corner.x, corner.y), texel(4, 0)) << shape;
  }
}

TEST(MapDrawing, TintAndOpacityMultiplyEachTile) {
  const TileMap map = *MapFiles().load(csvLayer("4,0,0,0", R"(tintcolor="#ff0080" opacity="0.5")"));
  EXPECT_LE(largestDifference(pictureOf(map).pixel(0, 3), Color(120, 0, 128, 128)), 2);
}

TEST(MapDrawing, ParallaxMovesALayerWithTheCentreOfTheView) {
  const TileMap map =
      *MapFiles().load(csvLayer("2,0,0,0", R"(parallaxx="0.25" parallaxy="1")"), R"(parallaxoriginx="8")");
  EXPECT_EQ(pictureOf(map).pixel(0, 0), texel(4, 0));
  EXPECT_EQ(pictureOf(map, {}, Transform::translation({20, 0})).pixel(5, 0), texel(4, 0));
  EXPECT_EQ(pictureOf(map, {.parallax = false}, Transform::translation({5, 0})).pixel(5, 0), texel(4, 0));
}

TEST(MapDrawing, AnImageLayerRepeatsOnlyAlongItsAxes) {
  const MapFiles files;
  const TileMap map = *files.load(
      R"(<imagelayer offsetx="3" offsety="2" repeatx="1"><image source="tiles.png" trans="0000ff"/></imagelayer>)");
  const ImageData picture = pictureOf(map, {}, Transform::translation({16000, 0}));
  EXPECT_EQ(picture.pixel(0, 3), texel(13, 1));
  EXPECT_EQ(picture.pixel(3, 2), clear);
  EXPECT_EQ(picture.pixel(0, 6), clear);
}

TEST(MapDrawing, TileObjectsAreSortedByYAndTurnAboutTheirCorner) {
  const MapFiles files;
  const std::string objects = R"(<object gid="2" x="0" y="5"/><object gid="3" x="0" y="4"/>)"
                              R"(<object gid="4" x="8" y="8" rotation="90"/><object gid="1" y="16" visible="0"/>)";
  const ImageData picture = pictureOf(*files.load("<objectgroup>" + objects + "</objectgroup>"));
  EXPECT_EQ(picture.pixel(0, 1), texel(4, 0));
  EXPECT_EQ(picture.pixel(11, 8), texel(12, 0));
  EXPECT_EQ(picture.pixel(0, 15), clear);
  EXPECT_EQ(pictureOf(*files.load(R"(<objectgroup draworder="index">)" + objects + "</objectgroup>")).pixel(0, 1),
            texel(8, 1));
}

TEST(MapDrawing, DrawsOneLayerOneGroupOrOneTile) {
  const TileMap map = *MapFiles().load(R"(<group name="back">)" + csvLayer("1,0,0,0") + "</group>" +
                                       csvLayer("0,2,0,0", R"(name="hidden" visible="0")") + csvLayer("0,0,3,0"));
  Canvas canvas(16, 16);
  map.drawLayer(canvas, map.layer("back"));
  EXPECT_EQ(inkOf(canvas), 16);
  map.drawLayer(canvas, map.layer("hidden"));
  EXPECT_EQ(inkOf(canvas), 32);
  map.drawTile(canvas, {4}, {8, 8, 8, 8});
  map.drawTile(canvas, {99}, {0, 8, 8, 8});
  EXPECT_EQ(inkOf(canvas), 96);
}

/// How many pixels well inside a green map, whose tile has magenta neighbours, are not pure green over red.
int seamPixels(const TileMap& map, const Transform& transform, bool smooth, double deviceScale = 1) {
  Canvas canvas(96, 64, {.scale = deviceScale});
  canvas.setFillStyle("red");
  canvas.fillRect(0, 0, 96, 64);
  canvas.setImageSmoothingEnabled(smooth);
  canvas.setImageSmoothingQuality(ImageSmoothingQuality::High);
  canvas.setTransform(transform);
  map.draw(canvas);
  const ImageData picture = canvas.toImage().toImageData();
  const Transform toMap = *(Transform::scaling({deviceScale, deviceScale}) * transform).inverse();
  const Rect inside = map.bounds().grown(-length(toMap.mapVector({1, 1})));
  int checked = 0;
  int wrong = 0;
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      if (!inside.contains(toMap.map({x + 0.5, y + 0.5}))) continue;
      ++checked;
      wrong += picture.pixel(x, y) != green;
    }
  }
  EXPECT_GT(checked, 20);
  return wrong;
}

TEST(MapDrawing, ShowsNoSeamAtAnyZoomOrTurn) {
  const MapFiles files;
  files.write("atlas.png", pngOf(48, 48, [](int x, int y) { return x / 16 == 1 && y / 16 == 1 ? green : "magenta"; }));
  const TileMap map = *files.load(R"(<tileset firstgid="10" tilewidth="16" tileheight="16"><image source="atlas.png"/>)"
                                  "</tileset>" +
                                      csvLayer(repeated("14,2684354574,", 200)),
                                  R"(width="20" height="20" tilewidth="16" tileheight="16")");
  // Some of these put the edges of tiles exactly on the centres of pixels.
  for (const double zoom : {0.03, 0.0625, 0.1, 0.3, 1.0, 1.075, 1.1, 1.9392626, 7.3}) {
    for (const Vec2 camera : {Vec2{10.37, 5.5}, Vec2{5, 1}, Vec2{0.5, 11}}) {
      for (const bool smooth : {false, true}) {
        const Transform view = Transform::scaling({zoom, zoom}) * Transform::translation(-camera);
        SCOPED_TRACE(testing::Message() << zoom << ' ' << camera.x << ' ' << smooth);
        EXPECT_EQ(seamPixels(map, view, smooth), 0);
        EXPECT_EQ(seamPixels(map, view, smooth, 1.5), 0);
        EXPECT_EQ(seamPixels(map, Transform::rotation(0.3) * view, smooth), 0);
      }
    }
  }
}

TEST(MapDrawing, TranslucentTilesNeverOverlap) {
  const TileMap map =
      *MapFiles().load(csvLayer(repeated("1,", 10'000), R"(opacity="0.5")"), R"(width="100" height="100")");
  for (const double zoom : {0.07, 0.3, 1.125, 1.7}) {
    const ImageData picture = pictureOf(map, {}, {zoom, 0, 0, zoom, -0.5, -0.9});
    for (int index = 0; index < 256; ++index) ASSERT_EQ(picture.pixel(index % 16, index / 16).a, 128) << zoom;
  }
}

struct CallCounter : CallObserver {
  int images = 0;
  void onCall(std::string_view name, std::span<const CallArgument>) override { images += name == "drawImage"; }
};

TEST(MapDrawing, DrawsLittleMoreThanIsVisibleAndAllocatesNothing) {
  for (const std::string shape : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
    const TileMap map =
        *MapFiles().load(csvLayer(repeated("1,", 10'000)), "orientation=\"" + shape + R"(" width="100" height="100")");
    Canvas canvas(40, 40, {.threads = 1});
    canvas.translate(-180.5, -80.5);
    const auto frame = [&] { map.draw(canvas), canvas.flush(); };
    frame();
    frame();
    EXPECT_EQ(allocationsIn(frame), 0) << shape;
    EXPECT_EQ(inkOf(canvas), 1600) << shape;
    CallCounter counter;
    CanvasAccess::observe(canvas, &counter);
    map.draw(canvas);
    EXPECT_LE(counter.images, shape == "orthogonal" ? 121 : 242) << shape;
  }
}

}  // namespace
}  // namespace gesso::test
