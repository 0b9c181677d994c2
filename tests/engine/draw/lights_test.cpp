#include <gesso/engine/draw/lights.hpp>

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

constexpr LightingLook inTheDark{.ambient = Color(0, 0, 0), .softness = 0};

ImageData litWhite(std::span<const LightSource> lights, std::span<const LineSegment> walls, const LightingLook& look) {
  Canvas canvas(100, 100);
  canvas.setFillStyle("white");
  canvas.fillRect(0, 0, 100, 100);
  drawLights(canvas, lights, walls, look);
  EXPECT_EQ(canvas.globalCompositeOperation(), CompositeOperation::SourceOver);
  return canvas.toImage().toImageData();
}

TEST(Lights, AddToTheAmbientLightAndFadeSmoothlyToTheirRadius) {
  const LightSource lights[] = {{{50.5, 50.5}, 40, Color(200, 0, 0)}, {{50.5, 50.5}, 20, Color(0, 200, 0, 128)}};
  const ImageData picture = litWhite(lights, {}, {.ambient = Color(10, 20, 30)});
  EXPECT_LE(largestDifference(picture.pixel(50, 50), Color(210, 120, 30)), 2);
  EXPECT_LE(largestDifference(picture.pixel(70, 50), Color(110, 20, 30)), 2);
  EXPECT_EQ(picture.pixel(91, 50), Color(10, 20, 30));
}

TEST(Lights, WorkedOutCoarselyGiveTheSamePictureAwayFromTheEdgesOfShadows) {
  const LightSource light{{40, 50}, 70, Color(200, 150, 100)};
  const std::vector<LineSegment> walls = wallsOf(Rect{60, 40, 10, 20});
  const ImageData exact = litWhite({&light, 1}, walls, {.softness = 0});
  for (const std::optional<Rect> view : {std::optional<Rect>(), std::optional(Rect{17, 9, 70, 80})}) {
    const ImageData coarse = litWhite({&light, 1}, walls, {.softness = 0, .pixelSize = 4, .view = view});
    for (const auto& [x, y] : {std::pair{17, 9}, {30, 50}, {45, 20}, {80, 50}, {86, 88}})
      EXPECT_LE(largestDifference(coarse.pixel(x, y), exact.pixel(x, y)), 3) << x << ' ' << y;
    EXPECT_NE(coarse, exact);
  }
}

TEST(Lights, ReachWhatARayReaches) {
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const LightSource light{random.inside({10, 10, 80, 80}), 300};
    std::vector<LineSegment> walls;
    for (int i = 0; i < 4; ++i) {
      const Vec2 from = random.inside({-20, -20, 140, 140});
      walls.push_back({from, from + random.direction() * (i == 0 ? 2000 : 40)});
    }
    const auto blocked = [&](Vec2 point) {
      return std::ranges::any_of(walls, [&](const LineSegment& wall) {
        const Vec2 ray = point - light.position;
        const Vec2 along = wall.to - wall.from;
        return cross(ray, wall.from - light.position) * cross(ray, wall.to - light.position) < 0 &&
               cross(along, light.position - wall.from) * cross(along, point - wall.from) < 0;
      });
    };
    const ImageData picture = litWhite({&light, 1}, walls, inTheDark);
    int wrong = 0;
    for (int i = 0; i < 100 * 100; i += 7) {
      const int row = i / 100;
      const Vec2 corner{i % 100 * 1.0, row * 1.0};
      const int dark =
          blocked(corner) + blocked(corner + Vec2{1, 0}) + blocked(corner + Vec2{0, 1}) + blocked(corner + Vec2{1, 1});
      const int red = picture.pixel(i % 100, row).r;
      wrong += (dark == 4 && red > 90) || (dark == 0 && red < 90);
    }
    EXPECT_EQ(wrong, 0) << round;
  }
}

TEST(Lights, TakeATranslucentAmbientColourAsLessDark) {
  const LightSource light{{50.5, 50.5}, 40, Color(100, 0, 0)};
  const ImageData picture = litWhite({&light, 1}, {}, {.ambient = Color(0, 0, 0, 128)});
  EXPECT_LE(largestDifference(picture.pixel(50, 50), Color(227, 127, 127)), 2);
  EXPECT_EQ(picture.pixel(0, 0), Color(127, 127, 127));
}

TEST(Lights, IgnoreTheShadowAndTheFilterThatAreSet) {
  Canvas canvas(10, 10);
  canvas.setFillStyle("white");
  canvas.fillRect(0, 0, 10, 10);
  canvas.setShadowColor("black");
  canvas.setShadowOffsetY(1);
  canvas.setFilter("fill(red)");
  drawLights(canvas, {}, {}, {.ambient = "teal"});
  EXPECT_EQ(colorAt(canvas, 5, 5), "#008080");
  EXPECT_EQ(canvas.filter(), "fill(red)");
}

TEST(Lights, ShineInABeam) {
  const LightSource beam{.position = {50, 50}, .direction = pi / 2, .spread = 1};
  const ImageData picture = litWhite({&beam, 1}, {}, inTheDark);
  EXPECT_GT(picture.pixel(65, 90).r, 200);
  EXPECT_EQ(picture.pixel(75, 90).r + picture.pixel(50, 10).r, 0);
}

TEST(Lights, FallOnABlockOnlyIfWallsAreLit) {
  const LightSource light{{10, 50}};
  const std::vector<LineSegment> walls = wallsOf(Rect{40, 40, 20, 20});
  EXPECT_EQ(litWhite({&light, 1}, walls, inTheDark).pixel(50, 50).r, 0);
  const ImageData lit = litWhite({&light, 1}, walls, {.ambient = "black", .softness = 0, .litWalls = true});
  EXPECT_GT(lit.pixel(50, 50).r, 200);
  EXPECT_EQ(lit.pixel(70, 50).r, 0);
}

TEST(Lights, FindTheOutsideOfAGridsTiles) {
  const CollisionGrid grid = CollisionGrid::fromText({"##.#", "##.."}, {10, 10});
  const std::vector<LineSegment> walls = wallsOf(grid, {-5, -5, 30, 100});
  double perimeter = 0;
  double area = 0;
  for (const auto& [from, to] : walls) {
    perimeter += length(to - from);
    area += cross(from, to) / 2;
  }
  EXPECT_EQ(perimeter, 80);
  EXPECT_EQ(area, 400);
}

}  // namespace
}  // namespace gesso::test
