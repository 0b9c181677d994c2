// The same drawing must give the same pixels however it is carried out.

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "support/heap_counter.hpp"
#include "support/random_scene.hpp"

namespace gesso::test {
namespace {

std::vector<std::uint8_t> drawScene(std::uint64_t seed, int threads, bool flushOften = false) {
  Canvas canvas(501, 333, {.threads = threads});
  RandomScene scene(canvas, seed);
  for (int i = 0; i < 300; ++i) {
    scene.draw(1);
    if (flushOften) canvas.flush();
  }
  return bytesOf(canvas);
}

TEST(Rasterizer, GivesTheSamePixelsOnAnyNumberOfThreads) {
  for (int seed = 1; seed <= 6; ++seed) {
    const std::vector<std::uint8_t> alone = drawScene(seed, 1);
    EXPECT_EQ(largestDifference(alone, drawScene(seed, 2)), 0) << seed;
    EXPECT_EQ(largestDifference(alone, drawScene(seed, 7)), 0) << seed;
  }
}

TEST(Rasterizer, GivesTheSamePixelsWhereverTheListIsFlushed) {
  for (int seed = 1; seed <= 6; ++seed) EXPECT_EQ(largestDifference(drawScene(seed, 1), drawScene(seed, 1, true)), 0);
}

TEST(Rasterizer, IsWithinOneLevelOnEverySimdTarget) {
  for (int seed = 1; seed <= 6; ++seed) {
    const std::vector<std::uint8_t> best = drawScene(seed, 1);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_LE(largestDifference(best, drawScene(seed, 1)), 1) << hwy::TargetName(target) << ", seed " << seed;
      hwy::SetSupportedTargetsForTest(0);
    }
  }
}

TEST(Rasterizer, SkipsOnlyWhatALayerOfOpaqueTilesHides) {
  Random random(6);
  // Tiles 0 and 1 are opaque; tile 2 has one hole.
  const Image sheet =
      imageOf(24, 8, [&](int x, int y) { return x == 21 && y == 6 ? Color{0, 0, 0, 0} : randomColor(random, true); });
  for (int seed = 1; seed <= 40; ++seed) {
    const auto draw = [&](bool plainly) {
      Canvas canvas(70, 150);
      Random choice(seed);
      canvas.setImageSmoothingEnabled(seed % 2 == 0);
      canvas.setFillStyle("red");
      canvas.fillRect(0, 0, 70, 150);
      // A snapshot of a canvas has the same pixels, but nothing is known of their alpha.
      Canvas copy(24, 8);
      copy.drawImage(sheet, 0, 0);
      const Image tiles = plainly ? copy.toImage() : sheet;
      for (int y = -seed % 24; y < 150; y += 24) {
        for (int x = -seed % 7; x < 70; x += 24) {
          const int tile = choice.chance(0.05) ? 2 : choice.integer(0, 1);
          if (!choice.chance(0.03)) canvas.drawImage(tiles, 8 * tile, 0, 8, 8, x, y, 24, 24);
        }
      }
      return bytesOf(canvas);
    };
    EXPECT_EQ(largestDifference(draw(false), draw(true)), 0) << seed;
  }
}

TEST(Rasterizer, SkipsOnlyWhatOpaqueDrawingHides) {
  const auto draw = [](bool flushOften) {
    Canvas canvas(300, 200);
    Random random(5);
    const Image opaque = noiseImage(40, 40, random, true);
    RandomScene scene(canvas, 5);
    for (int i = 0; i < 200; ++i) {
      scene.draw(1);
      const Vec2 at = random.inside({-100, -100, 400, 300});
      const Vec2 size = random.inside({1, 1, i % 20 ? 90.0 : 500.0, 90});
      canvas.setFillStyle(randomColor(random));
      i % 2 ? canvas.fillRect(at.x, at.y, size.x, size.y) : canvas.drawImage(opaque, at.x, at.y, size.x, size.y);
      if (flushOften) canvas.flush();
    }
    return bytesOf(canvas);
  };
  EXPECT_EQ(largestDifference(draw(false), draw(true)), 0);
}

TEST(Rasterizer, AllocatesNothingInASteadyFrame) {
  Canvas canvas(400, 300, {.threads = 1});
  Random random(1);
  const Image image = noiseImage(16, 16, random);
  CanvasGradient sky = Canvas::createLinearGradient(0, 0, 0, 300);
  sky.addColorStop(0, "navy");
  sky.addColorStop(1, "orange");
  const auto frame = [&] {
    canvas.setFillStyle(sky);
    canvas.fillRect(0, 0, 400, 300);
    for (int i = 0; i < 100; ++i) {
      canvas.save();
      canvas.translate(i * 3.7, i * 2.9);
      canvas.rotate(i % 2 * i);
      canvas.setFillStyle("rgba(200, 30, 40, 0.5)");
      canvas.setShadowColor(i % 10 ? "transparent" : "gold");
      canvas.setShadowBlur(8);
      canvas.beginPath();
      canvas.roundRect(0, 0, 40, 30, 8);
      canvas.fill();
      canvas.setLineDash({4, 2});
      canvas.stroke();
      if (i % 7 == 0) canvas.clip();
      canvas.drawImage(image, 0, 0);
      canvas.setFont("bold 14px sans-serif");
      canvas.fillText("Score 1200", 0, 0);
      canvas.restore();
    }
    canvas.flush();
  };
  frame();
  frame();
  EXPECT_EQ(allocationsIn(frame), 0);
}

TEST(Rasterizer, HoldsBoundedMemoryWhenNobodyReadsThePixels) {
  Canvas canvas(64, 64, {.threads = 1});
  const auto drawMany = [&] {
    for (int i = 0; i < 100'000; ++i) canvas.fillRect(i % 61, i % 59, 2.5, 2.5);
  };
  drawMany();
  const std::int64_t held = bytesHeld;
  for (int i = 0; i < 3; ++i) drawMany();
  EXPECT_LE(bytesHeld, held);
}

}  // namespace
}  // namespace gesso::test
