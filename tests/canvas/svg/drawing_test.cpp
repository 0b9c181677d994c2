#include <gesso/canvas/path/path_measure.hpp>

#include "canvas/svg/drawn.hpp"

namespace gesso::test {
namespace {

Color pixelAt(const Canvas& canvas, int x, int y) { return canvas.getImageData(x, y, 1, 1).pixel(0, 0); }

TEST(SvgDrawing, ShapesHaveTheirAreas) {
  const std::pair<const char*, double> shapes[] = {
      {R"(<rect x="5" y="5" width="50%" height="15pt"/>)", 50 * 20},
      {R"(<rect width="40" height="40" rx="10"/>)", 1600 - 400 + pi * 100},
      {R"(<rect width="40" height="20" ry="900"/>)", pi * 20 * 10},
      {R"(<circle cx="50" cy="50" r="2em"/>)", pi * 32 * 32},
      {R"(<ellipse cx="50" cy="50" rx="30" ry="10"/>)", pi * 300},
      {R"(<polygon points="0,0 60,0 0,40"/>)", 1200},
      {R"(<line x1="10" x2="70" y1="9" y2="9" stroke="red" stroke-width="4" stroke-dasharray="10"/>)", 30 * 4},
      {R"(<path d="M0 9h80" pathLength="4" stroke="red" stroke-width="4" stroke-dasharray="1 9"/>)", 20 * 4},
      {R"(<path d="M50 50z" stroke="red" stroke-width="30" stroke-linecap="round"/>)", pi * 225},
      {R"(<path d="M0 0h40v40H0zM10 10h20v20H10z" fill-rule="evenodd"/>)", 1200},
      {R"x(<path d="M0 2h9" transform="scale(10)" stroke="red" stroke-width="2" vector-effect="non-scaling-stroke"/>)x",
       180},
      {R"(<rect width="-4" height="9"/><circle r="0" stroke="red"/><rect width="9" height="9" display="none"/>)", 0}};
  for (const auto& [body, area] : shapes) EXPECT_NEAR(inkOf(drawnFrom(body)), area, area / 100) << body;
}

TEST(SvgDrawing, FitsItsBoxAsItsAspectRatioSays) {
  const auto drawn = [](const std::string& fit) {
    Canvas canvas(100, 100);
    decodeSvg(R"(<svg viewBox="5 5 2 1" preserveAspectRatio=")" + fit + R"("><path d="M5 5h2v1H5z"/></svg>)", "fit")
        ->draw(canvas, {10, 10, 80, 80});
    return canvas;
  };
  EXPECT_EQ(inkOf(drawn("xMidYMid")), 80 * 40);
  EXPECT_EQ(alphaAt(drawn("xMidYMid"), 50, 29), 0);
  EXPECT_EQ(alphaAt(drawn("xMinYMax meet"), 50, 89), 255);
  EXPECT_EQ(inkOf(drawn("xMidYMid slice")), 80 * 80);
  EXPECT_EQ(inkOf(drawn("none")), 80 * 80);
}

TEST(SvgDrawing, AUseSizesItsSymbolAndPassesOnItsStyle) {
  const Canvas canvas = drawnFrom(R"(<symbol id="s" viewBox="0 0 1 1"><rect width="5" height="5"/></symbol>
                                     <use xlink:href="#s" x="10" y="20" width="30" height="30" fill="red"/>)");
  EXPECT_EQ(inkOf(canvas), 900);
  EXPECT_EQ(colorAt(canvas, 39, 49), "#ff0000");
}

TEST(SvgDrawing, GradientsTakeStopsByReferenceAndRepeat) {
  for (const std::string spread : {"pad", "repeat", "reflect"}) {
    const Canvas canvas =
        drawnFrom(R"(<linearGradient id="a"><stop/><stop offset="100%" stop-color="red"/></linearGradient>
        <linearGradient id="b" href="#a" x1="0.2" x2="0.4" spreadMethod=")" +
                  spread + R"x("/><rect width="100" height="100" fill="url(#b)"/>)x");
    for (int x = 0; x < 100; ++x) {
      const double t = (x + 0.5 - 20) / 20;
      const double share = spread == "pad"      ? std::clamp(t, 0.0, 1.0)
                           : spread == "repeat" ? t - std::floor(t)
                                                : std::abs(std::remainder(t, 2));
      EXPECT_NEAR(pixelAt(canvas, x, 50).r, 255 * share, 2) << spread << x;
    }
  }
}

TEST(SvgDrawing, ARadialGradientStretchesWithItsBoxInFillsAndStrokes) {
  for (const std::string paint : {"fill", R"(fill="none" stroke-width="50" stroke)"}) {
    const Canvas canvas =
        drawnFrom(R"(<radialGradient id="g"><stop/><stop offset="1" stop-color="red"/></radialGradient>
        <rect width="100" height="40" )" +
                  paint + R"x(="url(#g)"/>)x");
    for (const auto& [x, y] : {std::pair(75, 20), std::pair(50, 30), std::pair(30, 12)})
      EXPECT_NEAR(pixelAt(canvas, x, y).r, 255 * length(Vec2{(x - 49.5) / 50, (y - 19.5) / 20}), 2) << paint;
  }
}

TEST(SvgDrawing, AClipIsTheUnionOfItsShapesUnderItsTransform) {
  const std::string clipped = R"x(</clipPath><rect width="100" height="100" clip-path="url(#c)"/>)x";
  EXPECT_EQ(inkOf(drawnFrom(R"x(<clipPath id="c" transform="scale(2)"><rect width="10" height="10"/>)x" + clipped)),
            400);
  // The second winds the other way, so one path of both would have a hole.
  EXPECT_EQ(inkOf(drawnFrom(R"(<clipPath id="c"><path d="M0 0h20v20H0z"/><path d="M10 10v20h20V10z"/>)" + clipped)),
            700);
  EXPECT_EQ(inkOf(drawnFrom(R"(<clipPath id="c">)" + clipped)), 0);
}

TEST(SvgDrawing, AMaskMultipliesByLuminanceAndAlpha) {
  const auto alphaUnder = [](const std::string& type) {
    return alphaAt(
        drawnFrom(R"(<mask id="m" mask-type=")" + type + R"x("><rect width="50" height="99" fill="#00ff0080"/>
                                </mask><rect width="100" height="100" mask="url(#m)"/>)x"),
        20, 20);
  };
  EXPECT_NEAR(alphaUnder("luminance"), 0.7154 * 128, 1);
  EXPECT_EQ(alphaUnder("alpha"), 128);
}

TEST(SvgDrawing, PatternsTileAndMarkersTurn) {
  EXPECT_EQ(inkOf(drawnFrom(R"x(<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse">
      <rect width="5" height="5"/></pattern><rect width="100" height="100" fill="url(#p)"/>)x")),
            2500);
  const Canvas marked =
      drawnFrom(R"x(<marker id="m" orient="auto" overflow="visible"><rect width="10" height="1"/></marker>
      <path d="M50 10V50" stroke-width="2" marker-end="url(#m)"/>)x");
  EXPECT_NEAR(inkOf(marked), 40, 0.1);
  EXPECT_EQ(alphaAt(marked, 49, 68), 255);
}

TEST(SvgDrawing, OpacityAndTheCanvasAlphaFadeAGroupAsOne) {
  const std::string two = R"(<rect width="50" height="50" fill="red"/><rect width="50" height="50" fill="blue"/>)";
  const Canvas grouped = drawnFrom(R"(<g opacity="0.5">)" + two + "</g>");
  EXPECT_EQ(pixelAt(grouped, 9, 9), Color(0, 0, 255, 128));
  Canvas faded(100, 100);
  faded.setGlobalAlpha(0.5);
  svgOf(two).draw(faded);
  EXPECT_EQ(largestDifference(grouped, faded), 0);
}

TEST(SvgDrawing, NeitherTakesNorChangesTheCanvasState) {
  Canvas canvas(100, 100);
  canvas.setLineDash({1, 5});
  canvas.setFillStyle("lime");
  canvas.rect(90, 90, 10, 10);
  svgOf(R"(<path d="M0 5h50" stroke="currentColor" stroke-width="2"/>)")
      .draw(canvas, {0, 0, 100, 100}, {.color = "red"});
  canvas.fill();
  EXPECT_EQ(inkOf(canvas), 200);
  EXPECT_EQ(colorAt(canvas, 3, 5), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 95, 95), "#00ff00");
}

TEST(SvgDrawing, StylesCascade) {
  const std::pair<const char*, const char*> sheets[] = {
      {"", "#000001"},
      {"rect { fill: #000002 }", "#000002"},
      {".b { fill: #000003 } rect { fill: red }", "#000003"},
      {"#r { fill: #000004 } .a.b { fill: red }", "#000004"},
      {".a { fill: red } /* } */ .b { fill: #000005; fill: nonsense }", "#000005"},
      {"svg > rect, a rect { fill: red } svg g > [class] { fill: #000006 }", "#000006"},
      {"* { FILL: #000007 !important } #r { fill: red }", "#000007"},
      {":root { --c: #000008 } rect { fill: var(--none, var(--c)) }", "#000008"},
      {"@media print { rect { fill: red } } g { fill: #000009 } rect { fill: inherit }", "#000009"}};
  const WarningLog quiet;
  for (const auto& [sheet, color] : sheets) {
    const std::string shape = R"(<g><rect id="r" class="a b" fill="#000001" width="9" height="9"/></g>)";
    EXPECT_EQ(colorAt(drawnFrom(shape + "<style><![CDATA[" + sheet + "]]></style>"), 4, 4), color) << sheet;
  }
}

constexpr const char* logo = R"x(<use href="#bar" y="50"/><g id="mark" transform="scale(2)" opacity="0.5">
    <path id="bar" d="M5 5h20" fill="none" stroke="red" stroke-width="3" stroke-dasharray="4 1"/>
    <linearGradient id="g"><stop/><stop offset="1" stop-color="blue"/></linearGradient>
    <rect x="10" y="10" width="10" height="10" transform="skewX(45)" fill="url(#g)"/></g>)x";

TEST(SvgParts, TheHolesOfAnEvenOddShapeStayHolesInItsPath) {
  const Path2D path = svgOf(R"(<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
    <path fill-rule="evenodd" d="M0 0H90V90H0z M20 20H70V70H20z M40 40H50V50H40z"/></svg>)")
                          .path();
  Canvas canvas(100, 100);
  EXPECT_TRUE(canvas.isPointInPath(path, 10, 45));
  EXPECT_FALSE(canvas.isPointInPath(path, 30, 45));
  EXPECT_TRUE(canvas.isPointInPath(path, 45, 45));
}

TEST(SvgParts, AreWhereThePictureShowsThem) {
  const Svg picture = svgOf(logo);
  EXPECT_THAT(picture.ids(), testing::ElementsAre("bar", "mark"));
  const std::vector<SvgShape> shapes = picture.shapes("mark");
  ASSERT_EQ(shapes.size(), 2);
  EXPECT_EQ(shapes[0].id, "bar");
  EXPECT_EQ(shapes[1].id, "mark");
  EXPECT_FALSE(shapes[0].fill);
  EXPECT_EQ(std::get<Color>(*shapes[0].stroke), Color("red"));
  EXPECT_EQ(shapes[0].lineWidth, 6);
  EXPECT_THAT(shapes[0].lineDash, testing::ElementsAre(8, 2));
  EXPECT_EQ(PathMeasure(picture.path("bar")).at(40).position, (Vec2{50, 10}));

  Canvas byHand(100, 100);
  byHand.setGlobalAlpha(shapes[1].opacity);
  byHand.setFillStyle(*shapes[1].fill);
  byHand.fill(shapes[1].path);
  Canvas whole(100, 100);
  picture.draw(whole);
  EXPECT_LE(largestDifference(pixelAt(byHand, 62, 30), pixelAt(whole, 62, 30)), 2);
  EXPECT_NEAR(pixelAt(byHand, 62, 30).b, 255 * (62.5 - 30.5 - 20) / 20, 2);
}

TEST(SvgParts, OneDrawsAloneAndAnUnknownOneIsReported) {
  const WarningLog log;
  Canvas canvas(100, 100);
  svgOf(logo).draw(canvas, {0, 0, 100, 100}, {.part = "bar"});
  svgOf(logo).draw(canvas, {0, 0, 100, 100}, {.part = "typo"});
  EXPECT_NEAR(inkOf(canvas), 32 * 6 * 0.5, 1);
  EXPECT_THAT(log.messages(), testing::ElementsAre(testing::HasSubstr("\"typo\"")));
}

}  // namespace
}  // namespace gesso::test
