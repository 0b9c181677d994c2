// Runs of sprites and discs against the painter, which draws one thing at a time.

#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "support/sprite_crowd.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using Pose = SpriteCrowd::Pose;
constexpr Vec2 area{200, 150};

/// A clip with a mask keeps everything out of runs, though this one hides nothing.
void avoidRuns(Canvas& canvas) { canvas.clip(Path2D("M-900 -900L2000 -900L-900 2000z")); }

TEST(Runs, DrawEachSpriteAsThePainterDoes) {
  for (int seed = 0; seed < 600; ++seed) {
    SpriteCrowd crowd(seed, 24);
    const std::vector<SpriteInstance> sprites = crowd.make(1, static_cast<Pose>(seed % 3), {40, 40});
    const auto draw = [&](bool inRuns) {
      Canvas canvas(40, 40, {.threads = 1});
      canvas.setFillStyle("#48c9");
      canvas.fillRect(0, 0, 40, 40);
      if (!inRuns) avoidRuns(canvas);
      if (seed % 7 == 0) canvas.setGlobalCompositeOperation(CompositeOperation::Lighter);
      if (seed % 5 == 0) canvas.clip(Path2D(seed % 10 == 0 ? "M3 5h30v28h-30z" : "M3.5 5.2h30v28h-30z"));
      canvas.setImageSmoothingEnabled(seed % 4 != 0 || seed % 3 == 2);
      const auto& [source, transform, tint] = sprites.front();
      if (seed % 2 == 0) {
        canvas.drawSprites(crowd.sheet, sprites);
      } else {
        canvas.transform(transform);
        canvas.drawImage(crowd.sheet, source.x, source.y, source.width, source.height, 0, 0, source.width,
                         source.height);
      }
      return bytesOf(canvas);
    };
    EXPECT_LE(largestDifference(draw(true), draw(false)), 3) << seed;
  }
}

TEST(Runs, SkipOnlyWhatIsTransparentOrHiddenOnEverySimdTarget) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const int side : {5, 16, 31, 64, 130}) {
      for (const Pose pose : {Pose::Moved, Pose::Turned}) {
        SpriteCrowd crowd(side, side);
        const std::vector<SpriteInstance> sprites = crowd.make(side < 64 ? 400 : 80, pose, area);
        // A sprite that is flushed alone has no stamp.
        const auto draw = [&](bool alone) {
          Canvas canvas(200, 150);
          for (const SpriteInstance& sprite : sprites) {
            if (side % 2 == 0) {
              canvas.setTransform(sprite.transform);
              canvas.drawImage(crowd.sheet, sprite.source.x, 0, side, side, 0, 0, side, side);
            } else {
              canvas.drawSprites(crowd.sheet, {&sprite, 1});
            }
            if (alone) canvas.flush();
          }
          return bytesOf(canvas);
        };
        EXPECT_EQ(largestDifference(draw(false), draw(true)), 0) << hwy::TargetName(target) << ", " << side;
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Runs, DrawDiscsAsThePainterDoesWhileTheOperationChanges) {
  const auto draw = [](bool inRuns) {
    Canvas canvas(200, 150);
    if (!inRuns) avoidRuns(canvas);
    Random random(1);
    for (int i = 0; i < 60; ++i) {
      canvas.setGlobalCompositeOperation(i % 3 == 0 ? CompositeOperation::Lighter : CompositeOperation::SourceOver);
      canvas.setFillStyle(randomColor(random));
      canvas.beginPath();
      const int row = i / 10;
      canvas.arc(i % 10 * 22 - 0.3 * i, row * 30 + 0.1 * i, random.between(0.5, 12), 0, tau);
      canvas.fill();
    }
    return bytesOf(canvas);
  };
  EXPECT_LE(largestDifference(draw(true), draw(false)), 3);
}

TEST(Runs, LeaveALoneCircleAsTheCurrentPath) {
  Canvas canvas(40, 40);
  canvas.scale(2, 2);
  canvas.arc(5, 5, 3, 0, tau);
  canvas.fill();
  canvas.resetTransform();
  EXPECT_TRUE(canvas.isPointInPath(15, 10));
  EXPECT_FALSE(canvas.isPointInPath(17, 10));
  canvas.reset();
  canvas.arc(10, 10, 6, 0, tau);
  canvas.moveTo(36, 30);
  canvas.arc(30, 30, 6, 0, tau);
  canvas.fill();
  EXPECT_NEAR(inkOf(canvas), 2 * 36 * pi, 2);
}

TEST(SpriteBatch, DrawsAsItsSpritesDoUnderAnyTransform) {
  for (int seed = 0; seed < 36; ++seed) {
    SpriteCrowd crowd(seed, 16);
    const std::vector<SpriteInstance> sprites = crowd.make(6, static_cast<Pose>(seed % 3), area / 2);
    const Transform views[] = {Transform::translation({7, -3}),
                               Transform::scaling({2, -2}) * Transform::translation({0, -70}),
                               Transform::rotation(0.3),
                               {1, 0.9, 0, 1, 0, 0}};
    Canvas whole(200, 150);
    Canvas each(200, 150);
    whole.setTransform(views[seed % 4]);
    each.setTransform(views[seed % 4]);
    whole.drawSprites(SpriteBatch(crowd.sheet, sprites));
    each.drawSprites(crowd.sheet, sprites);
    EXPECT_GT(inkOf(each), 0);
    EXPECT_LE(largestDifference(whole, each), 3) << seed;
  }
}

TEST(SpriteBatch, LeavesNoSeamBetweenTilesFarFromTheOrigin) {
  const Image tile = imageOf(16, 16, [](int, int) { return Color("red"); });
  std::vector<SpriteBatch> halves;
  for (int half = 0; half < 2; ++half) {
    std::vector<SpriteInstance> tiles;
    for (int i = 0; i < 20; ++i)
      tiles.push_back({{0, 0, 16, 16}, Transform::translation({1e6 + 16 * (20 * half + i), 0})});
    halves.emplace_back(tile, tiles);
  }
  for (int step = 0; step < 200; ++step) {
    Canvas canvas(600, 1, {.threads = 1});
    canvas.scale(1.35, 1.35);
    canvas.translate(-1e6 - step * 0.5, 0);
    for (const SpriteBatch& batch : halves) canvas.drawSprites(batch, Color(255, 255, 255, 128));
    EXPECT_EQ(bytesOf(canvas), bytesOf([] {
                Canvas even(600, 1, {.threads = 1});
                even.setFillStyle(Color(255, 0, 0, 128));
                even.fillRect(0, 0, 600, 1);
                return even;
              }()))
        << step;
  }
}

TEST(CompactSprites, AreCentredScaledAndTurnedAndNeedAFrame) {
  const WarningLog warnings;
  const SpriteCrowd crowd(1, 16);
  const Rect frames[] = {{0, 0, 16, 16}, {48, 0, 16, 8}};
  const CompactSprite compact[] = {
      {20.25, 30, 1}, {50, 20.75, 0, 2}, {0, 0, 2}, {80, 40, 1, 1.5, 0.5, "#f808"}, {9, 9, 0, 0.03125}};
  std::vector<SpriteInstance> full;
  for (const CompactSprite& sprite : compact) {
    if (sprite.frame > 1) continue;
    const Rect& source = frames[sprite.frame];
    full.push_back({source,
                    Transform::translation({sprite.x, sprite.y}) * Transform::rotation(sprite.rotation) *
                        Transform::scaling({sprite.scale, sprite.scale}) * Transform::translation(source.size() / -2),
                    sprite.tint});
  }
  Canvas actual(100, 60);
  Canvas expected(100, 60);
  actual.drawSprites(crowd.sheet, frames, compact);
  expected.drawSprites(crowd.sheet, full);
  EXPECT_LE(largestDifference(actual, expected), 1);
  EXPECT_THAT(warnings.messages(), testing::ElementsAre(testing::HasSubstr("no frame of its number")));
}

}  // namespace
}  // namespace gesso::test
