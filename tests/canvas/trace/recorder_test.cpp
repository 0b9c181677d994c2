#include <gmock/gmock.h>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace.hpp>
#include <gesso/canvas/trace/trace_recorder.hpp>

#include <cmath>

#include "support/sampler_drawing.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

namespace gesso {
namespace {

using testing::HasSubstr;

/// Premultiplied, since the colour of an almost transparent pixel means little.
int largestDifference(const Canvas& a, const Canvas& b) {
  const ImageData first = a.toImage().toImageData();
  const ImageData second = b.toImage().toImageData();
  int largest = 0;
  for (std::size_t i = 0; i < first.data().size(); ++i) {
    const auto value = [i](const ImageData& image) {
      return image.data()[i] * (i % 4 == 3 ? 255 : image.data()[i | 3]) / 255;
    };
    largest = std::max(largest, std::abs(value(first) - value(second)));
  }
  return largest;
}

class Recording : public testing::Test {
 protected:
  Trace finish() {
    EXPECT_TRUE(recorder.finish());
    return *loadTrace(folder / "t.json");
  }

  int differenceOnReplay() {
    Canvas copy(canvas.width(), canvas.height());
    finish().play(copy);
    return largestDifference(canvas, copy);
  }

  test::TempFolder folder;
  Canvas canvas{test::samplerSize, test::samplerSize};
  TraceRecorder recorder = *TraceRecorder::start(canvas, folder / "t.json");
};

TEST_F(Recording, EveryKindOfCallPlaysBack) {
  test::drawSampler(canvas);
  EXPECT_LE(differenceOnReplay(), 2);  // A trace holds tinted sprites and snapshots with straight alpha.
}

TEST_F(Recording, AStyleChangedAfterItWasSetPlaysBack) {
  CanvasGradient gradient = Canvas::createLinearGradient(0, 0, 50, 0);
  canvas.setFillStyle(gradient);
  canvas.save();
  canvas.setFillStyle("red");
  gradient.addColorStop(0, "lime");
  canvas.restore();
  canvas.fillRect(0, 0, 50, 10);
  gradient.addColorStop(1, "blue");
  canvas.fillRect(0, 10, 50, 10);
  EXPECT_EQ(canvas.getImageData(49, 0, 1, 1).pixel(0, 0), Color(0, 255, 0));
  EXPECT_EQ(differenceOnReplay(), 0);
}

TEST_F(Recording, LayersPlayBack) {
  canvas.setFillStyle("teal");
  canvas.setGlobalAlpha(0.5);
  canvas.beginLayer();
  canvas.setFillStyle("gold");
  canvas.fillRect(0, 0, 30, 30);
  canvas.fillRect(10, 10, 30, 30);
  canvas.endLayer();
  canvas.beginLayer({.filter = "outline(2px red) bloom(3px)"});
  canvas.fillRect(20, 20, 30, 30);
  canvas.endLayer();
  EXPECT_EQ(differenceOnReplay(), 0);
}

TEST_F(Recording, BadArgumentsStillMakeValidJson) {
  const test::WarningLog log;
  canvas.fillRect(NAN, INFINITY, -INFINITY, 1e300);
  canvas.fillText("\"\\\n\x01\xff", 5, 20);
  canvas.drawImage(Image(), 0, 0);
  canvas.setFillStyle(Canvas::createRadialGradient(0, 0, -1, 0, 0, 1));
  EXPECT_EQ(differenceOnReplay(), 0);
  EXPECT_THAT(folder.read("t.json"), HasSubstr(R"(["fillRect","NaN","Infinity","-Infinity",1e+300])"));
}

TEST_F(Recording, CountsFramesAndStoresAnImageOnce) {
  const Image image(ImageData(8, 8));
  for (int frame = 0; frame < 3; ++frame) {
    canvas.drawImage(image, frame, 0);
    recorder.endFrame();
  }
  recorder.endFrame();
  canvas.save();
  EXPECT_EQ(finish().frameCount(), 5);
  const std::string json = folder.read("t.json");
  EXPECT_EQ(json.find("data:"), json.rfind("data:"));
}

TEST(TraceRecorder, LeavesAnOldFileAloneUntilItFinishes) {
  const test::TempFolder folder;
  const std::string path = folder.write("t.json.gz", "old");
  Canvas canvas(4, 4);
  EXPECT_TRUE(TraceRecorder::start(canvas, path));
  canvas.fillRect(0, 0, 1, 1);
  EXPECT_EQ(folder.read("t.json.gz"), "old");
  EXPECT_THAT(folder.names(), testing::ElementsAre("t.json.gz"));

  ASSERT_TRUE(TraceRecorder::start(canvas, path)->finish());
  EXPECT_THAT(folder.read("t.json.gz"), testing::StartsWith("\x1f\x8b"));
  EXPECT_EQ(loadTrace(path)->frameCount(), 0);
  EXPECT_THAT(TraceRecorder::start(canvas, folder / "no/t.json").error().message, HasSubstr("no/t.json: cannot write"));
}

}  // namespace
}  // namespace gesso
