#include <gesso/engine/draw/draw_order.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/pool/pool.hpp>

#include "support/heap_counter.hpp"
#include "support/map_files.hpp"
#include "support/warning_log.hpp"

#include <gmock/gmock.h>

namespace gesso::test {
namespace {

using testing::ElementsAre;

/// Writes its name when it is drawn.
template <typename Base>
struct Signer : Base {
  std::string* page = nullptr;
  char name = '?';
  void draw(Canvas& /*canvas*/) const { *page += name; }
};

class DrawOrders : public testing::Test {
 protected:
  Signer<Object> object(char name, double y, double height = 10) {
    return {Object({.position = {0, y}, .size = {10, height}}), &page, name};
  }
  static Sprite square(const Image& image, Vec2 at, double side, Color tint) {
    Sprite sprite({.position = at, .size = {side, side}}, {image, {1, 1}});
    sprite.look.tint = tint;
    return sprite;
  }
  static Image white() {
    ImageData pixels(1, 1);
    pixels.setPixel(0, 0, {255, 255, 255});
    return Image(pixels);
  }
  std::vector<Color> takePixels() {
    const ImageData picture = canvas.getImageData(0, 0, 32, 32);
    canvas.clearRect(0, 0, 32, 32);
    std::vector<Color> pixels;
    pixels.reserve(1024);
    for (int i = 0; i < 1024; ++i) pixels.push_back(picture.pixel(i % 32, i / 32));
    return pixels;
  }

  std::string page;
  Canvas canvas{32, 32, {.threads = 1}};
};

TEST_F(DrawOrders, SortFramesOfASheetWithTheirFlashes) {
  ImageData pixels(2, 1);
  pixels.setPixel(0, 0, {0, 0, 200});
  const SpriteSheet sheet({Image(pixels), {2, 1}});
  const SheetLook struck{.scale = 8, .pivot = Vec2{}, .flash = {255, 0, 0, 51}};
  const SheetLook plain{.scale = 8, .pivot = Vec2{}};
  canvas.setImageSmoothingEnabled(false);
  DrawOrder order;
  order.add(sheet, 0, {0, 4}, plain);
  order.add(sheet, 0, {0, 0}, struck);
  order.draw(canvas);
  const std::vector<Color> ordered = takePixels();
  EXPECT_EQ(ordered[0], Color(51, 0, 160));
  EXPECT_EQ(ordered[8].a, 0);
  EXPECT_EQ(ordered[5 * 32], Color(0, 0, 200));

  sheet.draw(canvas, 0, {0, 0}, struck);
  sheet.draw(canvas, 0, {0, 4}, plain);
  EXPECT_EQ(takePixels(), ordered);
}

TEST_F(DrawOrders, SortSpritesWithTheirFlashes) {
  ImageData pixels(2, 1);
  pixels.setPixel(0, 0, {0, 0, 200});
  Sprite struck({.position = {8, 4}, .size = {16, 8}}, {Image(pixels), {2, 1}});
  Sprite plain = struck;
  plain.teleport({8, 8});
  struck.look.flash = {255, 0, 0, 51};
  canvas.setImageSmoothingEnabled(false);
  DrawOrder order;
  order.add(plain);
  order.add(struck);
  order.draw(canvas);
  const std::vector<Color> ordered = takePixels();
  EXPECT_EQ(ordered[0], Color(51, 0, 160));
  EXPECT_EQ(ordered[8].a, 0);
  EXPECT_EQ(ordered[5 * 32], Color(0, 0, 200));

  struck.draw(canvas);
  plain.draw(canvas);
  EXPECT_EQ(takePixels(), ordered);
  drawCell(canvas, struck.grid, {}, struck.bounds(), struck.look);
  EXPECT_EQ(takePixels()[0], ordered[0]);
}

TEST_F(DrawOrders, GoByLayerThenByTheBottomEdgeThenAsAdded) {
  const std::vector things{object('d', 30), object('c', 0, 60), object('a', 10), object('b', 10)};
  const auto bat = object('g', -100);
  const auto jumper = object('e', -50);
  DrawOrder order;
  order.add(bat, {.layer = 1});
  order.add({}, [&] { page += 'f'; });
  order.add(things);
  order.add(jumper, {.y = 36});
  order.add({.layer = -1, .y = 1e9}, [&] { page += '_'; });
  order.draw(canvas);
  order.draw(canvas);
  EXPECT_EQ(page, "_abcdefg_abcdefg");
}

TEST_F(DrawOrders, AgreeWithAStableSortOfThousandsWithTiesAndNaNs) {
  Random random(1);
  std::vector<std::tuple<int, double, int>> expected;
  std::vector<int> drawn;
  DrawOrder order;
  for (int i = 0; i < 3000; ++i) {
    const int layer = static_cast<int>(random.between(-2, 2));
    const double y = std::floor(random.between(-5, 6));
    order.add({.layer = layer, .y = y == 5 ? NAN : y}, [&drawn, i] { drawn.push_back(i); });
    expected.emplace_back(layer, y, i);
  }
  order.draw(canvas);
  std::ranges::sort(expected);
  ASSERT_EQ(drawn.size(), expected.size());
  for (std::size_t i = 0; i < drawn.size(); ++i) ASSERT_EQ(drawn[i], std::get<2>(expected[i])) << i;
}

TEST_F(DrawOrders, TakeListsPoolsAndVariantsAndLeaveOutTheDeadAndHidden) {
  ObjectList<std::variant<Signer<Object>, Signer<Body>>> list;
  list.add(object('c', 30));
  list.add(Signer<Body>{Body({.position = {0, 0}, .radius = 20}), &page, 'b'});
  Pool<Signer<Object>> pool;
  pool.add(object('a', 10));
  pool.find(pool.add(object('x', 0)))->alive = false;
  pool.find(pool.add(object('y', 0)))->visible = false;
  DrawOrder order;
  order.add(list);
  order.add(pool);
  order.draw(canvas);
  EXPECT_EQ(page, "abc");
}

TEST_F(DrawOrders, SortThingsWhereTheyAreDrawnBetweenSteps) {
  auto runner = object('r', 0);
  runner.velocity = {0, 100};
  runner.update(1);
  const auto post = object('p', 50);
  for (const double alpha : {0.4, 0.6}) {
    DrawOrder order({.alpha = alpha});
    order.add(post);
    order.add(runner);
    order.draw(canvas);
  }
  EXPECT_EQ(page, "rppr");
}

TEST_F(DrawOrders, ReportAThingWithNoPlace) {
  struct Nowhere {};
  const WarningLog log;
  const Signer<Nowhere> thing{{}, &page, 'n'};
  DrawOrder order;
  order.add(thing, {.y = 0});
  EXPECT_THAT(log.messages(), ElementsAre());
  order.add(thing);
  EXPECT_EQ(log.messages().size(), 1u);
}

TEST_F(DrawOrders, DrawSpritesAsASortedLoopDoesWithOrWithoutAView) {
  const std::array images{white(), white()};
  Random random(2);
  std::vector<Sprite> crowd;
  for (int i = 0; i < 500; ++i) {
    const Vec2 at = random.inside({-20, -20, 72, 72});
    crowd.push_back(square(images[i % 7 == 0], at, 8, Color::hsl(i * 37, 1, 0.5, 0.7)));
    if (i % 3 == 0) crowd.back().rotation = i;
  }
  DrawOrder order;
  order.add(crowd);
  order.draw(canvas);
  const std::vector<Color> whole = takePixels();
  order.draw(canvas, Rect{0, 0, 32, 32});
  EXPECT_EQ(takePixels(), whole);

  std::vector<Sprite> sorted = crowd;
  std::ranges::stable_sort(sorted, {}, [](const Sprite& sprite) { return sprite.position.y; });
  for (const Sprite& sprite : sorted) sprite.draw(canvas);
  EXPECT_EQ(takePixels(), whole);

  order.draw(canvas, Rect{500, 500, 32, 32});
  EXPECT_THAT(takePixels(), testing::Each(Color{0, 0, 0, 0}));
}

TEST_F(DrawOrders, KeepOneCallsStateFromTheNextAndMayNest) {
  const Sprite sprite = square(white(), {16, 16}, 8, {0, 255, 0});
  DrawOrder order;
  order.add({.y = 0}, [&] {
    canvas.translate(-12, 0);
    DrawOrder inner;
    inner.add(sprite);
    inner.draw(canvas);
  });
  order.add(sprite);
  order.draw(canvas);
  const std::vector<Color> pixels = takePixels();
  EXPECT_EQ(pixels[16 * 32 + 4], (Color{0, 255, 0}));
  EXPECT_EQ(pixels[16 * 32 + 16], (Color{0, 255, 0}));
}

TEST_F(DrawOrders, PutAWalkerBehindAndInFrontOfAMapsObjects) {
  const MapFiles files;
  files.writeTileset(R"(<tileoffset x="0" y="1"/>)");
  // Its foot is at 8 + 4, though the tileset's offset draws it lower.
  const TileMap map =
      *files.load(R"(<objectgroup name="trees" offsety="4"><object id="1" gid="1" x="0" y="8"/></objectgroup>)");
  const Color red{255, 0, 0};
  for (const auto& [foot, expected] : {std::pair{11.9, texel(1, 1)}, {12.1, red}}) {
    const Sprite walker = square(white(), {2, foot - 4}, 8, red);
    DrawOrder order;
    order.add(walker);
    order.add(map, map.layer("trees"));
    order.draw(canvas);
    EXPECT_EQ(takePixels()[10 * 32 + 1], expected) << foot;
  }
}

TEST_F(DrawOrders, DrawAnObjectLayerAsItsMapDoes) {
  const MapFiles files;
  files.writeTileset(R"(<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="300"/>)"
                     "</animation></tile>");
  const TileMap map = *files.load(
      csvLayer("1,0,0,0") +
      R"(<objectgroup name="things" opacity="0.5" tintcolor="#80ffff" parallaxx="0.5" mode="multiply">)"
      R"(<object id="1" gid="1" x="2" y="9"/><object id="2" gid="2147483650" x="0" y="7" width="8" height="6"/>)"
      R"(<object id="3" gid="3" x="0" y="20" visible="0"/></objectgroup>)");
  const Rect view{0, 0, 20, 32};
  fillBox(canvas, {0, 0, 32, 32}, Color("silver"));
  map.drawLayer(canvas, map.layer("things"), {.time = 0.2, .view = view});
  const std::vector<Color> expected = takePixels();
  ASSERT_THAT(expected, testing::Contains(testing::Ne(Color("silver"))));

  const WarningLog log;
  DrawOrder order({.time = 0.2});
  order.add(map, map.layer("things"));
  order.add(map, map.layer("ground"));
  fillBox(canvas, {0, 0, 32, 32}, Color("silver"));
  order.draw(canvas, view);
  EXPECT_EQ(takePixels(), expected);
  EXPECT_THAT(log.messages(), ElementsAre(testing::HasSubstr("\"ground\" is no object layer")));
}

TEST_F(DrawOrders, AllocateNothingOnceWarm) {
  const Image image = white();
  Random random(3);
  std::vector<Sprite> crowd(3000, square(image, {}, 4, {255, 255, 255}));
  for (Sprite& sprite : crowd) sprite.teleport(random.inside({0, 0, 64, 64}));
  int calls = 0;
  const auto drawFourViews = [&] {
    DrawOrder order;
    order.add(crowd);
    for (int i = 0; i < 500; ++i) order.add({.y = i / 8.0}, [&] { ++calls; });
    for (const Rect& view : {Rect{0, 0, 32, 32}, {32, 0, 32, 32}, {0, 32, 32, 32}, {32, 32, 32, 32}})
      order.draw(canvas, view);
  };
  for (int i = 0; i < 2; ++i) {
    drawFourViews();
    takePixels();
  }
  EXPECT_EQ(allocationsIn(drawFourViews), 0);
  EXPECT_EQ(calls, 3 * 4 * 500);
}

}  // namespace
}  // namespace gesso::test
