// gesso's own filter functions, wide blurs, and the off-screen canvas that a game holds.

#include <gesso/canvas/context/offscreen_canvas.hpp>
#include <gesso/sim/state/state.hpp>

#include <gmock/gmock.h>

#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

Color filtered(std::string_view filter, Color color, double alpha = 1) {
  Canvas canvas(3, 3);
  canvas.setFilter(filter);
  EXPECT_EQ(canvas.filter(), filter);
  canvas.setGlobalAlpha(alpha);
  canvas.setFillStyle(color);
  canvas.fillRect(0, 0, 3, 3);
  return canvas.getImageData(1, 1, 1, 1).pixel(0, 0);
}

TEST(Effects, FillMixesInAColorAndKeepsTheAlpha) {
  EXPECT_EQ(filtered("fill(white)", Color(10, 20, 30, 102)), Color(255, 255, 255, 102));
  EXPECT_EQ(filtered("fill(#ff0000 40%)", Color(0, 100, 200)), Color(102, 60, 120));
  EXPECT_EQ(filtered("fill(#ff000066)", Color(0, 100, 200)), Color(102, 60, 120));
}

TEST(Effects, AColorMatrixHasRowsOfFiveAndComesBeforeTheGlobalAlpha) {
  constexpr const char* matrix = "color-matrix(0 0 1 0 0, 0 1 0 0 0.2, 1 0 0 0 0, 0 0 0 2 0)";
  EXPECT_EQ(filtered(matrix, Color(10, 20, 30)), Color(30, 71, 10));
  EXPECT_EQ(filtered(matrix, Color(0, 0, 0), 0.4).a, 102);
}

TEST(Effects, APaletteSwapsExactColorsAllAtOnce) {
  constexpr const char* palette = "palette(red blue, blue lime, #010101 transparent)";
  EXPECT_EQ(filtered(palette, "red"), Color("blue"));
  EXPECT_EQ(filtered(palette, Color(0, 0, 255, 100)), Color(0, 255, 0, 100));
  EXPECT_EQ(filtered(palette, Color(254, 0, 0)), Color(254, 0, 0));
  EXPECT_EQ(filtered(palette, Color(1, 1, 1)).a, 0);
}

TEST(Effects, APaletteChangesAnImageBeforeSmoothingMixesItsColors) {
  const auto checks = [](Color color) {
    return imageOf(40, 40, [=](int x, int y) { return (x / 3 + y / 2) % 2 ? color : Color("yellow"); });
  };
  for (const double scale : {0.3, 1.0, 2.6}) {
    Canvas swapped(64, 64);
    Canvas expected(64, 64);
    swapped.setFilter("palette(red blue)");
    for (const auto& [canvas, color] : {std::pair{&swapped, "red"}, {&expected, "blue"}}) {
      canvas->rotate(0.2);
      canvas->drawImage(checks(color), 4, 4, 32, 32, 12.3, 1.6, 32 * scale, 32 * scale);
    }
    EXPECT_LE(largestDifference(swapped, expected), 4) << scale;
  }
}

TEST(Effects, AnOutlineIsAsWideAsAskedAtAnyScale) {
  for (const double scale : {1, 2}) {
    Canvas canvas(60, 60, {.scale = scale});
    canvas.setFilter("outline(5px red)");
    canvas.beginPath();
    canvas.arc(30, 30, 15, 0, tau);
    canvas.fill();
    EXPECT_NEAR(std::sqrt(inkOf(canvas) / pi) / scale, 20, 0.25);
    EXPECT_EQ(colorAt(canvas, 30, 30) + colorAt(canvas, 47, 30), "#000000#ff0000");
  }
}

TEST(Effects, AnUnsmoothedOutlineOfOnePixelLeavesTheCorners) {
  Canvas canvas(5, 5);
  canvas.setImageSmoothingEnabled(false);
  canvas.setFilter("outline(lime)");
  canvas.fillRect(2, 2, 1, 1);
  EXPECT_EQ(inkOf(canvas), 5);
  EXPECT_EQ(colorAt(canvas, 2, 1), "#00ff00");
}

TEST(Effects, BloomAddsTheBlurOfWhatIsBright) {
  const auto draw = [](const char* filter, Color color) {
    Canvas canvas(60, 60);
    canvas.fillRect(0, 0, 60, 60);
    canvas.setFilter(filter);
    canvas.setFillStyle(color);
    canvas.fillRect(20, 20, 20, 20);
    return canvas.getImageData(42, 30, 1, 1).pixel(0, 0).r;
  };
  const int blurred = draw("blur(5px)", "white");
  EXPECT_GT(blurred, 50);
  EXPECT_NEAR(draw("bloom(5px)", "white"), blurred, 1);
  EXPECT_NEAR(draw("bloom(5px 60% 2)", "white"), 2 * blurred, 2);
  EXPECT_NEAR(draw("bloom(5px 60%)", Color(204, 0, 0)), 0.8 * 0.5 * blurred, 2);
  EXPECT_EQ(draw("bloom(5px 60%)", Color(150, 150, 150)), 0);
}

TEST(Effects, ABlurOfAnyWidthFollowsTheGaussian) {
  for (const double sigma : {0.8, 2.0, 3.9, 4.0, 7.9, 8.0, 21.0, 70.0}) {
    Canvas canvas(500, 2);
    canvas.setFilter("blur(" + std::to_string(sigma) + "px)");
    canvas.fillRect(251, -900, 900, 1800);
    const ImageData row = canvas.getImageData(0, 1, 500, 1);
    for (int x = 0; x < 500; ++x) {
      // Three boxes are up to 1.6% from it.
      ASSERT_NEAR(row.pixel(x, 0).a, 127.5 * std::erfc((250.5 - x) / sigma / std::sqrt(2)), 5) << sigma << " at " << x;
    }
    EXPECT_EQ(row.pixel(499, 0).a, 255);
  }
}

TEST(Effects, ABlurLeavesAFlatColourAsItIs) {
  for (int tenths = 1; tenths < 400; tenths += 1 + tenths / 40) {
    Canvas canvas(3, 3);
    canvas.setFilter("blur(" + std::to_string(tenths / 10.0) + "px)");
    canvas.setFillStyle("#4080ff");
    canvas.fillRect(-500, -500, 1000, 1000);
    for (const int i : {0, 2}) EXPECT_EQ(canvas.getImageData(i, i, 1, 1).pixel(0, 0), Color("#4080ff")) << tenths;
  }
}

TEST(Effects, BadArgumentsLeaveTheFilterAsItWas) {
  const WarningLog warnings;
  Canvas canvas(1, 1);
  std::string tooMany = "palette(";
  for (int i = 0; i < 257; ++i) tooMany += "red blue,";
  for (const char* bad : {"fill()", "fill(red -1)", "outline(-1px)", "outline(2 red)", "palette()", "palette(red)",
                          "palette(red, blue)", "color-matrix(1 2 3)", "bloom(3)", "bloom(3px -1)", tooMany.c_str()}) {
    canvas.setFilter(bad);
    EXPECT_EQ(canvas.filter(), "none") << bad;
  }
  EXPECT_EQ(warnings.messages().size(), 11);
}

struct Holder {
  int level = 1;
  OffscreenCanvas backdrop;
};

TEST(OffscreenCanvas, PaintsOnlyWhenSomethingHasChangedAndIsNoPartOfTheState) {
  Holder game;
  const std::uint64_t hash = hashState(game);
  int painted = 0;
  const auto show = [&](const Holder& holder, double scale) {
    const Canvas& picture = holder.backdrop.cached({7.5, 4}, scale, holder.level, [&](Canvas& blank) {
      ++painted;
      blank.fillRect(0, 0, holder.level, 1);
    });
    EXPECT_EQ(picture.width(), 8);
    EXPECT_EQ(picture.pixelScale(), scale);
    EXPECT_EQ(inkOf(picture), holder.level * scale * scale);
    return painted;
  };
  EXPECT_EQ(show(game, 1), 1);
  EXPECT_EQ(show(game, 1), 1);
  EXPECT_EQ(hashState(game), hash);
  EXPECT_EQ(show(game, 2), 2);
  const Holder copy = game;
  game.level = 3;
  EXPECT_EQ(show(game, 2), 3);
  EXPECT_EQ(show(copy, 2), 4);
  EXPECT_EQ(inkOf(game.backdrop.blank({8, 4}, 2)), 0);
  EXPECT_EQ(game.backdrop.blank({8, 4}).pixelScale(), 1);
  EXPECT_EQ(game.backdrop.blankLike(Canvas(3, 3, {.scale = 3})).pixelScale(), 3);
  EXPECT_EQ(show(game, 2), 5);
}

}  // namespace
}  // namespace gesso::test
