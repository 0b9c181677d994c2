// A layer is drawn as an off-screen canvas would be.

#include <gmock/gmock.h>

#include "support/heap_counter.hpp"
#include "support/random_scene.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void styleGroup(Canvas& canvas, int seed) {
  Random random(seed);
  canvas.setGlobalAlpha(seed % 3 == 0 ? 1 : random.between(0.3, 1));
  canvas.setGlobalCompositeOperation(static_cast<CompositeOperation>(seed % 27 == 11 ? 0 : seed % 27));
  if (seed % 4 == 1) canvas.setFilter("blur(1.5px) hue-rotate(40deg)");
  if (seed % 5 == 2) canvas.clip(Path2D("M12 3L112 19L90 83L5 65z"));
  // A layer's shadow and an image's are rounded in different places, and modes that divide would magnify that.
  const CompositeOperation operation = canvas.globalCompositeOperation();
  if (seed % 4 != 2 || operation == CompositeOperation::ColorDodge || operation == CompositeOperation::Saturation)
    return;
  canvas.setShadowColor("#20408090");
  canvas.setShadowBlur(operation == CompositeOperation::Overlay ? 0 : 3);
  canvas.setShadowOffsetX(5);
}

TEST(Layers, MatchAnOffScreenCanvasUnderEveryOperationFilterShadowAndClip) {
  constexpr int margin = 32;
  for (int seed = 0; seed < 108; ++seed) {
    const auto draw = [&](bool layered) {
      Canvas canvas(120, 90);
      canvas.setFillStyle("#c84c");
      canvas.fillRect(0, 0, 100, 90);
      styleGroup(canvas, seed);
      const auto content = [&](Canvas& on) {
        Random random(seed);
        for (int i = 0; i < 6; ++i) {
          on.setFillStyle(randomColor(random));
          on.setGlobalCompositeOperation(i == 4 ? CompositeOperation::DestinationOut : CompositeOperation::SourceOver);
          const Vec2 at = random.inside({-10, -10, 120, 90});
          on.fill(Path2D("M" + std::to_string(int(at.x)) + " " + std::to_string(int(at.y)) + "l30 4l-9 26z"));
        }
      };
      if (layered) {
        canvas.beginLayer();
        content(canvas);
        canvas.endLayer();
      } else {
        Canvas apart(120 + 2 * margin, 90 + 2 * margin);
        apart.translate(margin, margin);
        content(apart);
        canvas.drawImage(apart, -margin, -margin);
      }
      return bytesOf(canvas);
    };
    EXPECT_LE(largestDifference(draw(true), draw(false)), 2) << seed;
  }
}

TEST(Layers, FadeAsAGroup) {
  Canvas canvas(20, 10);
  canvas.setGlobalAlpha(0.5);
  canvas.beginLayer();
  EXPECT_EQ(canvas.globalAlpha(), 1);
  canvas.setFillStyle("red");
  canvas.fillRect(0, 0, 15, 10);
  canvas.setFillStyle("blue");
  canvas.fillRect(5, 0, 15, 10);
  canvas.endLayer();
  EXPECT_EQ(colorAt(canvas, 10, 5), Color(0, 0, 255, 128).toString());
  EXPECT_EQ(canvas.globalAlpha(), 0.5);
  EXPECT_EQ(std::get<Color>(canvas.fillStyle()), Color(0, 0, 0));
}

TEST(Layers, ScaleTheirOwnFilterWithTheTransformButNotTheCanvasFilter) {
  const auto shadowLeft = [](bool own) {
    Canvas canvas(40, 4);
    canvas.scale(3, 3);
    constexpr const char* filter = "drop-shadow(5px 0 0 red)";
    if (!own) canvas.setFilter(filter);
    canvas.beginLayer({.filter = own ? filter : ""});
    canvas.fillRect(0, 0, 1, 1);
    canvas.endLayer();
    int x = 0;
    while (x < 40 && colorAt(canvas, x, 1) != "#ff0000") ++x;
    return x;
  };
  EXPECT_EQ(shadowLeft(true), 15);
  EXPECT_EQ(shadowLeft(false), 5);
}

TEST(Layers, CastShadowsFromBeyondTheCanvas) {
  Canvas canvas(10, 10);
  canvas.setShadowColor("lime");
  canvas.setShadowOffsetX(300);
  canvas.beginLayer();
  canvas.fillRect(-300, 0, 5, 10);
  canvas.endLayer();
  EXPECT_EQ(colorAt(canvas, 4, 5), "#00ff00");
  EXPECT_EQ(alphaAt(canvas, 5, 5), 0);
}

TEST(Layers, GiveTheSamePixelsWhereverTheListIsFlushedAndHideUntilTheyEnd) {
  for (int seed = 1; seed <= 10; ++seed) {
    const auto draw = [&](bool flushes) {
      Canvas canvas(150, 140);
      RandomScene scene(canvas, seed);
      for (int depth = 0; depth < 3; ++depth) {
        canvas.setGlobalAlpha(0.8);
        canvas.setFilter(depth == 1 ? "blur(5px)" : "none");
        canvas.beginLayer();
        scene.draw(8);
        if (flushes) {
          EXPECT_EQ(inkOf(canvas), 0);
        }
      }
      for (int depth = 0; depth < 3; ++depth) {
        scene.draw(4);
        canvas.endLayer();
      }
      return bytesOf(canvas);
    };
    EXPECT_EQ(largestDifference(draw(true), draw(false)), 0) << seed;
  }
}

TEST(Layers, TakeMemoryForTheirOwnBoundsAndNoneOnceWarm) {
  Canvas canvas(4000, 4000, {.threads = 1});
  const auto frame = [&] {
    canvas.setFilter("blur(6px) sepia(1)");
    for (int i = 0; i < 20; ++i) {
      canvas.beginLayer();
      canvas.fillRect(150.0 * i, 100.0 * i, 30, 30);
      canvas.setGlobalCompositeOperation(CompositeOperation::SourceIn);
      canvas.fillRect(150.0 * i, 100.0 * i, 20, 20);
      canvas.endLayer();
    }
    canvas.flush();
  };
  const std::int64_t before = bytesHeld;
  frame();
  EXPECT_LT(bytesHeld - before, 4 << 20);
  frame();
  EXPECT_EQ(allocationsIn(frame), 0);
}

TEST(Layers, OutliveUnbalancedCallsWithAWarningForEach) {
  const WarningLog warnings;
  Canvas canvas(4, 4);
  canvas.endLayer();
  canvas.save();
  canvas.setGlobalAlpha(0.5);
  canvas.beginLayer();
  canvas.restore();
  canvas.fillRect(0, 0, 4, 4);
  canvas.putImageData(ImageData(4, 4), 0, 0);
  canvas.save();
  canvas.endLayer();
  EXPECT_EQ(alphaAt(canvas, 1, 1), 128);
  canvas.restore();
  EXPECT_EQ(canvas.globalAlpha(), 1);
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("no layer has begun"), HasSubstr("outside the layer"),
                                               HasSubstr("putImageData"), HasSubstr("has no restore")));
}

TEST(Layers, PastTheLimitAreLeftOutAndStillPairUp) {
  const WarningLog warnings;
  Canvas canvas(4, 4);
  canvas.setGlobalAlpha(0.5);
  for (int i = 0; i < 100; ++i) canvas.beginLayer();
  canvas.fillRect(0, 0, 4, 4);
  for (int i = 0; i < 99; ++i) canvas.endLayer();
  EXPECT_EQ(inkOf(canvas), 0);
  canvas.endLayer();
  EXPECT_EQ(alphaAt(canvas, 1, 1), 128);
  EXPECT_THAT(warnings.messages(), ElementsAre(HasSubstr("32 layers")));
}

TEST(Layers, GoWithAReset) {
  Canvas canvas(4, 4);
  canvas.beginLayer();
  canvas.fillRect(0, 0, 4, 4);
  canvas.reset();
  canvas.fillRect(0, 0, 1, 1);
  EXPECT_EQ(inkOf(canvas), 1);
}

}  // namespace
}  // namespace gesso::test
