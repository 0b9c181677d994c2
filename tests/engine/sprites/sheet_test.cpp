#include <gmock/gmock.h>
#include <gesso/engine/sprites/sprite.hpp>
#include <gesso/sim/anim/animation_machine.hpp>
#include <gesso/sim/state/state.hpp>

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

TEST_F(Sheets, ATagThatIsPlayingGoesOnWithTheFramesOfAnotherSheet) {
  SheetAnimation animation(tagged(R"("direction":"forward")"), "t");
  animation.update(0.1);
  EXPECT_TRUE(animation.play(tagged(R"("direction":"reverse")"), "t"));
  EXPECT_EQ(framesShown(animation, 6), "332113");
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
  EXPECT_EQ(framesShown(SheetAnimation(sheet, "t", {.passes = 1}), 9), "112333333");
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

TEST_F(Sheets, TagsGetTheirOwnFramesWhateverWasExported) {
  // The frames of each tag, then any warning.
  const auto tagsOf = [&](std::initializer_list<std::string> names) {
    const WarningLog log;
    std::string frames;
    for (const std::string& name : names)
      frames += R"(,{"frame":{"x":0,"y":0,"w":4,"h":4},"filename":")" + name + "\"}";
    const SpriteSheet sheet =
        *load('[' + frames.substr(1) + ']', R"("frameTags":[{"name":"idle","from":0,"to":1},)"
                                            R"({"name":"jump 2","from":2,"to":4},{"name":"die","from":5,"to":5}],)");
    std::string text;
    for (const SheetTag& tag : sheet.tags()) {
      text += tag.name + ':';
      for (const int frame : tag.frames) text += std::to_string(frame);
      text += ' ';
    }
    return text + (log.messages().empty() ? "" : "warned");
  };
  EXPECT_EQ(tagsOf({"a1", "a2", "a3", "a4", "a5", "a6"}), "idle:01 jump 2:234 die:5 ");
  EXPECT_EQ(tagsOf({"f #jump 2 0.ase", "f #jump 2 1.ase", "f #jump 2 2.ase"}), "jump 2:012 ");
  EXPECT_EQ(tagsOf({"f #die.aseprite"}), "die:0 ");
  EXPECT_EQ(tagsOf({"f #die.ase", "f #idle 0.ase", "f #idle 1.ase"}), "idle:12 die:0 ");
  EXPECT_EQ(tagsOf({"f_die_0", "f_idle_0", "f_idle_1"}), "idle:12 die:0 ");
  EXPECT_EQ(tagsOf({"f 2.ase", "f 3.ase", "f 4.ase", "f 5.ase"}), "jump 2:012 die:3 ");
  EXPECT_EQ(tagsOf({"f 0.ase", "f 1.ase", "f 2.ase", "f 4.ase", "f 5.ase", "f 6.ase"}),
            "idle:01 jump 2:23 die:4 warned");
  EXPECT_EQ(tagsOf({"f 0.ase", "f 1.ase"}), "idle:01 warned");
  EXPECT_EQ(tagsOf({"f 0.ase", "f 1.ase", "f 2.ase"}), "jump 2:012 warned");
  EXPECT_EQ(tagsOf({"", "", "", ""}), "idle:01 jump 2:23 warned");
}

TEST_F(Sheets, OneThatWasRenamedWithItsImageFindsIt) {
  std::filesystem::rename(files / "tiles.png", files / "s.png");
  EXPECT_EQ(load(wholeFrame)->frames()[0].image.width(), 16);
}

TEST_F(Sheets, ErrorsNameTheFileThePlaceAndTheCause) {
  EXPECT_EQ(files.errorOf(load(R"({"a":{"frame":{"x":14,"y":0,"w":4,"h":4}}})")),
            R"(s.json: frame "a": is not inside its image of 16 x 4 pixels)");
  EXPECT_EQ(files.errorOf(load(R"([{"frame":{"x":0,"y":0,"w":4}}])")), R"(s.json: frame 0: "frame": "h" is missing)");
  EXPECT_EQ(files.errorOf(load(wholeFrame, R"("frameTags":[{"name":"t","from":1,"to":0}],)")),
            R"(s.json: tag "t": "to" must be a whole number from 1 to 1000000000)");
  EXPECT_EQ(files.errorOf(load(wholeFrame, "", R"("animations":{"go":["b"]},)")),
            R"(s.json: animation "go": there is no frame "b")");
  EXPECT_EQ(files.errorOf(load("[]")), "s.json: has no frames");
  EXPECT_THAT(files.errorOf(load("[\n,")), HasSubstr("s.json: is not valid JSON: parse error at line 2"));
  std::filesystem::remove(files / "tiles.png");
  EXPECT_THAT(files.errorOf(load(wholeFrame)), HasSubstr("s.json: tiles.png: cannot read"));
}

/// Two rows of a red and a lime cell, then a blue and a white one.
SpriteGrid fourCells() {
  ImageData pixels(2, 2);
  pixels.setPixel(0, 0, "red");
  pixels.setPixel(1, 0, "lime");
  pixels.setPixel(0, 1, "blue");
  pixels.setPixel(1, 1, "white");
  return {Image(pixels), {1, 1}};
}

TEST_F(Sheets, AGridIsOneMoreWayToMakeOne) {
  const WarningLog log;
  const SpriteSheet sheet(fourCells(), {{"down", {.cells = {{1, 0}, {1, 1}}, .frameTime = 0.2, .loop = false}},
                                        {"outside", FlipbookClip::strip(3)}});
  EXPECT_THAT(log.messages(), ElementsAre(HasSubstr("outside")));
  EXPECT_EQ(framesShown(SheetAnimation(sheet), 6), "012301");
  EXPECT_EQ(framesShown(SheetAnimation(sheet, "down"), 6), "113333");
  EXPECT_EQ(framesShown(SheetAnimation(sheet, "down", {.passes = forever}), 6), "113311");
  sheet.draw(canvas, 2, {16, 16}, {.scale = 8});
  EXPECT_EQ(pixel(16, 16), Color("blue"));
}

TEST_F(Sheets, OneOfAGridComesBackFromASave) {
  const Image image = tagged(R"("data":"")").frames()[0].image;
  const Sprite sprite({}, SpriteSheet({image, {4, 4}}, {{"walk", FlipbookClip::strip(3)}}));
  const Sprite loaded = *deserializeState<Sprite>(serializeState(sprite), "s");
  EXPECT_EQ(loaded.sheet.frames().size(), 4);
  EXPECT_EQ(hashState(loaded), hashState(sprite));
}

TEST_F(Sheets, ASpritePlaysTheTagsOfOne) {
  Sprite sprite({}, tagged(R"("repeat":1)"));
  EXPECT_EQ(sprite.playing(), "t");
  sprite.update(0.25);
  EXPECT_EQ(sprite.flipbook().cell().column, 2);
  sprite.update(0.35);
  EXPECT_TRUE(sprite.flipbook().justFinished());

  // The right half of a frame that was twice as wide before it was trimmed.
  const SpriteSheet trimmed = *load(R"([{"frame":{"x":0,"y":0,"w":4,"h":4},"sourceSize":{"w":8,"h":4},
                                         "spriteSourceSize":{"x":4,"y":0,"w":4,"h":4}}])");
  Sprite({.position = {16, 16}}, trimmed).draw(canvas);
  EXPECT_EQ(pixel(15, 16), clear);
  EXPECT_NE(pixel(16, 16), clear);
}

TEST_F(Sheets, AMachineCrossFadesItsTags) {
  const SpriteSheet sheet(fourCells(), {{"red", {.cells = {{0, 0}}}}, {"blue", {.cells = {{0, 1}}}}});
  AnimationMachine<SheetAnimation> machine{{"a", SheetAnimation(sheet, "red")},
                                           {"b", SheetAnimation(sheet, "blue"), {}, 1}};
  machine.set("b");
  machine.update(0.5);
  drawAnimation(canvas, sheet, machine, {0, 0, 32, 32});
  EXPECT_NEAR(pixel(16, 16).r, 128, 1);
  EXPECT_NEAR(pixel(16, 16).b, 128, 1);
  EXPECT_EQ(pixel(16, 16).a, 255);
}

TEST_F(Sheets, AnotherCountOfPassesRestartsWhatIsPlaying) {
  const std::vector<NamedClip> clips{{"walk", FlipbookClip::strip(2)}};
  for (Sprite sprite : {Sprite({}, fourCells(), clips), Sprite({}, SpriteSheet(fourCells(), clips))}) {
    sprite.update(1);
    for (int step = 1; step <= 5; ++step) {
      sprite.play("walk", {.passes = 2});
      sprite.update(0.1);
      EXPECT_EQ(sprite.justFinished(), step == 4);
    }
    EXPECT_TRUE(sprite.finished());
  }
}

}  // namespace
}  // namespace gesso::test
