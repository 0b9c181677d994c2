#include <gmock/gmock.h>
#include <gesso/anim/animation_machine.hpp>
#include <gesso/assets/sprite_sheet.hpp>
#include <gesso/state/state.hpp>

#include "support/map_files.hpp"
#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color clear{0, 0, 0, 0};

class Sheets : public testing::Test {
 protected:
  Sheets() { canvas.setImageSmoothingEnabled(false); }

  Result<SpriteSheet> load(const std::string& frames, const std::string& meta = "", const std::string& rest = "") {
    return loadSheet(files.write(
        "s.json", "{" + rest + R"("frames":)" + frames + R"(,"meta":{)" + meta + R"("image":"tiles.png"}})"));
  }

  /// Four frames of 0.1, 0.2, 0.1 and 0.3 seconds.
  SpriteSheet tagged(const std::string& tag) {
    const std::string box = R"({"frame":{"x":0,"y":0,"w":4,"h":4},"duration":)";
    return *load('[' + box + "100}," + box + "200}," + box + "100}," + box + "300}]",
                 R"("frameTags":[{"name":"t","from":1,"to":3,)" + tag + "}],");
  }

  Color pixel(int x, int y) const { return canvas.getImageData(x, y, 1, 1).pixel(0, 0); }

  MapFiles files;
  Canvas canvas{32, 32};
};

const char* const wholeFrame = R"([{"filename":"a","frame":{"x":4,"y":0,"w":4,"h":4}}])";

/// The frame in the middle of each tenth of a second.
std::string framesShown(SheetAnimation animation, int tenths, int stepsPerTenth = 6) {
  std::string shown;
  animation.update(0.05);
  for (; tenths > 0; --tenths) {
    shown += std::to_string(animation.frame());
    for (int step = 0; step < stepsPerTenth; ++step) animation.update(0.1 / stepsPerTenth);
  }
  return shown;
}

TEST_F(Sheets, HashFramesKeepTheFilesOrder) {
  const SpriteSheet sheet =
      *load(R"({"z 10":{"frame":{"x":0,"y":0,"w":1,"h":1}},"a 2":{"frame":{"x":1,"y":0,"w":2,"h":1}}})");
  EXPECT_EQ(sheet.frames()[0].name, "z 10");
  EXPECT_EQ(sheet.findFrame("a 2"), 1);
  EXPECT_EQ(sheet.frames()[1].size, (Vec2{2, 1}));
}

TEST_F(Sheets, ATrimmedRotatedFrameIsDrawnUprightInItsPlace) {
  const SpriteSheet sheet = *load(R"([{"frame":{"x":5,"y":1,"w":2,"h":6},"rotated":true,"pivot":{"x":0.5,"y":1},)"
                                  R"("spriteSourceSize":{"x":3,"y":1,"w":2,"h":6},"sourceSize":{"w":8,"h":10}}])");
  sheet.draw(canvas, 0, {4, 10});
  EXPECT_EQ(inkOf(canvas), 12);
  EXPECT_EQ(pixel(3, 1), texel(10, 1));  // Turning clockwise took the top left to the top right.
  EXPECT_EQ(pixel(4, 6), texel(5, 2));
}

TEST_F(Sheets, InnerPaddingIsLeftOut) {
  const SpriteSheet sheet = *load(R"([{"frame":{"x":4,"y":0,"w":4,"h":4},"sourceSize":{"w":9,"h":9},)"
                                  R"("spriteSourceSize":{"x":3,"y":3,"w":2,"h":2}}])");
  EXPECT_EQ(sheet.frames()[0].source, (Rect{5, 1, 2, 2}));
}

TEST_F(Sheets, FlipsAndScalesAboutThePivot) {
  load(wholeFrame)->draw(canvas, "a", {10, 10}, {.flipX = true, .scale = 2, .pivot = Vec2{0, 1}});
  EXPECT_EQ(inkOf(canvas), 64);
  EXPECT_EQ(pixel(9, 9), texel(4, 3));
  EXPECT_EQ(pixel(2, 2), texel(7, 0));
}

TEST_F(Sheets, ANineSliceKeepsItsCorners) {
  const SpriteSheet sheet =
      *load(wholeFrame, R"("slices":[{"name":"panel","keys":[{"frame":0,)"
                        R"("bounds":{"x":1,"y":0,"w":3,"h":4},"center":{"x":1,"y":1,"w":1,"h":1}}]}],)");
  sheet.drawSlice(canvas, "panel", {2, 2, 20, 10});
  EXPECT_EQ(inkOf(canvas), 200);
  EXPECT_EQ(pixel(2, 2), texel(5, 0));
  EXPECT_EQ(pixel(3, 3), texel(6, 1));
  EXPECT_EQ(pixel(20, 9), texel(6, 1));
  EXPECT_EQ(pixel(21, 10), texel(7, 2));
  sheet.drawSlice(canvas, "panel", {2, 20, 2, 3});
  EXPECT_EQ(inkOf(canvas), 206);
  EXPECT_EQ(pixel(4, 20), clear);
}

TEST_F(Sheets, ASliceHoldsUntilItsNextKey) {
  const SpriteSheet sheet = *load(wholeFrame, R"("slices":[{"name":"hit","keys":[)"
                                              R"({"frame":1,"bounds":{"x":1,"y":0,"w":1,"h":1},"pivot":{"x":2,"y":3}},)"
                                              R"({"frame":3,"bounds":{"x":2,"y":0,"w":1,"h":1}}]}],)");
  EXPECT_EQ(sheet.findSlice("hit", 0), nullptr);
  EXPECT_EQ(sheet.findSlice("hit", 2)->pivot, (Vec2{2, 3}));
  EXPECT_EQ(sheet.findSlice("hit", 9)->bounds.x, 2);
}

TEST_F(Sheets, AnAnimationMayUseFramesOfOtherPacks) {
  files.write("more.json", R"({"frames":{"b":{"frame":{"x":0,"y":0,"w":4,"h":4},)"
                           R"("borders":{"left":1,"top":0,"right":2,"bottom":1}}},"meta":{"image":"tiles.png"}})");
  const SpriteSheet sheet =
      *load(wholeFrame, R"("related_multi_packs":["more.json","s.json"],)", R"("animations":{"go":["b","a"]},)");
  EXPECT_EQ(sheet.frames().size(), 2);
  EXPECT_THAT(sheet.findTag("go")->frames, ElementsAre(1, 0));
  EXPECT_EQ(sheet.findSlice("b")->center, (Rect{1, 0, 1, 3}));
}

TEST_F(Sheets, FindsTheImageBesideItWhenItsPathIsStale) {
  for (const std::string meta : {"", R"("image":"old/tiles.png")", R"("image":"G:\\art\\tiles.png")"}) {
    const std::string json = R"({"meta":{)" + meta + R"(},"frames":)" + wholeFrame + '}';
    EXPECT_EQ(files.errorOf(loadSheet(files.write("tiles.json", json))), "no error");
  }
}

TEST_F(Sheets, TagsPlayInEachDirectionAtAnyRate) {
  for (const auto& [direction, expected] :
       std::vector<std::pair<std::string, std::string>>{{"forward", "112333112333"},
                                                        {"reverse", "333211333211"},
                                                        {"pingpong", "112333211233"},
                                                        {"pingpong_reverse", "333211233321"}}) {
    const SheetAnimation animation(tagged(R"("direction":")" + direction + '"'), "t");
    for (const int steps : {1, 3, 24}) EXPECT_EQ(framesShown(animation, 12, steps), expected) << direction;
  }
  EXPECT_EQ(framesShown(SheetAnimation(tagged(R"("repeat":1)")), 9), "011233301");
}

TEST_F(Sheets, ARepeatCountEndsOnTheLastFrameOnce) {
  const SpriteSheet sheet = tagged(R"("direction":"pingpong","repeat":"2")");
  SheetAnimation animation(sheet, "t");
  EXPECT_EQ(framesShown(animation, 13), "1123332111111");
  int endings = 0;
  for (int step = 1; step <= 100; ++step) {
    animation.update(1.0 / 60);
    endings += animation.justFinished();
    EXPECT_EQ(animation.finished(), step >= 54);
  }
  EXPECT_EQ(endings, 1);
  EXPECT_EQ(framesShown(SheetAnimation(sheet, "t", 1), 9), "112333333");
}

TEST_F(Sheets, AnAnimationIsAPlainValue) {
  const SpriteSheet sheet = tagged(R"("data":"")");
  SheetAnimation animation(sheet, "t");
  animation.update(0.25);
  const WarningLog log;
  EXPECT_TRUE(animation.play(sheet, "t"));
  EXPECT_FALSE(animation.play(sheet, "other"));
  sheet.draw(canvas, 4, {});
  EXPECT_EQ(log.messages().size(), 2);
  EXPECT_EQ(deserializeState<SheetAnimation>(serializeState(animation), "")->frame(), 2);

  AnimationMachine<SheetAnimation> machine{{"only", animation}};
  machine.update(0.1);
  EXPECT_EQ(machine.animation().frame(), 3);
}

TEST_F(Sheets, ErrorsNameTheFileThePlaceAndTheCause) {
  EXPECT_EQ(files.errorOf(load(R"({"a":{"frame":{"x":14,"y":0,"w":4,"h":4}}})")),
            R"(s.json: frame "a": is not inside its image of 16 x 4 pixels)");
  EXPECT_EQ(files.errorOf(load(R"([{"frame":{"x":0,"y":0,"w":4}}])")), R"(s.json: frame 0: "frame": "h" is missing)");
  EXPECT_EQ(files.errorOf(load(wholeFrame, R"("frameTags":[{"name":"t","from":0,"to":1}],)")),
            R"(s.json: tag "t": "to" must be a whole number from 0 to 0)");
  EXPECT_EQ(files.errorOf(load(wholeFrame, "", R"("animations":{"go":["b"]},)")),
            R"(s.json: animation "go": there is no frame "b")");
  EXPECT_EQ(files.errorOf(load("[]")), "s.json: has no frames");
  EXPECT_THAT(files.errorOf(load("[\n,")), HasSubstr("s.json: is not valid JSON: parse error at line 2"));
  std::filesystem::remove(files / "tiles.png");
  EXPECT_THAT(files.errorOf(load(wholeFrame)), HasSubstr("s.json: tiles.png: cannot read"));
}

}  // namespace
}  // namespace gesso::test
