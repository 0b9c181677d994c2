#include <gesso/engine/draw/easing_plot.hpp>
#include <gesso/engine/draw/objects.hpp>
#include <gesso/engine/draw/particles.hpp>
#include <gesso/engine/draw/scenes.hpp>
#include <gesso/engine/draw/shapes.hpp>
#include <gesso/engine/sprites/sprite.hpp>
#include <gesso/engine/testing/harness.hpp>
#include <gesso/engine/ui/hud.hpp>
#include <gesso/sim/state/state.hpp>

#include "support/picture.hpp"
#include "support/step_rates.hpp"
#include "support/warning_log.hpp"

#include <set>

namespace gesso::test {
namespace {

class Drawing : public ::testing::Test {
 protected:
  Color pixel(int x, int y) const { return canvas.getImageData(x, y, 1, 1).pixel(0, 0); }

  Canvas canvas{200, 200};
  Random random;
};

TEST_F(Drawing, NoHelperChangesTheDrawingState) {
  canvas.translate(3, 4);
  canvas.setFillStyle("teal");
  canvas.setStrokeStyle("navy");
  canvas.setLineDash({1, 2});
  const auto state = [&] {
    return std::tuple(canvas.getTransform(), canvas.fillStyle(), canvas.strokeStyle(), canvas.getLineDash(),
                      canvas.lineWidth(), canvas.lineCap(), canvas.globalAlpha(), canvas.globalCompositeOperation(),
                      canvas.font(), canvas.textAlign());
  };
  const auto before = state();
  Particles particles;
  particles.burst(random, {}, 3);
  drawEasingPlot(canvas, Ease::OutBack, {0, 0, 50, 50});
  drawObject(canvas, Object({.rotation = 1, .alpha = 0.5}));
  drawGroundShadow(canvas, Body({.radius = 9}));
  drawParticles(canvas, particles, {}, {.additive = true});
  drawWall(canvas, {CircleArc{{}, 9}});
  drawFlipper(canvas, {});
  drawGlow(canvas, {}, 9, "red");
  strokeCircle(canvas, {}, 9, Color("red"), 4);
  fillPath(canvas, Path2D("M0 0h9v9z"), "red");
  fadeTrails(canvas, {.dt = 0.1});
  drawTransition(canvas, {.style = TransitionStyle::Iris}, 0.5);
  drawLabel(canvas, "text", {}, {.align = TextAlign::Right});
  drawHints(canvas, {{"Space", "jump"}});
  drawProgressBar(canvas, {0, 0, 50, 5}, 0.5);
  EXPECT_TRUE(state() == before);
}

TEST_F(Drawing, FillPathFollowsItsRule) {
  const Path2D nested("M0 0h90v90h-90z M30 30h30v30h-30z");  // Both run clockwise.
  fillPath(canvas, nested, "red");
  EXPECT_EQ(pixel(45, 45), Color("red"));
  fillPath(canvas, nested, "blue", FillRule::EvenOdd);
  EXPECT_EQ(pixel(15, 45), Color("blue"));
  EXPECT_EQ(pixel(45, 45), Color("red"));
  EXPECT_EQ(pixel(95, 45).a, 0);
}

TEST_F(Drawing, AnEasingPlotHasABorderADashedDiagonalAndUnclippedOvershoot) {
  drawEasingPlot(canvas, Ease::OutBack, {0, 50, 200, 100});
  EXPECT_EQ(colorAt(canvas, 199, 100), "#dddddd");
  EXPECT_EQ(colorAt(canvas, 116, 40), "#4d7cff");  // Its peak is 1.1, at 0.58.
  double diagonalInk = 0;
  for (int x = 82; x < 118; ++x) {
    for (int y = 85; y < 115; ++y) diagonalInk += alphaAt(canvas, x, y) / 255.0;
  }
  EXPECT_NEAR(diagonalInk, 36 * std::sqrt(1.25) / 2, 1);
}

TEST_F(Drawing, AnObjectIsDrawnInsideItsBoundsUnderItsAlpha) {
  const Object object({.position = {100, 100}, .rotation = 0.5, .scale = 2, .alpha = 0.6});
  canvas.setGlobalAlpha(0.5);
  drawObject(canvas, object);
  EXPECT_LE(largestDifference(pixel(100, 100), Color("#3498db").withAlpha(0.3)), 2);
  EXPECT_NEAR(inkOf(canvas), 64 * 64 * 0.3, 15);
  const Rect bounds = object.bounds().grown(1);
  canvas.clearRect(bounds.x, bounds.y, bounds.width, bounds.height);
  EXPECT_EQ(inkOf(canvas), 0);
}

struct Untidy : Object {
  void update(double /*dt*/) { alive = position.x < 150; }
  void draw(Canvas& canvas) const {
    canvas.setFillStyle("red");
    canvas.translate(position.x, position.y);
    canvas.fillRect(0, 0, 40, 40);
  }
};

TEST_F(Drawing, AListDrawsTheLivingAndVisibleInOrderAndNoStateLeaks) {
  ObjectList<std::variant<Untidy, Object>> list;
  list.add(Untidy{{{.position = {20, 20}}}});
  list.add(Object({.position = {60, 60}}));
  list.add(Untidy{{{.position = {150, 0}}}});
  list.add(Untidy{{{.position = {0, 150}, .visible = false}}});
  list.update(0);
  drawObjects(canvas, list);
  EXPECT_EQ(colorAt(canvas, 25, 25), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 50, 50), "#3498db");
  EXPECT_EQ(inkOf(canvas), 40 * 40 + 32 * 32 - 16 * 16);
}

TEST_F(Drawing, AGroundShadowGrowsAndDarkensAsTheBallNears) {
  drawGroundShadow(canvas, Body({.position = {100, 145}, .radius = 40}));
  EXPECT_EQ(pixel(100, 195), Color("black").withAlpha(0.75 * 0.3));
  EXPECT_NEAR(inkOf(canvas), pi * 30 * 3.75 * 0.75 * 0.3, 1.5);
  canvas.reset();
  drawGroundShadow(canvas, Body({.position = {100, -50}, .radius = 40}));
  EXPECT_EQ(inkOf(canvas), 0);
}

TEST_F(Drawing, WallsAndFlippersAreDrawnAtTheirExactSize) {
  const auto inkOfWall = [&](const Wall& wall) {
    canvas.reset();
    drawWall(canvas, wall);
    return inkOf(canvas);
  };
  EXPECT_NEAR(inkOfWall({LineSegment{{20, 20}, {80, 100}}, 10}), 1000 + 25 * pi, 5);
  EXPECT_NEAR(inkOfWall({CircleArc{{100, 100}, 50, pi, 0}, 10}), 500 * pi + 25 * pi, 8);
  EXPECT_EQ(alphaAt(canvas, 100, 50), 255);
  EXPECT_NEAR(inkOfWall({Circle{{100, 100}, 15}, 10}), 400 * pi, 5);
  canvas.reset();
  drawFlipper(canvas, Flipper({.pivot = {50, 50}, .length = 50, .pivotRadius = 40, .tipRadius = 10}));
  // Two trapezia, and the sectors that the tangents leave of each circle.
  EXPECT_NEAR(inkOf(canvas), 40 * 50 + 1600 * (pi - std::acos(0.6)) + 100 * std::acos(0.6), 20);
}

TEST_F(Drawing, SpringsHaveTheirUsualLook) {
  SpringNetwork network;
  network.add({.position = {20, 20}, .pinned = true});
  network.add({.position = {120, 20}});
  network.connect(0, 1, 100, 1, 1);
  drawSprings(canvas, network);
  EXPECT_EQ(colorAt(canvas, 20, 20), "#ff6b6b");
  EXPECT_EQ(colorAt(canvas, 120, 20), "#4d7cff");
  EXPECT_EQ(colorAt(canvas, 70, 19), "#999999");
  EXPECT_NEAR(inkOf(canvas), 2 * pi * 64 + 2 * 84, 3);
}

TEST_F(Drawing, ParticlesAreCirclesOrImagesAndMayAddTheirLight) {
  Particles particles;
  particles.burst(random, {150, 150}, 1, {.radius = 9, .lifetime = 0.1});
  particles.update(0.1);
  particles.burst(random, {50, 50}, 600, {.radius = 10, .color = {0, 60, 0}});
  drawParticles(canvas, particles, {});
  EXPECT_EQ(pixel(50, 50), Color(0, 60, 0));
  EXPECT_EQ(alphaAt(canvas, 41, 41) + alphaAt(canvas, 150, 150), 0);
  drawParticles(canvas, particles, {}, {.additive = true, .image = imageOf(4, 4, [](int, int) { return "white"; })});
  EXPECT_EQ(pixel(41, 41), Color(0, 255, 0));
}

TEST(Trails, HalveInAboutATenthOfASecondAndEndInPureBlackAtAnyRate) {
  atAnyRate([](Rate rate) {
    for (const Color background : {Color(0, 0, 0), Color(26, 26, 46), Color(255, 255, 255)}) {
      Canvas canvas(4, 4);
      const Color ink = background.r == 255 ? Color(0, 0, 0) : Color(255, 255, 255);
      fillBox(canvas, {0, 0, 4, 4}, ink);
      double time = 0;
      const auto fade = [&](double dt) { fadeTrails(canvas, {.dt = dt, .time = time += dt}, {.color = background}); };
      rate.run(std::log(2) / 6.32163, fade);
      EXPECT_NEAR(canvas.getImageData(1, 1, 1, 1).pixel(0, 0).r, (ink.r + background.r) / 2.0, 13);
      rate.run(3, fade);
      EXPECT_LE(largestDifference(canvas.getImageData(1, 1, 1, 1).pixel(0, 0), background),
                background == Color() ? 0 : 10);
    }
  });
}

struct Painted {
  Color color;
  double width = 200;

  void draw(Canvas& canvas, const Frame& frame, const std::string& title) const {
    EXPECT_EQ(title, "context");
    canvas.scale(1, frame.alpha);
    fillBox(canvas, {0, 0, width, 200}, color);
  }
};

TEST_F(Drawing, ScenesAreDrawnFromTheBottomUpAndFrozenOnesStandStill) {
  Scenes<Painted> scenes;
  const std::string context = "context";
  drawScenes(canvas, scenes, {}, context);
  EXPECT_EQ(inkOf(canvas), 0);
  scenes.change(Painted{"red"});
  scenes.push(Painted{"lime", 50});
  drawScenes(canvas, scenes, {.alpha = 0.5}, context);
  EXPECT_EQ(colorAt(canvas, 10, 99), "#00ff00");
  EXPECT_EQ(colorAt(canvas, 10, 199), "#ff0000");
}

TEST_F(Drawing, EveryTransitionGoesFromClearToCovered) {
  for (const TransitionStyle style : {TransitionStyle::Fade, TransitionStyle::Wipe, TransitionStyle::Iris}) {
    std::vector<double> covered;
    for (const double cover : {0.0, 0.5, 1.0}) {
      canvas.reset();
      drawTransition(canvas, {.style = style}, cover);
      covered.push_back(inkOf(canvas) / (200 * 200));
    }
    EXPECT_EQ(covered[0], 0);
    EXPECT_NEAR(covered[1], style == TransitionStyle::Iris ? 1 - pi / 8 : 0.5, 0.01);
    EXPECT_EQ(covered[2], 1);
  }
}

TEST_F(Drawing, TheWorldGoesThroughTheCameraAndTheInterfaceDoesNot) {
  Camera camera({.size = {200, 200}, .zoom = 2});
  camera.teleport({1000, 500});
  drawThrough(canvas, camera, {}, [&] { fillBox(canvas, {1000, 500, 5, 5}, Color("red")); });
  fillBox(canvas, {0, 0, 5, 5}, Color("blue"));
  EXPECT_EQ(colorAt(canvas, 109, 109), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 4, 4), "#0000ff");
}

TEST_F(Drawing, ACameraWithAViewportDrawsOnlyInsideItAndLeavesThePathAlone) {
  const WarningLog log;
  canvas.rect(0, 0, 5, 5);
  drawThrough(canvas, Camera({.viewport = Rect{20, 30, 40, 50}}), {}, [&] { canvas.fillRect(-500, 10, 1000, 1000); });
  canvas.setFillStyle("blue");
  canvas.fill();
  const ImageData pixels = canvas.getImageData(0, 0, 100, 100);
  for (int i = 0; i < 100 * 100; ++i) {
    const Vec2 at{i % 100 + 0.5, std::floor(i / 100.0) + 0.5};
    const Color inView = Rect{20, 40, 40, 40}.contains(at) ? Color("black") : Color("transparent");
    ASSERT_EQ(pixels.pixel(i % 100, i / 100), (Rect{0, 0, 5, 5}.contains(at) ? Color("blue") : inView)) << i;
  }
  EXPECT_TRUE(log.messages().empty());
}

/// Three cells by three. Its channels tell the column, the row, and the left half of a cell from the right.
SpriteGrid codedGrid() {
  return {imageOf(12, 12, [](int x, int y) { return Color(x / 4 * 100, y / 4 * 100, x % 4 < 2 ? 0 : 200); }), {4, 4}};
}

TEST_F(Drawing, NeighbouringCellsNeverBleedIn) {
  for (const double side : {1.7, 5.3, 77.7}) {
    canvas.reset();
    drawCell(canvas, codedGrid(), {1, 1}, {10.4, 10.7, side, side});
    const ImageData pixels = canvas.getImageData(0, 0, 100, 100);
    for (int i = 0; i < 100 * 100; ++i) {
      const Color color = pixels.pixel(i % 100, i / 100);
      const double rounding = 255.0 / color.a;
      ASSERT_TRUE(color.a == 0 || (std::abs(color.r - 100) <= rounding && std::abs(color.g - 100) <= rounding)) << side;
    }
    // A cell's edges fall on whole pixels, so that cells meet without a seam.
    EXPECT_EQ(inkOf(canvas), (std::round(10.4 + side) - 10) * (std::round(10.7 + side) - 11));
  }
}

TEST_F(Drawing, ASpriteIsCentredStretchedFlippedAndTinted) {
  Sprite sprite({.position = {100, 100}, .size = {80, 40}}, codedGrid(), {{"only", {{{2, 1}}}}});
  sprite.draw(canvas);
  EXPECT_EQ(inkOf(canvas), 80 * 40);
  EXPECT_EQ(pixel(60, 80), Color(200, 100, 0));
  sprite.look = {.flipX = true, .tint = {0, 255, 255}};
  sprite.draw(canvas);
  EXPECT_EQ(pixel(60, 80), Color(0, 100, 200));
  canvas.reset();
  sprite.visible = false;
  sprite.draw(canvas);
  EXPECT_EQ(inkOf(canvas), 0);
}

TEST_F(Drawing, ACrossFadeOfOpaqueCellsStaysOpaque) {
  AnimationMachine<Flipbook> machine{{"a", FlipbookClip{{{0, 0}}}},
                                     {.name = "b", .animation = FlipbookClip{{{2, 0}}}, .fade = 1}};
  machine.set("b");
  machine.update(0.25);
  drawAnimation(canvas, codedGrid(), machine, {0, 0, 40, 40});
  EXPECT_LE(largestDifference(pixel(2, 2), Color(50, 0, 0)), 1);
}

TEST_F(Drawing, AMissingImageOrCellDrawsNothingAndIsReportedOnce) {
  const WarningLog log;
  for (int frame = 0; frame < 2; ++frame) {
    drawCell(canvas, codedGrid(), {3, 0}, {0, 0, 9, 9});
    drawCell(canvas, codedGrid(), {}, {0, 0, 0, 9});
    Sprite().draw(canvas);
  }
  EXPECT_EQ(inkOf(canvas), 0);
  EXPECT_EQ(log.messages().size(), 2U);
}

TEST(Sprite, PlayingTheCurrentClipGoesOnAndAnotherStartsAtOnce) {
  const WarningLog log;
  Sprite sprite({.velocity = {4, 0}}, {},
                {{"idle", FlipbookClip::strip(4)},
                 {"run", FlipbookClip::strip(4, 10, 1)},
                 {"empty", {}},
                 {"still", {{{1, 1}}, 0}}});
  sprite.update(0.25);
  const Sprite before = sprite;
  EXPECT_TRUE(sprite.play("idle"));
  EXPECT_FALSE(sprite.play("typo") || sprite.play("empty"));
  EXPECT_TRUE(diffStates(sprite, before).empty());
  EXPECT_EQ(sprite.flipbook().cell(), (GridCell{2, 0}));
  EXPECT_EQ(log.messages().size(), 4U);
  sprite.play("run");
  EXPECT_EQ(sprite.playing(), "run");
  EXPECT_EQ(sprite.flipbook().cell(), (GridCell{0, 1}));
  EXPECT_NE(dumpState(sprite).find("position.x = 1\n"), std::string::npos);
}

TEST(DrawThrough, ReportsOnlyACameraThatWasNeverGivenItsSize) {
  const WarningLog log;
  Canvas canvas(64, 36);
  drawThrough(canvas, Camera({.size = {800, 600}}), {}, [] {});
  EXPECT_TRUE(log.messages().empty());
  drawThrough(canvas, Camera(), {}, [] {});
  EXPECT_EQ(log.messages().size(), 1U);
}

TEST(DrawThrough, UnderPixelSnapAFollowedSpriteIsTheSamePictureInEveryFrame) {
  Canvas sheet(4, 1);
  for (int x = 0; x < 4; ++x) fillBox(sheet, {1.0 * x, 0, 1, 1}, Color(50 * x, 255, 0));
  const Image sprite = sheet.toImage();
  for (const double speed : {75.0, -30.0, 61.3}) {
    Camera camera({.size = {80, 2}, .pixelSnap = true});
    Vec2 hero;
    std::set<std::vector<std::uint8_t>> pictures;
    for (int step = 0; step < 1500; ++step) {
      camera.follow(hero += Vec2{speed / 60, 0}, 1.0 / 60);
      Canvas canvas(80, 2, {.threads = 1});
      canvas.setImageSmoothingEnabled(false);
      drawThrough(canvas, camera, {}, [&] { canvas.drawImage(sprite, hero.x, hero.y); });
      const ImageData pixels = canvas.getImageData(0, 0, 80, 2);
      if (step > 400) pictures.emplace(pixels.data().begin(), pixels.data().end());
    }
    EXPECT_EQ(pictures.size(), 1U) << speed;
  }
}

TEST(StrokeBox, HasSquareCornersAndNoFill) {
  Canvas canvas(12, 12);
  strokeBox(canvas, {2, 2, 8, 8}, Color("red"), 2);
  const ImageData pixels = canvas.getImageData(0, 0, 12, 12);
  EXPECT_EQ(pixels.pixel(1, 1), Color("red"));
  EXPECT_EQ(pixels.pixel(0, 0).a + pixels.pixel(3, 3).a, 0);
}

struct Labelled {
  Color panel{0, 0, 0, 0};
  void draw(Canvas& canvas) const {
    fillBox(canvas, {0, 0, 60, 30}, panel);
    drawLabel(canvas, "Score", {4, 20});
  }
};

TEST(DrawLabel, ShowsByDefaultOnAnyBackground) {
  for (const auto& [background, panel] :
       {std::pair<Color, Color>{"white", "white"}, {"black", "black"}, {"white", "black"}}) {
    Harness<Labelled> run({.size = {60, 30}, .background = background});
    run.game().panel = panel;
    const ImageData picture = run.picture();
    int contrasting = 0;
    for (int at = 0; at < 60 * 30; ++at) contrasting += std::abs(picture.pixel(at % 60, at / 60).g - panel.g) > 128;
    EXPECT_GT(contrasting, 40);
  }
}

}  // namespace
}  // namespace gesso::test
