// The GPU draws what the CPU draws. The CPU rounds down where GL rounds to nearest, which is a level or two a blend.

#include "app/gpu/fixture.hpp"
#include "support/pixel_font.hpp"
#include "support/random_scene.hpp"

namespace gesso::test {
namespace {

using GpuDrawing = GpuTest;

TEST_F(GpuDrawing, MatchesTheCpuOnThingsOfEveryKind) {
  for (int seed = 1; seed <= 300; ++seed) {
    const auto draw = [&](Canvas& canvas) {
      canvas.setFillStyle(seed % 2 ? "#c84" : "#48c9");
      canvas.fillRect(0, 0, 120, 90);
      RandomScene(canvas, seed).draw(3);
    };
    // A sample that falls on a hard stop, or between two unsmoothed texels, may go either way.
    EXPECT_LE(differenceFromCpu(120, 90, draw, 5), 6) << seed;
  }
}

TEST_F(GpuDrawing, MatchesTheCpuOnPixelText) {
  const Font font = tinyFont();
  const auto draw = [&](Canvas& canvas) {
    canvas.scale(3, 3);
    canvas.setFont(font.css(8));
    canvas.strokeText("LoTj", 2.3, 9);
    canvas.setFillStyle("gold");
    canvas.fillText("LoTj", 2.3, 9);
    canvas.setFont("10px sans-serif");
    canvas.setTextRendering("pixelated");
    canvas.fillParagraph({"Any ", {"font", "red"}}, {0, 12, 40, 18});
  };
  EXPECT_EQ(differenceFromCpu(120, 90, draw), 0);
}

TEST_F(GpuDrawing, MatchesTheCpuInEveryOperationUnderAClip) {
  for (int operation = 0; operation <= static_cast<int>(CompositeOperation::Luminosity); ++operation) {
    const auto draw = [&](Canvas& canvas) {
      Random random(1);
      canvas.drawImage(noiseImage(64, 64, random), 0, 0);
      canvas.clip(Path2D("M2 3L62 9L50 63L5 55z"));
      canvas.setGlobalCompositeOperation(static_cast<CompositeOperation>(operation));
      canvas.setFillStyle("#3a7bd5b0");
      canvas.fill(Path2D("M0 20Q32 -10 64 20L32 60z"));
    };
    EXPECT_LE(differenceFromCpu(64, 64, draw), 3) << operation;
  }
}

TEST_F(GpuDrawing, FadesTrailsRightOut) {
  const auto washed = [&](const char* color) {
    Canvas canvas = gpuCanvas(16, 16);
    canvas.setFillStyle("white");
    canvas.fillRect(0, 0, 16, 16);
    canvas.setFillStyle(color);
    for (int i = 0; i < 600; ++i) canvas.fillRect(0, 0, 16, 16);
    return canvas.getImageData(8, 8, 1, 1).pixel(0, 0);
  };
  EXPECT_EQ(washed("rgba(0,0,0,0.02)"), Color(0, 0, 0));
  EXPECT_LE(largestDifference(washed("rgba(26,26,46,0.1)"), Color(26, 26, 46)), 3);
}

TEST_F(GpuDrawing, LetsNoNeighbourInTheAtlasBleed) {
  Canvas canvas = gpuCanvas(64, 64);
  const Image images[] = {plainImage(3, 3, "magenta"), plainImage(3, 3, "lime"), plainImage(3, 3, "#f0f")};
  for (const Image& image : images) canvas.drawImage(image, 0, 0);
  canvas.drawImage(images[1], -0.3, -0.3, 64.7, 64.7);
  EXPECT_EQ(canvas.toImage().toImageData(), plainImage(64, 64, "lime").toImageData());
}

TEST_F(GpuDrawing, KeepsPixelsAcrossFlushesReadsAndMoves) {
  const auto draw = [&](Canvas& canvas) {
    Random random(2);
    const bool onGpu = CanvasAccess::target(canvas) != nullptr;
    canvas.putImageData(noiseImage(30, 20, random, true).toImageData(), 3, 4);
    canvas.flush();
    canvas.drawImage(canvas, 25, 11);
    CanvasAccess::useDevice(canvas, nullptr);
    canvas.putImageData(canvas.getImageData(5, 5, 10, 10), 50, 0);
    if (onGpu) CanvasAccess::useDevice(canvas, device.get());
    canvas.clearRect(10, 10, 5, 5);
  };
  EXPECT_EQ(differenceFromCpu(64, 48, draw), 0);
}

TEST_F(GpuDrawing, ShowsEachStateOfAnOffScreenCanvas) {
  Canvas canvas = gpuCanvas(30, 10);
  Canvas offScreen(10, 10);
  int x = 0;
  for (const char* color : {"#ff0000", "#00ff00", "#0000ff"}) {
    offScreen.setFillStyle(color);
    offScreen.fillRect(0, 0, 10, 10);
    canvas.drawImage(offScreen, x, 0);
    if (x == 0) canvas.flush();
    x += 10;
  }
  EXPECT_EQ(colorAt(canvas, 5, 5) + colorAt(canvas, 15, 5) + colorAt(canvas, 25, 5), "#ff0000#00ff00#0000ff");
}

TEST_F(GpuDrawing, DrawsAnImageBeyondTheTextureLimit) {
  open({.maxImageSide = 32});
  const auto draw = [](Canvas& canvas) {
    Random random(3);
    const Image image = noiseImage(50, 40, random);
    canvas.drawImage(image, 0, 0);
    canvas.rotate(0.3);
    canvas.drawImage(image, 40, 0, 70, 60);
    canvas.setFillStyle(Canvas::createPattern(image));
    canvas.fill(Path2D("M20 50h90l-40 40z"));
  };
  EXPECT_LE(differenceFromCpu(128, 128, draw), 4);
  EXPECT_EQ(device->counts().imageUploads, 0);

  open({});
  Canvas canvas = gpuCanvas(8, 1);
  canvas.drawImage(imageOf(maxImageSide, 1, [](int x, int) { return Color(x > 32'000 ? "red" : "blue"); }), -32'700, 0);
  EXPECT_EQ(colorAt(canvas, 4, 0), "#ff0000");
  EXPECT_FALSE(device->failed());
}

TEST_F(GpuDrawing, SplitsMasksThatDoNotFitOneSubmission) {
  const auto draw = [](Canvas& canvas) {
    canvas.clip(Path2D("M0 0H4000L3000 2900H500z"));
    canvas.setShadowColor("#0f0");
    canvas.setShadowBlur(3);
    canvas.setFillStyle("#f008");
    canvas.fill(Path2D("M10 20L3990 5L2000 2880z"));
    canvas.setShadowColor("transparent");
    canvas.fill(Path2D("M0 2000L3990 1000L3900 2880z"));
  };
  EXPECT_LE(differenceFromCpu(4000, 2900, draw), 4);
  EXPECT_GT(device->counts().drawCalls, 1);
}

TEST_F(GpuDrawing, GoesOnAfterASubmissionFillsInTheMiddleOfAPath) {
  // A dot in each of 16 tiles is 16 instances. Far fewer fills than a list holds make a whole submission.
  constexpr int tiles = 16;
  constexpr int fillsInASubmission = 65'536 / tiles;
  Path2D dots;
  for (int tile = 0; tile < tiles; ++tile) dots.addPath(Path2D("M2 2h2v2z"), Transform::translation({16.0 * tile, 0}));
  const auto drawCallsWith = [&](int fills, bool stripes) {
    const auto before = device->counts().drawCalls;
    const auto draw = [&](Canvas& canvas) {
      CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 256, 256);
      gradient.addColorStop(0, "red");
      gradient.addColorStop(1, "blue");
      canvas.setFillStyle(gradient);
      for (int i = 0; i < fills; ++i) canvas.fill(dots);
      for (int y = 0; stripes && y < 256; y += 8) canvas.rect(0, y, 256, 6);
      canvas.fill();
    };
    EXPECT_LE(differenceFromCpu(256, 256, draw), 2);
    return device->counts().drawCalls - before;
  };
  // The dots leave room for some of the stripes' tiles, but not for all.
  EXPECT_EQ(drawCallsWith(1, true), 1);
  EXPECT_EQ(drawCallsWith(fillsInASubmission - 1, false), 1);
  EXPECT_EQ(drawCallsWith(fillsInASubmission - 1, true), 2);
}

TEST_F(GpuDrawing, MatchesTheCpuAtHighQualityAndUnderGreatEnlargement) {
  Random random(4);
  const Image image = noiseImage(16, 16, random);
  for (const double scale : {0.4, 3.3, 1e4}) {
    const auto draw = [&](Canvas& canvas) {
      canvas.setImageSmoothingQuality("high");
      canvas.setImageSmoothingEnabled(scale < 100);
      canvas.drawImage(image, 30 - 8 * scale, 30 - 8 * scale, 16 * scale, 16 * scale);
    };
    EXPECT_LE(differenceFromCpu(64, 64, draw), 3) << scale;
  }
}

TEST_F(GpuDrawing, ErasesTrailsRightOut) {
  Canvas canvas = gpuCanvas(64, 64);
  canvas.fillRect(0, 0, 64, 64);
  canvas.setGlobalCompositeOperation(CompositeOperation::DestinationOut);
  canvas.setFillStyle("rgba(9, 9, 9, 0.05)");
  canvas.fillRect(0, 0, 64, 64);
  EXPECT_EQ(canvas.getImageData(9, 9, 1, 1).pixel(0, 0).a, 242);
  for (int i = 0; i < 200; ++i) canvas.fillRect(0, 0, 64, 64);
  EXPECT_EQ(canvas.getImageData(9, 9, 1, 1).pixel(0, 0).a, 0);
}

TEST_F(GpuDrawing, FadesTrailsToALightColorToo) {
  Canvas canvas = gpuCanvas(64, 64);
  canvas.fillRect(0, 0, 32, 64);
  canvas.setFillStyle("rgba(240, 230, 9, 0.05)");
  for (int i = 0; i < 200; ++i) canvas.fillRect(0, 0, 64, 64);
  EXPECT_EQ(colorAt(canvas, 9, 9), "#f0e609");
  EXPECT_EQ(colorAt(canvas, 50, 9), "#f0e609");
}

}  // namespace
}  // namespace gesso::test
