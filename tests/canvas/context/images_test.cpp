// Drawing images, patterns, sprites and other canvases; reading and writing pixels.

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

Image checkerboard(int width, int height) {
  return imageOf(width, height, [](int x, int y) { return Color((x + y) % 2 ? "white" : "black"); });
}

/// One green tile of 16 pixels at (`at`, `at`), among magenta ones.
Image atlas(int at) {
  return imageOf(64, 64, [&](int x, int y) {
    return Color(x >= at && x < at + 16 && y >= at && y < at + 16 ? "lime" : "magenta");
  });
}

int countOf(const Canvas& canvas, Color color) {
  const ImageData pixels = canvas.getImageData(0, 0, canvas.width(), canvas.height());
  int count = 0;
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) count += pixels.pixel(x, y) == color;
  }
  return count;
}

TEST(Images, LeaveNoDarkFringeBesideTransparentPixels) {
  Canvas canvas(64, 16);
  canvas.setFillStyle("white");
  canvas.fillRect(0, 0, 64, 16);
  canvas.drawImage(imageOf(2, 1, [](int x, int) { return Color(x ? "transparent" : "white"); }), 0, 0, 64, 16);
  EXPECT_EQ(countOf(canvas, "white"), 64 * 16);
}

TEST(Images, ShrinkWithoutAliasingAtEveryQuality) {
  for (const char* quality : {"low", "medium", "high"}) {
    Canvas canvas(23, 17);
    canvas.setImageSmoothingQuality(quality);
    canvas.drawImage(checkerboard(300, 220), 0, 0, 23, 17);
    EXPECT_EQ(countOf(canvas, "#808080"), 23 * 17) << quality;
  }
}

TEST(Images, KeepTheirDetailAlongAnAxisThatIsNotShrunk) {
  Canvas canvas(10, 40);
  canvas.drawImage(imageOf(80, 40, [](int, int y) { return Color(y % 2 ? "white" : "black"); }), 0, 0, 10, 40);
  EXPECT_EQ(countOf(canvas, "white"), 200);
}

TEST(Images, ShrunkPartsTakeInNothingFromTheirNeighbours) {
  for (const int at : {16, 21}) {
    Canvas canvas(4, 4);
    canvas.drawImage(atlas(at), at, at, 16, 16, 0, 0, 4, 4);
    EXPECT_EQ(countOf(canvas, "lime"), 16) << at;
  }
}

TEST(Images, ASourceRectanglePastTheEdgeIsCutWithItsDestination) {
  Canvas canvas(100, 100);
  canvas.drawImage(checkerboard(10, 10), -10, 0, 20, 10, 0, 0, 100, 50);
  EXPECT_EQ(inkOf(canvas), 2500);
  EXPECT_EQ(alphaAt(canvas, 49, 10), 0);
}

TEST(Images, OutliveTheirOwnerUntilTheyAreDrawn) {
  Canvas canvas(16, 16);
  canvas.drawImage(atlas(0), 0, 0);
  EXPECT_EQ(countOf(canvas, "lime"), 256);
}

TEST(Sprites, AbutWithoutSeamsOrBleedingAtAnyZoom) {
  std::vector<SpriteInstance> tiles;
  for (int y = 0; y < 20; ++y) {
    for (int x = 0; x < 20; ++x) tiles.push_back({{16, 16, 16, 16}, Transform::translation({16.0 * x, 16.0 * y})});
  }
  for (const double zoom : {0.3, 1.075, 1.9392626}) {
    Canvas canvas(80, 80);
    canvas.scale(zoom, zoom);
    canvas.translate(-10.37, -5.5);
    canvas.drawSprites(atlas(16), tiles);
    EXPECT_EQ(countOf(canvas, "lime"), 6400) << zoom;
  }
}

TEST(Sprites, AreMultipliedByTheirTint) {
  Canvas canvas(2, 1);
  const SpriteInstance sprite{.source = {0, 0, 2, 1}, .tint = {255, 128, 0}};
  canvas.drawSprites(checkerboard(2, 1), {&sprite, 1});
  EXPECT_EQ(colorAt(canvas, 0, 0), "#000000");
  EXPECT_EQ(colorAt(canvas, 1, 0), "#ff8000");
}

TEST(Patterns, RepeatAlongTheAxesAskedFor) {
  const std::pair<const char*, int> cases[] = {
      {"repeat", 2400}, {"repeat-x", 480}, {"repeat-y", 400}, {"no-repeat", 80}};
  for (const auto& [repetition, area] : cases) {
    Canvas canvas(60, 40);
    CanvasPattern pattern = Canvas::createPattern(checkerboard(5, 4), repetition);
    canvas.setFillStyle(pattern);
    pattern.setTransform({2, 0, 0, 2, 7, 3});
    canvas.setImageSmoothingEnabled(false);
    canvas.fillRect(0, 0, 60, 40);
    EXPECT_EQ(inkOf(canvas), area) << repetition;
    EXPECT_EQ(colorAt(canvas, 8, 3), "#000000");
    EXPECT_EQ(colorAt(canvas, 9, 3), "#ffffff");
  }
}

TEST(Patterns, KeepTheirPhaseFarFromTheOrigin) {
  Canvas near(30, 30);
  Canvas far(30, 30);
  Random random(1);
  const CanvasPattern pattern = Canvas::createPattern(noiseImage(7, 5, random));
  near.setFillStyle(pattern);
  near.fillRect(0, 0, 30, 30);
  far.setFillStyle(pattern);
  far.translate(-7e9, -5e9);
  far.fillRect(7e9, 5e9, 30, 30);
  EXPECT_EQ(largestDifference(near, far), 0);
}

TEST(Canvases, AreDrawnAsTheyWereEvenOntoThemselves) {
  Canvas source(20, 10);
  source.fillRect(0, 0, 5, 10);
  Canvas target(20, 10);
  target.drawImage(source, 0, 0);
  const Image snapshot = source.toImage();
  source.drawImage(source, 5, 0);
  source.drawImage(source, 10, 0);
  EXPECT_EQ(inkOf(source), 200);
  EXPECT_EQ(inkOf(target), 50);
  EXPECT_EQ(snapshot.toImageData().pixel(7, 5).a, 0);
}

TEST(Pixels, ArePutAsTheyAreWhateverTheState) {
  Random random(1);
  const ImageData pixels = noiseImage(10, 10, random).toImageData();
  Canvas canvas(30, 30);
  canvas.fillRect(0, 0, 30, 30);
  canvas.clip(Path2D("M0 0h1v1z"));
  canvas.scale(3, 3);
  canvas.setGlobalAlpha(0.1);
  canvas.putImageData(pixels, 5, 6);
  EXPECT_TRUE(canvas.getImageData(5, 6, 10, 10) == pixels);
  EXPECT_TRUE(canvas.getImageData(15, 16, -10, -10) == pixels);
  const int before = countOf(canvas, "transparent");
  canvas.putImageData(ImageData(10, 10), 20, 20, 2, 3, 4, 5);
  EXPECT_EQ(countOf(canvas, "transparent"), before + 20);
  EXPECT_EQ(alphaAt(canvas, 22, 23), 0);
  EXPECT_EQ(canvas.getImageData(-1, -1, 2, 2).pixel(0, 0).a, 0);
}

std::vector<int> redsOf(const Canvas& canvas, int from, int count, int y) {
  std::vector<int> reds;
  for (int x = from; x < from + count; ++x) reds.push_back(canvas.getImageData(x, y, 1, 1).pixel(0, 0).r);
  return reds;
}

// The expected levels are Chromium's.
TEST(Images, HighQualityEnlargesByMitchellsFilterAndBlendsTwoSizesToShrink) {
  const auto isClose = [](int actual, int expected) { return std::abs(actual - expected) <= 4; };
  Canvas canvas(64, 64);
  canvas.setImageSmoothingQuality("high");
  canvas.drawImage(imageOf(8, 1, [](int x, int) { return x == 4 ? Color("#c0c0c0") : Color("#404040"); }), 0, 0, 32, 4);
  EXPECT_EQ(redsOf(canvas, 9, 10, 0), (std::vector{64, 63, 61, 59, 65, 82, 114, 150, 174, 174}));
  canvas.drawImage(imageOf(64, 64, [](int x, int) { return Color(x % 4 < 2 ? "white" : "black"); }), 0, 0, 24, 24);
  EXPECT_TRUE(std::ranges::equal(redsOf(canvas, 3, 3, 4), std::vector{216, 128, 39}, isClose));
}

TEST(Images, EnlargedTenThousandTimesStillChangeTexelAtTheRightPixel) {
  const Image image = imageOf(4, 1, [](int x, int) { return Color(x < 2 ? "black" : "red"); });
  Canvas canvas(64, 8);
  canvas.setImageSmoothingEnabled(false);
  canvas.drawImage(image, 30 - 20'000, 0, 40'000, 10'000);
  EXPECT_EQ(redsOf(canvas, 28, 4, 0), (std::vector{0, 0, 255, 255}));
}

TEST(Images, AStampFromALargeCanvasShowsItAsItWasThen) {
  Random random(2);
  Canvas scratch(700, 500), stamped(200, 200), whole(200, 200);
  for (int i = 0; i < 200; ++i) {
    const Rect from{random.between(-10, 690), random.between(-10, 490), 40, 30};
    if (i % 50 < 10) scratch.drawImage(noiseImage(64, 64, random), from.x - 10, from.y - 10);
    const Rect to{random.between(0, 150), random.between(0, 150), i % 2 ? 60.0 : 10.0, i % 2 ? 45.0 : 7.5};
    stamped.drawImage(scratch, from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
    whole.drawImage(scratch.toImage(), from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
  }
  EXPECT_GT(inkOf(whole), 1000);
  EXPECT_LE(largestDifference(stamped, whole), 2);
}

}  // namespace
}  // namespace gesso::test
