// Operations, shadows and filters, against the formulas of their standards.

#include <gtest/gtest.h>

#include "support/picture.hpp"

namespace gesso::test {
namespace {

Canvas filled(Color color) {
  Canvas canvas(40, 40);
  canvas.setFillStyle(color);
  canvas.fillRect(0, 0, 40, 40);
  return canvas;
}

double separableBlend(CompositeOperation mode, double b, double s) {
  using enum CompositeOperation;
  switch (mode) {
    case Multiply: return b * s;
    case Screen: return b + s - b * s;
    case Overlay: return separableBlend(HardLight, s, b);
    case Darken: return std::min(b, s);
    case Lighten: return std::max(b, s);
    case ColorDodge: return b == 0 ? 0 : std::min(1.0, b / (1 - s));
    case ColorBurn: return b == 1 ? 1 : 1 - std::min(1.0, (1 - b) / s);
    case HardLight: return s <= 0.5 ? 2 * b * s : separableBlend(Screen, b, 2 * s - 1);
    case SoftLight:
      return b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : (b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b)) - b);
    case Difference: return std::abs(b - s);
    default: return b + s - 2 * b * s;
  }
}

/// One premultiplied channel, with `b` and `s` premultiplied too.
double composite(CompositeOperation operation, double b, double bAlpha, double s, double sAlpha) {
  using enum CompositeOperation;
  switch (operation) {
    case SourceOver: return s + b * (1 - sAlpha);
    case Lighter: return std::min(1.0, s + b);
    case SourceIn: return s * bAlpha;
    case SourceOut: return s * (1 - bAlpha);
    case SourceAtop: return s * bAlpha + b * (1 - sAlpha);
    case DestinationOver: return s * (1 - bAlpha) + b;
    case DestinationIn: return b * sAlpha;
    case DestinationOut: return b * (1 - sAlpha);
    case DestinationAtop: return s * (1 - bAlpha) + b * sAlpha;
    case Copy: return s;
    case Xor: return s * (1 - bAlpha) + b * (1 - sAlpha);
    case Clear: return 0;
    default:
      return composite(Xor, b, bAlpha, s, sAlpha) +
             (bAlpha * sAlpha > 0 ? bAlpha * sAlpha * separableBlend(operation, b / bAlpha, s / sAlpha) : 0);
  }
}

TEST(Compositing, EverySeparableOperationFollowsItsFormula) {
  using enum CompositeOperation;
  Random random(1);
  const Image backdrop = noiseImage(40, 40, random);
  const Image source = noiseImage(40, 40, random);
  const auto draw = [](const Image& under, CompositeOperation operation, const Image& over) {
    Canvas canvas(40, 40);
    canvas.drawImage(under, 0, 0);
    canvas.setGlobalCompositeOperation(operation);
    canvas.drawImage(over, 0, 0);
    return bytesOf(canvas);
  };
  const std::vector<std::uint8_t> b = draw(source, Copy, backdrop);
  const std::vector<std::uint8_t> s = draw(backdrop, Copy, source);
  for (int index = 0; index <= static_cast<int>(Exclusion); ++index) {
    const auto operation = static_cast<CompositeOperation>(index);
    const std::vector<std::uint8_t> result = draw(backdrop, operation, source);
    for (std::size_t i = 0; i < result.size(); ++i) {
      const CompositeOperation rule = i % 4 == 3 && operation >= Multiply ? SourceOver : operation;
      ASSERT_NEAR(result[i], 255 * composite(rule, b[i] / 255.0, b[i | 3] / 255.0, s[i] / 255.0, s[i | 3] / 255.0), 1)
          << "operation " << index << ", byte " << i;
    }
  }
}

TEST(Compositing, NonSeparableModesKeepTheLuminosityThatTheyShould) {
  using Mode = CompositeOperation;
  const auto luminosity = [](Color c) { return 0.3 * c.r + 0.59 * c.g + 0.11 * c.b; };
  const auto blend = [](Color backdrop, CompositeOperation mode, Color source) {
    Canvas canvas = filled(backdrop);
    canvas.setGlobalCompositeOperation(mode);
    canvas.setFillStyle(source);
    canvas.fillRect(0, 0, 40, 40);
    return canvas.getImageData(0, 0, 1, 1).pixel(0, 0);
  };
  Random random(2);
  for (int trial = 0; trial < 30; ++trial) {
    const Color b = randomColor(random, true);
    const Color s = randomColor(random, true);
    for (const CompositeOperation mode : {Mode::Hue, Mode::Saturation, Mode::Color, Mode::Luminosity})
      EXPECT_NEAR(luminosity(blend(b, mode, s)), luminosity(mode == Mode::Luminosity ? s : b), 1);
  }
  EXPECT_EQ(blend("blue", Mode::Saturation, "grey").toString(), "#1c1c1c");
  // The backdrop's saturation is 60 and its luminosity 118, so blue is 118 + 0.89 * 60 and the others 118 - 0.11 * 60.
  EXPECT_EQ(blend({160, 100, 100}, Mode::Hue, "blue").toString(), Color(111, 111, 171).toString());
}

TEST(Compositing, UnboundedOperationsClearOutsideTheShapeButOnlyInsideTheClip) {
  using enum CompositeOperation;
  for (const CompositeOperation operation : {SourceIn, SourceOut, DestinationIn, DestinationAtop, Copy}) {
    Canvas canvas = filled("red");
    canvas.arc(20, 20, 15, 0, tau);
    canvas.clip();
    canvas.setGlobalCompositeOperation(operation);
    canvas.fillRect(18, 18, 4, 4);
    EXPECT_EQ(alphaAt(canvas, 20, 20), operation == SourceOut ? 0 : 255);
    EXPECT_EQ(alphaAt(canvas, 10, 20), 0);
    EXPECT_EQ(colorAt(canvas, 1, 1), "#ff0000");
  }
}

TEST(Compositing, RepeatedFaintFillsFadeAllTheWay) {
  for (const char* wash :
       {"rgba(0,0,0,0.02)", "rgba(26,26,46,0.1)", "rgba(255,255,255,0.02)", "rgba(240,130,9,0.05)"}) {
    for (const double overhang : {0.0, 0.5}) {
      for (const char* start : {"white", "black"}) {
        Canvas canvas = filled(start);
        canvas.setFillStyle(wash);
        for (int i = 0; i < 600; ++i) canvas.fillRect(overhang, overhang, 39, 39);
        EXPECT_EQ(canvas.getImageData(20, 20, 1, 1).pixel(0, 0), Color(wash).withAlpha(1)) << wash << " over " << start;
      }
    }
  }
}

TEST(Shadows, IgnoreTheTransformAndTakeThePaintsAlpha) {
  CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 5, 0);
  gradient.addColorStop(0, "rgba(255, 0, 0, 0.5)");
  const Image image = imageOf(1, 1, [](int, int) { return Color(255, 0, 0, 128); });
  for (const Paint& paint : {Paint(Color(255, 0, 0, 128)), Paint(gradient), Paint(Canvas::createPattern(image))}) {
    Canvas canvas(40, 40);
    canvas.scale(2, 2);
    canvas.setShadowColor("blue");
    canvas.setShadowOffsetX(20);
    canvas.setFillStyle(paint);
    canvas.fillRect(0, 0, 5, 5);
    EXPECT_EQ(canvas.getImageData(25, 5, 1, 1).pixel(0, 0), Color(0, 0, 255, 128));
    EXPECT_EQ(canvas.getImageData(5, 5, 1, 1).pixel(0, 0), Color(255, 0, 0, 128));
    EXPECT_NEAR(inkOf(canvas), 100, 1);
  }
}

TEST(Filters, FollowTheirMatricesInOrder) {
  const std::pair<const char*, Color> cases[] = {
      {"brightness(0.5)", {100, 50, 20}},
      {"contrast(0.5)", {164, 114, 84}},
      {"grayscale(1)", {117, 117, 117}},  // 0.2126 r + 0.7152 g + 0.0722 b
      {"saturate(0)", {117, 117, 117}},
      {"sepia(1)", {163, 145, 113}},
      {"hue-rotate(180deg)", {34, 134, 194}},  // Twice the luminance, less the colour.
      {"invert(1)", {55, 155, 215}},
      {"opacity(50%)", {200, 100, 40, 128}},
      {"invert(1) brightness(2)", {110, 255, 255}},
      {"brightness(2) invert(1)", {0, 55, 175}},
  };
  for (const auto& [filter, expected] : cases) {
    Canvas canvas(4, 4);
    canvas.setFilter(filter);
    canvas.setFillStyle(Color(200, 100, 40));
    canvas.fillRect(0, 0, 4, 4);
    EXPECT_LE(largestDifference(canvas.getImageData(1, 1, 1, 1).pixel(0, 0), expected), 1) << filter;
  }
}

TEST(Filters, ADropShadowLiesUnderTheShapeEvenFromOffTheCanvas) {
  Canvas canvas(40, 40);
  canvas.setFilter("drop-shadow(15px 0 blue)");
  canvas.setFillStyle("red");
  canvas.fillRect(-20, 0, 25, 10);
  EXPECT_EQ(colorAt(canvas, 2, 5), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 7, 5), "#0000ff");
  EXPECT_EQ(inkOf(canvas), 200);
}

TEST(Erasing, FaintFillsReachTransparency) {
  Canvas canvas(64, 64);
  canvas.fillRect(0, 0, 64, 64);
  canvas.setGlobalCompositeOperation(CompositeOperation::DestinationOut);
  canvas.setFillStyle("rgba(9, 9, 9, 0.05)");
  canvas.fillRect(0, 0, 64, 64);
  EXPECT_EQ(canvas.getImageData(9, 9, 1, 1).pixel(0, 0).a, 242);
  for (int i = 0; i < 200; ++i) canvas.fillRect(0, 0, 64, 64);
  EXPECT_EQ(canvas.getImageData(9, 9, 1, 1).pixel(0, 0).a, 0);
}

}  // namespace
}  // namespace gesso::test
