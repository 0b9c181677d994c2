#include <gmock/gmock.h>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/image/image_file.hpp>
#include <gesso/canvas/trace/trace.hpp>

#include "canvas/encoding/data_url.hpp"
#include "canvas/encoding/gzip.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"
#include "system/file.hpp"

namespace gesso::trace {
namespace {

using testing::HasSubstr;

constexpr Color red{255, 0, 0};
constexpr Color lime{0, 255, 0};
constexpr Color clear{0, 0, 0, 0};

/// A 4 x 1 trace of one frame.
std::string traceOf(const std::string& calls, const std::string& images = "") {
  return R"({"format":"canvas-trace","version":1,"width":4,"height":1,"images":{)" + images + R"(},"frames":[[)" +
         calls + "]]}";
}

Result<Trace> decode(const std::string& bytes, const std::string& path = "t.json") {
  return decodeTrace(os::asBytes(bytes), path);
}

std::string errorIn(const std::string& bytes, const std::string& path = "t.json") {
  const Result<Trace> trace = decode(bytes, path);
  return trace ? "no error" : trace.error().message;
}

Canvas played(const Trace& trace) {
  Canvas canvas(trace.width(), trace.height());
  trace.play(canvas);
  return canvas;
}

Canvas played(const std::string& calls, const std::string& images = "") {
  return played(*decode(traceOf(calls, images)));
}

Color pixel(const Canvas& canvas, int x) { return canvas.getImageData(x, 0, 1, 1).pixel(0, 0); }

std::string gzipped(const std::string& text) { return GzipWriter().compress(text, true); }

std::vector<std::uint8_t> redAndLimePng() {
  ImageData pixels(2, 1);
  pixels.setPixel(0, 0, red);
  pixels.setPixel(1, 0, lime);
  return encodePng(pixels);
}

TEST(TraceReader, PixelsAndStateCarryOverBetweenFrames) {
  const Trace trace = *decode(traceOf(R"(["fillStyle=","red"],["fillRect",0,0,1,1]],[],[["fillRect",2,0,1,1])"));
  ASSERT_EQ(trace.frameCount(), 3);
  Canvas canvas(4, 1);
  trace.playFrame(canvas, 0);
  EXPECT_EQ(pixel(canvas, 2), clear);
  trace.playFrame(canvas, 2);
  EXPECT_EQ(pixel(canvas, 0), red);
  EXPECT_EQ(pixel(canvas, 2), red);
}

TEST(TraceReader, TakesKeysInAnyOrderWithAByteOrderMarkOrGzip) {
  const std::string text =
      "\xef\xbb\xbf{\r\n"
      R"("frames":[[["fillRect",0,0,1,1]]],"note":{"frames":[1]},"height":1.0,"width":4,)"
      R"("version":1,"format":"canvas-trace"})";
  for (const std::string& bytes : {text, gzipped(text), gzipped(text.substr(0, 20)) + gzipped(text.substr(20))})
    EXPECT_EQ(pixel(played(*decode(bytes)), 0), Color(0, 0, 0));
}

TEST(TraceReader, ConvertsArgumentsAsJavaScriptDoes) {
  const Canvas canvas = played(R"(["lineWidth=","2.5"],["lineWidth=","NaN"],["miterLimit=",true],)"
                               R"(["imageSmoothingEnabled=",0],["setLineDash",[1,"2"]],["translate",1,2,"extra"])");
  EXPECT_EQ(canvas.lineWidth(), 2.5);
  EXPECT_EQ(canvas.miterLimit(), 1);
  EXPECT_FALSE(canvas.imageSmoothingEnabled());
  EXPECT_THAT(canvas.getLineDash(), testing::ElementsAre(1, 2));
  EXPECT_EQ(canvas.getTransform(), Transform::translation({1, 2}));
}

TEST(TraceReader, ACallThatWouldThrowIsSkipped) {
  const test::WarningLog log;
  const Canvas canvas = played(R"(["fillStyle=","lime"],["fillRect",0,0],["arc",0,0,-1,0,1],["getImageData",0,0,1,1],)"
                               R"(["fillStyle=",{"linear":[0,0,1,1],"stops":[[2,"red"]]}],["fillRect",1,0,1,1])");
  EXPECT_EQ(pixel(canvas, 0), clear);
  EXPECT_EQ(pixel(canvas, 1), lime);
  EXPECT_EQ(log.messages().size(), 3);
}

TEST(TraceReader, BuildsInlinePathsGradientsAndPatterns) {
  const Canvas canvas = played(
      R"(["fillStyle=",{"linear":[0,0,4,0],"stops":[[0.5,"red"],[0.5,"lime"]]}],)"
      R"(["fill",{"path":[["rect",0,0,1,1],["addPath",{"path":[["svg","M0 0h1v1h-1z"]]},[1,0,0,1,3,0]]]},"evenodd"],)"
      R"(["fillStyle=",{"pattern":"i","repeat":"repeat","transform":[1,0,0,1,1,0]}],["fillRect",2,0,1,1])",
      R"("i":")" + pngDataUrl(redAndLimePng()) + '"');
  EXPECT_EQ(pixel(canvas, 0), red);
  EXPECT_EQ(pixel(canvas, 1), clear);
  EXPECT_EQ(pixel(canvas, 2), lime);
  EXPECT_EQ(pixel(canvas, 3), lime);
}

TEST(TraceReader, ErrorsNameTheFileThePlaceAndTheCause) {
  EXPECT_EQ(errorIn(traceOf(R"(["save"]],[["save"],["fillRec"])")),
            R"(t.json: frames[1][1]: unknown method "fillRec")");
  EXPECT_EQ(errorIn(traceOf(R"(["colour=",1])")), R"(t.json: frames[0][0]: unknown attribute "colour")");
  EXPECT_EQ(errorIn(traceOf(R"(["drawImage",{"image":"a"},0,0])")), R"(t.json: frames[0][0]: "images" has no "a")");
  EXPECT_THAT(errorIn(traceOf(R"(["fill",{"path":[["fill"]]}])")), HasSubstr(R"(unknown path method "fill")"));
  EXPECT_THAT(errorIn(traceOf("7")), HasSubstr("frames[0][0]: a call must be a list"));
  EXPECT_THAT(errorIn("{\n\n  \"format\" 1}"), HasSubstr("line 3, column 12"));
  EXPECT_THAT(errorIn(traceOf("", R"("a":"data:;base64,!")")), HasSubstr(R"(images["a"]: the data: URL is malformed)"));
  EXPECT_THAT(errorIn(R"({"format":"canvas-trace","version":2})"), HasSubstr(R"("version": 1)"));
  EXPECT_THAT(errorIn(R"({"format":"canvas-trace","version":1})"), HasSubstr(R"("width" is missing)"));
  EXPECT_THAT(errorIn("[]"), HasSubstr("is not a canvas trace"));
  EXPECT_EQ(errorIn(""), "t.json: is empty");
}

TEST(TraceReader, AFileCutShortIsAnError) {
  const std::string text = traceOf(R"(["fillRect",0,0,1,1])");
  for (const std::string& bytes : {text, gzipped(text)}) {
    for (std::size_t size = 0; size < bytes.size(); ++size) EXPECT_FALSE(decode(bytes.substr(0, size))) << size;
  }
}

TEST(TraceReader, RefusesACanvasOverTheLimits) {
  for (const std::string size : {"0,\"height\":1", "32768,\"height\":1", "20000,\"height\":20000"}) {
    EXPECT_THAT(errorIn(R"({"format":"canvas-trace","version":1,"frames":[],"width":)" + size + '}'),
                HasSubstr("the canvas of"));
  }
}

TEST(TraceReader, RefusesDeepNesting) {
  EXPECT_THAT(errorIn(traceOf(std::string(1'000'000, '['))), HasSubstr("64 levels"));
  EXPECT_THAT(errorIn(R"({"unknown":)" + std::string(1'000'000, '[')), HasSubstr("64 levels"));
}

TEST(TraceReader, RefusesAGzipBombEarly) {
  const std::string mebibyte = gzipped(std::string(1 << 20, ' '));
  std::string bomb = gzipped(R"({"format":)");
  for (int i = 0; i < 65; ++i) bomb += mebibyte;
  EXPECT_THAT(errorIn(bomb), HasSubstr("over the limit of 64 MiB"));
  for (int i = 0; i < 4096; ++i) bomb += mebibyte;
  EXPECT_THAT(errorIn(bomb), HasSubstr("256 MiB once unzipped"));
}

TEST(TraceReader, ReadsImagesOnlyInsideItsFolder) {
  const test::TempFolder folder;
  const std::string secret = folder.write("secret.png", os::asText(redAndLimePng()));
  folder.write("traces/art/絵.png", os::asText(redAndLimePng()));
  std::vector<std::string> waysOut{"../secret.png", "art/../../secret.png", secret};
  if (test::makeLink(secret, folder / "traces/link.png")) waysOut.emplace_back("link.png");
  const auto showing = [](const std::string& path) {
    return traceOf(R"(["drawImage",{"image":"i"},0,0])", R"("i":")" + path + '"');
  };

  EXPECT_EQ(pixel(played(*loadTrace(folder.write("traces/t.json", showing("art/絵.png")))), 1), lime);
  for (const std::string& path : waysOut)
    EXPECT_THAT(errorIn(showing(path), folder / "traces/t.json"), HasSubstr("is outside the folder")) << path;
}

}  // namespace
}  // namespace gesso::trace
