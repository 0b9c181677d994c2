// Layers, runs and other canvases stay on the GPU, and look as they do on the CPU.

#include <gesso/canvas/context/offscreen_canvas.hpp>

#include <thread>

#include "app/gpu/fixture.hpp"
#include "support/map_files.hpp"
#include "support/random_scene.hpp"
#include "support/sprite_crowd.hpp"

namespace gesso::test {
namespace {

using GpuLayers = GpuTest;
using GpuRuns = GpuTest;
using GpuCanvases = GpuTest;

void drawBackground(Canvas& canvas) {
  canvas.setFillStyle("#345");
  canvas.fillRect(0, 0, canvas.width(), canvas.height());
}

TEST_F(GpuLayers, MatchTheCpuUnderEveryFilterWithNoReadOrUpload) {
  const SpriteCrowd crowd(1, 24);
  for (const char* filter : {"blur(1px)", "blur(3px) contrast(1.5)", "blur(30px)", "drop-shadow(-5px 7px 5px lime)",
                             "fill(red 50%)", "outline(3.5px yellow)", "palette(#28cad2 red, #ff0000 blue)",
                             "bloom(6px 30% 1.5)", "color-matrix(0 1 0 0 0 0 0 1 0 0 1 0 0 0 0.1 0 0 0 0.8 0)"}) {
    const auto draw = [&](Canvas& canvas) {
      drawBackground(canvas);
      canvas.setFilter(filter);
      canvas.drawImage(crowd.sheet, -7, 3);
      canvas.setShadowColor("#000");
      canvas.setShadowBlur(9);
      canvas.setShadowOffsetY(2.5);
      canvas.setGlobalAlpha(0.8);
      canvas.beginLayer();
      canvas.setFillStyle("red");
      canvas.fillRect(20, 40, 90, 12);
      canvas.drawImage(crowd.sheet, 9, 45);
      canvas.endLayer();
    };
    EXPECT_LE(differenceFromCpu(100, 80, draw), 5) << filter;
  }
  EXPECT_EQ(device->counts().pixelReads, 9);
  EXPECT_EQ(device->counts().imageUploads, 1);
}

TEST_F(GpuLayers, MatchTheCpuWhenNestedAndFlushedHalfWay) {
  for (int seed = 1; seed <= 30; ++seed) {
    const auto draw = [&](Canvas& canvas) {
      drawBackground(canvas);
      RandomScene scene(canvas, seed);
      canvas.beginLayer({.filter = "blur(2px)"});
      scene.draw(1);
      canvas.setGlobalAlpha(0.7);
      canvas.beginLayer();
      scene.draw(1);
      if (seed % 2 == 0) canvas.flush();
      scene.draw(1);
      canvas.endLayer();
      canvas.endLayer();
    };
    EXPECT_LE(differenceFromCpu(120, 90, draw), 6) << seed;
  }
}

TEST_F(GpuLayers, TakeAsManyDrawCallsForManyShadowsAsForOne) {
  const SpriteCrowd crowd(1, 16);
  const auto drawCallsFor = [&](int count) {
    Canvas canvas = gpuCanvas(400, 300);
    const Device::Counts before = device->counts();
    canvas.setShadowColor("black");
    canvas.setShadowBlur(8);
    for (int i = 0; i < count; ++i) {
      canvas.drawImage(crowd.sheet, 0, 0, 16, 16, i % 20 * 19, i % 17 * 16, 16, 16);
      canvas.fillRect(i % 19 * 20, i % 13 * 22, 9, 9);
    }
    canvas.flush();
    return device->counts().drawCalls - before.drawCalls;
  };
  EXPECT_EQ(drawCallsFor(200), drawCallsFor(1));
}

TEST_F(GpuRuns, MatchTheCpuWholeAndAsABatch) {
  for (int seed = 0; seed < 18; ++seed) {
    SpriteCrowd crowd(seed, 16);
    std::vector<SpriteInstance> sprites = crowd.make(600, static_cast<SpriteCrowd::Pose>(seed % 3), {200, 150});
    // So few show that rounding does not add up.
    for (std::size_t i = 0; i < sprites.size(); ++i) sprites[i].tint.a = i % 20 == 0 ? sprites[i].tint.a : 0;
    const auto draw = [&](Canvas& canvas) {
      if (seed % 4 != 0) drawBackground(canvas);
      canvas.setImageSmoothingEnabled(seed < 12 || seed % 3 == 2);
      canvas.clip(Path2D("M5 7H190V140H5z"));
      if (seed % 5 == 0) canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
      if (seed % 7 == 0) canvas.beginLayer();
      seed % 2 == 0 ? canvas.drawSprites(crowd.sheet, sprites) : canvas.drawSprites(SpriteBatch(crowd.sheet, sprites));
      if (seed % 7 == 0) canvas.endLayer();
    };
    EXPECT_LE(differenceFromCpu(200, 150, draw), 5) << seed;
  }
}

TEST_F(GpuRuns, SwitchToLighterAndBackInOneDrawCallOfCompactInstances) {
  for (const int count : {30, 100'000}) {
    const auto draw = [&](Canvas& canvas) {
      drawBackground(canvas);
      for (int i = 0; i < count; ++i) {
        canvas.setGlobalCompositeOperation(i % 2 == 0 ? CompositeOperation::Lighter : CompositeOperation::SourceOver);
        const CircleInstance disc{static_cast<float>(i < 30 ? 5 + 6 * i : -50), 9, 4.5, Color(200, 80, 10, 200)};
        canvas.fillCircles({&disc, 1});
      }
    };
    const Device::Counts before = device->counts();
    EXPECT_LE(differenceFromCpu(200, 20, draw), 3);
    EXPECT_EQ(device->counts().drawCalls - before.drawCalls, 1);
    EXPECT_EQ(device->counts().streamedBytes - before.streamedBytes, count * (count == 30 ? 64 : 16));
  }
}

TEST_F(GpuRuns, AddAlphaTooWhereTheCanvasIsNotOpaque) {
  const auto draw = [](Canvas& canvas) {
    drawBackground(canvas);
    canvas.clearRect(0, 0, 10, 20);
    canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
    canvas.setFillStyle("#f008");
    canvas.fillRect(5, 5, 3, 3);
  };
  EXPECT_LE(differenceFromCpu(20, 20, draw), 1);
}

TEST_F(GpuRuns, SendATileMapOnceHoweverItScrolls) {
  std::string cells;
  for (int i = 0; i < 100 * 100; ++i) cells += std::to_string(1 + i * 7 % 11 % 4) + ",";
  const TileMap map = *MapFiles().load(csvLayer(cells), R"(orientation="orthogonal" width="100" height="100")");
  std::int64_t sent = 0;
  for (int frame = 0; frame < 4; ++frame) {
    const auto draw = [&](Canvas& canvas) {
      canvas.setImageSmoothingEnabled(false);
      canvas.scale(2, 2);
      canvas.translate(-230 - 3.125 * frame, -240);
      map.draw(canvas);
    };
    EXPECT_EQ(differenceFromCpu(100, 100, draw), 0);
    if (frame == 0) sent = device->counts().streamedBytes;
  }
  EXPECT_GT(sent, 0);
  EXPECT_EQ(device->counts().streamedBytes, sent);
}

TEST_F(GpuCanvases, DrawOntoThemselvesAndThroughSmallerOnesWithNoRead) {
  const SpriteCrowd crowd(1, 24);
  for (const char* quality : {"low", "medium"}) {
    const std::int64_t readsBefore = device->counts().pixelReads;
    const auto draw = [&](Canvas& canvas) {
      drawBackground(canvas);
      canvas.drawImage(crowd.sheet, 3, 3);
      canvas.drawImage(canvas, 0, 0, 60, 30, 11, 33, 60, 30);
      Canvas small(20, 14);
      small.setImageSmoothingQuality(quality);
      small.drawImage(canvas, 0, 0, 20, 14);
      canvas.setFilter("blur(2px)");
      canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
      canvas.drawImage(small, 0, 0, 101, 70);
      small.reset();
      small.flush();
    };
    EXPECT_LE(differenceFromCpu(101, 70, draw), 6) << quality;
    EXPECT_EQ(device->counts().pixelReads - readsBefore, 1);
  }
}

/// Draws a second canvas, which may first gain a red pixel in column `frame`.
void showFrame(Canvas& canvas, Canvas& other, std::optional<int> frame) {
  other.setFillStyle("red");
  if (frame) other.fillRect(*frame, 0, 1, 1);
  canvas.reset();
  canvas.drawImage(other, 0, 0);
  canvas.flush();
}

TEST_F(GpuCanvases, MoveToTheGpuWhileTheyKeepChangingAndBackOnceTheySettle) {
  Canvas canvas = gpuCanvas(8, 1);
  Canvas other(8, 1);
  showFrame(canvas, other, 0);
  EXPECT_EQ(CanvasAccess::target(other), nullptr);
  showFrame(canvas, other, 1);
  const Device::Counts moved = device->counts();
  for (int frame = 2; frame < 6; ++frame) showFrame(canvas, other, frame);
  EXPECT_NE(CanvasAccess::target(other), nullptr);
  EXPECT_EQ(device->counts().imageUploads, moved.imageUploads);
  EXPECT_EQ(device->counts().pixelReads, 0);
  for (int frame = 0; frame < 130; ++frame) showFrame(canvas, other, std::nullopt);
  EXPECT_EQ(CanvasAccess::target(other), nullptr);
  EXPECT_EQ(inkOf(canvas), 6);
}

TEST_F(GpuCanvases, StayOnTheCpuOnceTheirPixelsAreRead) {
  Canvas canvas = gpuCanvas(8, 1);
  Canvas other(8, 1);
  for (int frame = 0; frame < 3; ++frame) showFrame(canvas, other, frame);
  for (int frame = 3; frame < 8; ++frame) {
    EXPECT_EQ(inkOf(other), frame);
    showFrame(canvas, other, frame);
  }
  EXPECT_EQ(device->counts().pixelReads, 1);
}

TEST_F(GpuCanvases, KeepTheirPicturesWhenTheGpuCloses) {
  Canvas other(8, 1);
  {
    Canvas canvas = gpuCanvas(8, 1);
    for (int frame = 0; frame < 5; ++frame) showFrame(canvas, other, frame);
  }
  device.reset();
  other.fillRect(7, 0, 1, 1);
  EXPECT_EQ(inkOf(other), 6);
}

TEST_F(GpuCanvases, ThatAnotherThreadMadeNeverMove) {
  Canvas canvas = gpuCanvas(8, 1);
  std::optional<Canvas> other;
  std::thread([&] { other.emplace(8, 1); }).join();
  for (int frame = 0; frame < 5; ++frame) showFrame(canvas, *other, frame);
  std::thread([&] { EXPECT_EQ(inkOf(*other), 5); }).join();
}

}  // namespace
}  // namespace gesso::test
