// A program on gesso::canvas alone. Usage: canvas FOLDER FONT: the folder of this file, and Liberation Mono's file.
// It writes files in the working folder.

#include <gesso/canvas.hpp>

#include <cstdio>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "check.hpp"

namespace compat {
using namespace gesso;

constexpr Color red(255, 0, 0);
constexpr Color blue(0, 0, 255);
constexpr Color black(0, 0, 0);
constexpr Color blank(0, 0, 0, 0);

/// Red on its left half and blue on its right, 8 x 8.
ImageData flagPixels() {
  ImageData pixels(8, 8);
  for (int i = 0; i < 64; ++i) pixels.setPixel(i % 8, i / 8, i % 8 < 4 ? red : blue);
  return pixels;
}

Image flagImage() { return Image(flagPixels()); }

Canvas flagCanvas() {
  Canvas canvas(8, 8);
  canvas.putImageData(flagPixels(), 0, 0);
  return canvas;
}

struct Probe {
  int x = 0;
  int y = 0;
  Color color{};
};

/// A drawing of 20 x 20 pixels, and what the standard says about some of them.
struct Sample {
  const char* name;
  void (*paint)(Canvas&);
  std::vector<Probe> probes;
};

/// Makes the same calls on a `Canvas` or a `Path2D`. Each adds a shape around its own probe.
template <typename Target>
void addCurves(Target& target) {
  target.moveTo(0, 0);
  target.quadraticCurveTo(3, 12, 6, 0);
  target.closePath();
  target.moveTo(Vec2{7, 0});
  target.bezierCurveTo(7, 8, 13, 8, 13, 0);
  target.moveTo(14, 0);
  target.arcTo(20, 0, 20, 6, 2);
  target.lineTo(20, 6);
  target.lineTo(Vec2{14, 6});
  target.moveTo(6, 10);
  target.arc(3, 10, 3, 0, tau);
  target.moveTo(13, 11);
  target.arc(10, 11, 3, 0, pi, true);
  target.moveTo(20, 10);
  target.ellipse(17, 10, 3, 2.5, 0, 0, tau);
  target.moveTo(6, 19);
  target.ellipse(3, 19, 3, 4, 0, 0, pi, true);
  target.rect(8, 15, 4, 4);
}

template <typename Target>
void addRoundRects(Target& target) {
  const CornerRadius radii[] = {CornerRadius(5), CornerRadius()};
  target.roundRect(0, 0, 10, 10);
  target.roundRect(10, 0, 10, 10, 5);
  target.roundRect(0, 10, 10, 10, radii);
  target.roundRect(10, 10, 10, 10, {0, {8, 6}});
}

std::vector<Sample> pathSamples() {
  const std::vector<Probe> curves{{2, 1, black},   {10, 2, black},  {17, 3, black}, {3, 10, black}, {10, 9, black},
                                  {10, 12, blank}, {17, 10, black}, {3, 17, black}, {9, 16, black}, {17, 17, blank}};
  const std::vector<Probe> corners{{0, 0, black},  {10, 0, blank},  {0, 10, blank},
                                   {9, 10, black}, {10, 10, black}, {19, 10, blank}};
  return {
      {"curves", [](Canvas& c) { addCurves(c), c.fill(); }, curves},
      {"curves of a Path2D",
       [](Canvas& c) {
         Path2D path;
         addCurves(path);
         c.fill(path);
       },
       curves},
      {"corners", [](Canvas& c) { addRoundRects(c), c.fill(FillRule::NonZero); }, corners},
      {"corners of a Path2D",
       [](Canvas& c) {
         Path2D path;
         addRoundRects(path);
         c.fill(path, "nonzero");
       },
       corners},
      {"fill rules",
       [](Canvas& c) {
         c.rect(0, 0, 10, 10), c.rect(3, 3, 4, 4);
         c.fill("evenodd");
         Path2D ring;
         ring.addPath(Path2D("M0 10h10v10h-10z"));
         ring.addPath(Path2D("M0 0h4v4h-4z"), Transform::translation({3, 13}));
         c.fill(ring, FillRule::EvenOdd);
       },
       {{1, 1, black}, {5, 5, blank}, {1, 11, black}, {5, 15, blank}}},
      {"clips",
       [](Canvas& c) {
         c.rect(2, 0, 18, 20), c.clip(), c.beginPath();
         c.rect(0, 2, 20, 18), c.clip("nonzero");
         c.clip(Path2D("M0 0h18v20h-18z"));
         c.clip(Path2D("M0 0h20v18h-20z"), "nonzero");
         c.clip(Path2D("M0 0h20v20h-20zM8 8h4v4h-4z"), FillRule::EvenOdd);
         c.fillRect(0, 0, 20, 20);
       },
       {{0, 5, blank}, {5, 0, blank}, {19, 5, blank}, {5, 19, blank}, {10, 10, blank}, {5, 5, black}}},
      {"strokes",
       [](Canvas& c) {
         c.setLineWidth(4), c.setLineCap("square"), c.setLineJoin("bevel"), c.setMiterLimit(3);
         c.setStrokeStyle("red");
         c.moveTo(4, 4), c.lineTo(16, 4), c.stroke();
         c.setLineCap(LineCap::Butt), c.setLineDash({4, 4}), c.setLineDashOffset(4);
         c.setStrokeStyle(blue);
         c.stroke(Path2D("M0 14h20"));
       },
       {{2, 3, red}, {0, 3, blank}, {1, 14, blank}, {5, 14, blue}}},
  };
}

std::vector<Sample> paintSamples() {
  return {
      {"rectangles",
       [](Canvas& c) {
         c.setFillStyle(std::string_view("red"));
         c.fillRect(Rect{0, 0, 20, 10});
         c.clearRect(2, 2, 2, 2), c.clearRect(Rect{6, 2, 2, 2});
         c.setLineWidth(2), c.setStrokeStyle(std::string_view("blue"));
         c.strokeRect(1, 12, 6, 6), c.strokeRect(Rect{11, 12, 6, 6});
       },
       {{0, 0, red}, {2, 2, blank}, {6, 2, blank}, {1, 14, blue}, {4, 15, blank}, {11, 14, blue}}},
      {"transforms",
       [](Canvas& c) {
         c.translate(10, 0), c.translate(Vec2{0, 10}), c.rotate(pi / 2), c.scale(2, 2);
         c.transform(1, 0, 0, 1, 1, 0), c.transform(Transform::translation({0, 1}));
         c.fillRect(0, 0, 2, 2);
       },
       {{5, 13, black}, {9, 13, blank}, {5, 11, blank}}},
      {"a linear gradient",
       [](Canvas& c) {
         CanvasGradient paint = Canvas::createLinearGradient(0.5, 0, 10.5, 0);
         paint.addColorStop(0, red), paint.addColorStop(1, "blue");
         c.setFillStyle(paint), c.fillRect(0, 0, 20, 20);
       },
       {{0, 5, red}, {5, 5, {128, 0, 128}}, {15, 5, blue}}},
      {"a radial gradient",
       [](Canvas& c) {
         CanvasGradient paint = Canvas::createRadialGradient(10, 10, 3, 10, 10, 6);
         paint.addColorStop(0, std::string_view("red")), paint.addColorStop(1, blue);
         c.setStrokeStyle(paint), c.setLineWidth(20), c.stroke(Path2D("M0 10h20"));
       },
       {{10, 10, red}, {1, 1, blue}}},
      {"a conic gradient",
       [](Canvas& c) {
         CanvasGradient paint = Canvas::createConicGradient(pi, 10, 10);
         paint.addColorStop(0.5, red), paint.addColorStop(0.5, blue);
         c.setFillStyle(paint), c.fillRect(0, 0, 20, 20);
       },
       {{10, 2, red}, {10, 17, blue}}},
      {"patterns",
       [](Canvas& c) {
         CanvasPattern paint = Canvas::createPattern(flagImage(), Repetition::RepeatX);
         paint.setTransform(Transform::translation({4, 0}));
         c.setFillStyle(paint), c.fillRect(0, 0, 20, 10);
         c.setFillStyle(Canvas::createPattern(flagCanvas(), "repeat-y")), c.fillRect(0, 10, 20, 10);
       },
       {{1, 3, blue}, {13, 3, red}, {13, 9, blank}, {1, 18, red}, {13, 18, blank}}},
      {"compositing",
       [](Canvas& c) {
         c.setFillStyle(red), c.fillRect(0, 0, 20, 20);
         c.setGlobalCompositeOperation("lighter"), c.setFillStyle("blue"), c.fillRect(0, 0, 10, 20);
         c.setGlobalCompositeOperation(CompositeOperation::DestinationOut), c.setGlobalAlpha(0.5);
         c.fillRect(10, 0, 10, 20);
       },
       {{5, 5, {255, 0, 255}}, {15, 5, {255, 0, 0, 128}}}},
      {"shadows and filters",
       [](Canvas& c) {
         c.setFilter("invert(1)"), c.fillRect(12, 0, 6, 6), c.setFilter("none");
         c.setShadowColor("red"), c.setShadowBlur(1), c.setShadowOffsetX(10), c.setShadowOffsetY(10);
         c.fillRect(0, 0, 8, 8);
       },
       {{15, 3, {255, 255, 255}}, {4, 4, black}, {14, 14, red}}},
  };
}

template <typename Source>
void drawThreeWays(Canvas& c, const Source& source) {
  c.setImageSmoothingEnabled(false), c.setImageSmoothingQuality("high");
  c.drawImage(source, 0, 0);
  c.drawImage(source, 0, 10, 20, 4);
  c.drawImage(source, 4, 0, 4, 8, 0, 16, 20, 4);
}

std::vector<Sample> imageSamples() {
  const std::vector<Probe> three{{1, 1, red}, {6, 1, blue}, {8, 11, red}, {12, 11, blue}, {1, 18, blue}};
  return {
      {"images", [](Canvas& c) { drawThreeWays(c, flagImage()); }, three},
      {"canvases", [](Canvas& c) { drawThreeWays(c, flagCanvas()); }, three},
      {"a box", [](Canvas& c) { c.drawImage(flagImage(), Rect{4, 4, 16, 16}); }, {{7, 9, red}, {17, 9, blue}}},
      {"bulk calls",
       [](Canvas& c) {
         const CircleInstance circles[] = {{.x = 5, .y = 5, .radius = 4, .color = red}};
         const SpriteInstance sprites[] = {
             {.source = {4, 0, 4, 8}, .transform = Transform::translation({12, 10}), .tint = {255, 255, 128}}};
         c.fillCircles(circles), c.drawSprites(flagImage(), sprites);
       },
       {{5, 5, red}, {0, 0, blank}, {13, 13, {0, 0, 128}}}},
      {"text, of which no pixel is promised",
       [](Canvas& c) {
         c.rect(0, 0, 20, 15), c.clip();
         c.setFont("bold 8px sans-serif"), c.setTextAlign("left"), c.setTextBaseline("top"), c.setDirection("ltr");
         c.setLetterSpacing("1px"), c.setWordSpacing("1px"), c.setFontKerning("none"), c.setFontStretch("condensed");
         c.setFontVariantCaps("small-caps"), c.setTextRendering("optimizeSpeed");
         c.fillText("é", 0, 0), c.fillText("wide", 0, 0, 10), c.strokeText("é", 0, 8), c.strokeText("wide", 0, 8, 10);
       },
       {{5, 18, blank}}},
  };
}

std::vector<Sample> allSamples() {
  std::vector<Sample> all;
  for (const auto& part : {pathSamples(), paintSamples(), imageSamples()})
    all.insert(all.end(), part.begin(), part.end());
  return all;
}

/// Two frames of 400 x 40 pixels: the samples side by side, and then pixels put below them.
void paintSamplesInARow(Canvas& canvas, TraceRecorder& recorder) {
  canvas.fillRect(0, 0, 400, 40);
  canvas.reset();
  double left = 0;
  for (const Sample& sample : allSamples()) {
    canvas.save();
    canvas.setTransform(1, 0, 0, 1, left, 0);
    canvas.beginPath();
    sample.paint(canvas);
    canvas.restore();
    left += 20;
  }
  recorder.endFrame();
  canvas.resetTransform();
  canvas.putImageData(flagPixels(), 0, 30);
  canvas.putImageData(flagPixels(), 20, 30, 4, 0, 4, 8);
}

void checkSamples(const Canvas& canvas) {
  const ImageData pixels = canvas.getImageData(0, 0, 400, 40);
  int left = 0;
  for (const Sample& sample : allSamples()) {
    for (const Probe& probe : sample.probes) {
      const Color seen = pixels.pixel(left + probe.x, probe.y);
      if (looksLike(seen, probe.color, 6)) continue;
      std::fprintf(stderr, "%s: (%d, %d) is %s\n", sample.name, probe.x, probe.y, seen.toString().c_str());
      ++failedChecks;
    }
    left += 20;
  }
  CHECK(looksLike(pixels.pixel(1, 31), red) && looksLike(pixels.pixel(21, 31), blank));
  CHECK(looksLike(pixels.pixel(25, 31), blue));
}

void checkTraceOfSamples(const Trace& trace) {
  CHECK(trace.width() == 400 && trace.height() == 40 && trace.frameCount() == 2);
  Canvas canvas(trace.width(), trace.height());
  trace.playFrame(canvas, 0);
  CHECK(looksLike(canvas.getImageData(1, 31, 1, 1).pixel(0, 0), blank));
  trace.playFrame(canvas, 1);
  checkSamples(canvas);
}

void checkTraces(const std::string& folder) {
  Canvas canvas(400, 40);
  TraceRecorder recorder = *TraceRecorder::start(canvas, "samples.json");
  paintSamplesInARow(canvas, recorder);
  TraceRecorder moved = std::move(recorder);
  recorder = std::move(moved);
  CHECK(recorder.finish());
  checkSamples(canvas);
  checkTraceOfSamples(*decodeTrace(bytesOfFile("samples.json"), "samples.json"));
  checkTraceOfSamples(*loadTrace(folder + "/stored/samples.json"));

  // The forms that the format allows and the recorder does not write, and a gzipped file.
  Canvas forms(40, 20);
  loadTrace(folder + "/assets/forms.json")->play(forms);
  const ImageData pixels = forms.getImageData(0, 0, 40, 20);
  CHECK(looksLike(pixels.pixel(2, 2), red) && looksLike(pixels.pixel(12, 2), blue));
  CHECK(looksLike(pixels.pixel(22, 2), "teal") && looksLike(pixels.pixel(32, 12), "teal"));
  CHECK(looksLike(pixels.pixel(2, 12), blank));
  checkTraceOfSamples(*loadTrace(folder + "/stored/samples.json.gz"));
}

/// Each keyword gives its enumerator, and so does each enumerator. They are listed by their numbers, which saves hold.
template <typename Enum, typename SetAndGet>
void checkKeywords(SetAndGet setAndGet, std::initializer_list<std::pair<std::string_view, Enum>> pairs) {
  Canvas byKeyword(1, 1);
  Canvas byEnum(1, 1);
  int number = 0;
  for (const auto& [keyword, value] : pairs) {
    CHECK(setAndGet(byKeyword, keyword) == value && setAndGet(byEnum, value) == value);
    CHECK(static_cast<int>(value) == number++);
  }
}

void checkEnums() {
  CHECK(numberedFrom(0, {FillRule::NonZero, FillRule::EvenOdd}));
  CHECK(numberedFrom(0, {Repetition::Repeat, Repetition::RepeatX, Repetition::RepeatY, Repetition::NoRepeat}));
  checkKeywords<CompositeOperation>(
      [](Canvas& c, auto value) { return c.setGlobalCompositeOperation(value), c.globalCompositeOperation(); },
      {{"source-over", CompositeOperation::SourceOver},
       {"lighter", CompositeOperation::Lighter},
       {"source-in", CompositeOperation::SourceIn},
       {"source-out", CompositeOperation::SourceOut},
       {"source-atop", CompositeOperation::SourceAtop},
       {"destination-over", CompositeOperation::DestinationOver},
       {"destination-in", CompositeOperation::DestinationIn},
       {"destination-out", CompositeOperation::DestinationOut},
       {"destination-atop", CompositeOperation::DestinationAtop},
       {"copy", CompositeOperation::Copy},
       {"xor", CompositeOperation::Xor},
       {"clear", CompositeOperation::Clear},
       {"multiply", CompositeOperation::Multiply},
       {"screen", CompositeOperation::Screen},
       {"overlay", CompositeOperation::Overlay},
       {"darken", CompositeOperation::Darken},
       {"lighten", CompositeOperation::Lighten},
       {"color-dodge", CompositeOperation::ColorDodge},
       {"color-burn", CompositeOperation::ColorBurn},
       {"hard-light", CompositeOperation::HardLight},
       {"soft-light", CompositeOperation::SoftLight},
       {"difference", CompositeOperation::Difference},
       {"exclusion", CompositeOperation::Exclusion},
       {"hue", CompositeOperation::Hue},
       {"saturation", CompositeOperation::Saturation},
       {"color", CompositeOperation::Color},
       {"luminosity", CompositeOperation::Luminosity}});
  checkKeywords<LineCap>([](Canvas& c, auto value) { return c.setLineCap(value), c.lineCap(); },
                         {{"butt", LineCap::Butt}, {"round", LineCap::Round}, {"square", LineCap::Square}});
  checkKeywords<LineJoin>([](Canvas& c, auto value) { return c.setLineJoin(value), c.lineJoin(); },
                          {{"miter", LineJoin::Miter}, {"round", LineJoin::Round}, {"bevel", LineJoin::Bevel}});
  checkKeywords<ImageSmoothingQuality>(
      [](Canvas& c, auto value) { return c.setImageSmoothingQuality(value), c.imageSmoothingQuality(); },
      {{"low", ImageSmoothingQuality::Low},
       {"medium", ImageSmoothingQuality::Medium},
       {"high", ImageSmoothingQuality::High}});
  checkKeywords<TextAlign>([](Canvas& c, auto value) { return c.setTextAlign(value), c.textAlign(); },
                           {{"start", TextAlign::Start},
                            {"end", TextAlign::End},
                            {"left", TextAlign::Left},
                            {"right", TextAlign::Right},
                            {"center", TextAlign::Center}});
  checkKeywords<TextBaseline>([](Canvas& c, auto value) { return c.setTextBaseline(value), c.textBaseline(); },
                              {{"alphabetic", TextBaseline::Alphabetic},
                               {"top", TextBaseline::Top},
                               {"hanging", TextBaseline::Hanging},
                               {"middle", TextBaseline::Middle},
                               {"ideographic", TextBaseline::Ideographic},
                               {"bottom", TextBaseline::Bottom}});
  checkKeywords<TextDirection>(
      [](Canvas& c, auto value) { return c.setDirection(value), c.direction(); },
      {{"inherit", TextDirection::Inherit}, {"ltr", TextDirection::Ltr}, {"rtl", TextDirection::Rtl}});
  checkKeywords<FontKerning>(
      [](Canvas& c, auto value) { return c.setFontKerning(value), c.fontKerning(); },
      {{"auto", FontKerning::Auto}, {"normal", FontKerning::Normal}, {"none", FontKerning::None}});
  checkKeywords<FontStretch>([](Canvas& c, auto value) { return c.setFontStretch(value), c.fontStretch(); },
                             {{"ultra-condensed", FontStretch::UltraCondensed},
                              {"extra-condensed", FontStretch::ExtraCondensed},
                              {"condensed", FontStretch::Condensed},
                              {"semi-condensed", FontStretch::SemiCondensed},
                              {"normal", FontStretch::Normal},
                              {"semi-expanded", FontStretch::SemiExpanded},
                              {"expanded", FontStretch::Expanded},
                              {"extra-expanded", FontStretch::ExtraExpanded},
                              {"ultra-expanded", FontStretch::UltraExpanded}});
  checkKeywords<FontVariantCaps>([](Canvas& c, auto value) { return c.setFontVariantCaps(value), c.fontVariantCaps(); },
                                 {{"normal", FontVariantCaps::Normal},
                                  {"small-caps", FontVariantCaps::SmallCaps},
                                  {"all-small-caps", FontVariantCaps::AllSmallCaps},
                                  {"petite-caps", FontVariantCaps::PetiteCaps},
                                  {"all-petite-caps", FontVariantCaps::AllPetiteCaps},
                                  {"unicase", FontVariantCaps::Unicase},
                                  {"titling-caps", FontVariantCaps::TitlingCaps}});
  checkKeywords<TextRendering>([](Canvas& c, auto value) { return c.setTextRendering(value), c.textRendering(); },
                               {{"auto", TextRendering::Auto},
                                {"optimizeSpeed", TextRendering::OptimizeSpeed},
                                {"optimizeLegibility", TextRendering::OptimizeLegibility},
                                {"geometricPrecision", TextRendering::GeometricPrecision}});
}

void checkAttributes() {
  Canvas c(10, 20, CanvasOptions{.scale = 2, .threads = 1});
  CHECK(c.width() == 10 && c.height() == 20 && c.toImage().width() == 20);
  CHECK(c.globalAlpha() == 1 && c.lineWidth() == 1 && c.miterLimit() == 10 && c.lineDashOffset() == 0);
  CHECK(c.shadowBlur() == 0 && c.shadowOffsetX() == 0 && c.shadowOffsetY() == 0 && c.shadowColor() == blank);
  CHECK(c.filter() == "none" && c.font() == "10px sans-serif" && c.letterSpacing() == "0px" &&
        c.wordSpacing() == "0px");
  CHECK(c.imageSmoothingEnabled() && c.fillStyle() == Paint(black) && c.strokeStyle() == Paint(black));
  c.setShadowColor(red);
  CHECK(c.shadowColor() == red);
  c.setShadowColor(std::string_view("blue"));
  const std::vector<double> dashes{3};
  c.setLineDash(dashes);
  c.setTransform(Transform::scaling({2, 3}));
  CHECK(c.shadowColor() == blue && c.getLineDash() == std::vector<double>{3, 3} && c.getTransform().d == 3);

  const CanvasPattern pattern = Canvas::createPattern(flagImage());
  c.setFillStyle(pattern);
  CHECK(std::get<CanvasPattern>(c.fillStyle()) == pattern && !Canvas::createPattern(Image(), "repeat").valid());
  CHECK(Canvas::createPattern(c).valid() && Canvas::createPattern(c, Repetition::NoRepeat).valid());
  for (const Repetition each : {Repetition::Repeat, Repetition::RepeatY}) {
    CHECK(Canvas::createPattern(flagImage(), each) != pattern);
  }
  const CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 1, 1);
  c.setStrokeStyle(gradient);
  CHECK(gradient.valid() && std::get<CanvasGradient>(c.strokeStyle()) == gradient);

  c = Canvas(20, 20);
  const Path2D ring("M0 0h10v10h-10zM3 3h4v4h-4z");
  c.rect(0, 0, 10, 10), c.rect(3, 3, 4, 4);
  CHECK(c.isPointInPath(5, 5) && !c.isPointInPath(5, 5, FillRule::EvenOdd) && c.isPointInStroke(10.25, 5));
  CHECK(c.isPointInPath(ring, 5, 5) && !c.isPointInPath(ring, 5, 5, FillRule::EvenOdd));
  CHECK(c.isPointInStroke(ring, 10.25, 5) && !c.isPointInStroke(ring, 5, 5));
}

void checkPathMeasure() {
  Path2D path("M0 0h30v40");
  Path2D copy = path;
  path = copy;
  const Path2D moved = std::move(copy);
  copy = Path2D();
  const PathMeasure measure(moved);
  const PathPoint point = measure.at(40);
  CHECK(isAbout(measure.length(), 70) && isAbout(point.position, {30, 10}) && isAbout(point.direction, {0, 1}));
  CHECK(isAbout(point.transform().map({5, 0}), {30, 15}) && isAbout(PathMeasure(measure.part(20, 45)).length(), 25));
  CHECK(PathMeasure().length() == 0 && PathMeasure(copy).length() == 0 && isAbout(PathMeasure(path).length(), 70));
}

void checkImages(const std::string& folder) {
  ImageData pixels = flagPixels();
  CHECK(pixels.width() == 8 && pixels.height() == 8 && pixels.data().size() == 256 && ImageData().empty());
  pixels.data()[1] = 9;
  CHECK(std::as_const(pixels).data()[1] == 9 && pixels.pixel(0, 0) == Color(255, 9, 0) && pixels.pixel(8, 0) == blank);
  CHECK(checkImageSize(1, 1) && !checkImageSize(0, 1) && maxImageSide >= 32767 && maxImagePixels >= 1 << 28);

  const std::vector<std::uint8_t> png = encodePng(pixels);
  CHECK(*decodeImageData(png, "flag") == pixels && decodeImage(png, "flag")->toImageData() == pixels);
  CHECK(savePng(pixels, "flag.png") && loadImage("flag.png")->toImageData() == pixels);
  Canvas canvas = flagCanvas();
  canvas.flush();
  CHECK(canvas.savePng("flag.png") && loadImage("flag.png")->toImageData() == flagPixels());
  const Image tiles = *loadImage(folder + "/assets/tiles.png");
  CHECK(tiles.width() == 16 && tiles.height() == 8 && !tiles.empty() && Image().empty() && tiles != Image());
  CHECK(!loadImage(folder + "/absent.png"));
}

// Every glyph of Liberation Mono is 0.6 em wide.
void checkText(const std::string& fontFile) {
  const Font font = *loadFont(fontFile, FontOptions{.family = "Compat", .index = 0});
  const std::vector<std::uint8_t> bytes = bytesOfFile(fontFile);
  CHECK(font.family() == "Compat" && decodeFont(bytes, "mono", {.family = "Other"})->family() == "Other");
  CHECK(loadFont(fontFile)->family() == "Liberation Mono" && decodeFont(bytes, "mono")->family() == "Liberation Mono");
  Canvas canvas(100, 100);
  canvas.setFont(font.css(20));
  const TextMetrics size = canvas.measureText("Hpp");
  CHECK(isAbout(size.width, 36, 0.1) && isAbout(size.actualBoundingBoxLeft, 0, 3));
  CHECK(isAbout(size.actualBoundingBoxRight, 36, 3) && size.alphabeticBaseline == 0);
  CHECK(size.actualBoundingBoxAscent > 10 && size.actualBoundingBoxAscent < size.fontBoundingBoxAscent);
  CHECK(size.actualBoundingBoxDescent > 2 && size.actualBoundingBoxDescent < size.fontBoundingBoxDescent);
  CHECK(isAbout(size.emHeightAscent + size.emHeightDescent, 20, 0.1));
  CHECK(size.hangingBaseline > 0 && size.ideographicBaseline < 0);
  CHECK(isAbout(canvas.fillParagraph("one two", {0, 0, 50, 100}), 2 * 20 * 1.3));
  CHECK(isAbout(canvas.fillParagraph("one two", {0, 0, 100, 100}, 2), 40));
}

}  // namespace compat

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  compat::checkEnums();
  compat::checkAttributes();
  compat::checkPathMeasure();
  compat::checkImages(argv[1]);
  compat::checkText(argv[2]);
  compat::checkTraces(argv[1]);
  return compat::exitStatus();
}
