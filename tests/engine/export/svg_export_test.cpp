#include <gmock/gmock.h>
#include <gesso/canvas/path/path_measure.hpp>
#include <gesso/canvas/svg/svg.hpp>
#include <gesso/engine/game/step.hpp>

#include "engine/host/headless.hpp"
#include "support/temp_folder.hpp"

namespace gesso::test {
namespace {

/// Draws one square a frame, further right on each step, and leaves a clip behind.
struct Stepper {
  int steps = 0;

  void update(Step& step) {
    if (++steps == 5) step.quit();
  }
  void draw(Canvas& canvas) const {
    canvas.setFillStyle("red");
    canvas.fillRect(10 * steps, 0, 5, 5);
    canvas.clip(Path2D("M0 0h1v1z"));
  }
};

/// The left edges of the squares in the export.
std::vector<double> exportedSquares(bool persistent, std::int64_t steps, double fps) {
  const TempFolder folder;
  RunPlan plan(detail::GameModel<Stepper>::factory(), {.size = {80, 8}, .persistent = persistent});
  plan.stepLimit = steps;
  CommandLine line;
  line.video = folder / "last.svg";
  line.fps = fps;
  line.scale = 2;
  const Result<void> played = playHeadless(**GameRun::start(std::move(plan), line));
  EXPECT_TRUE(played) << played.error().message;
  EXPECT_THAT(folder.read("last.svg"), testing::Not(testing::ContainsRegex("<image")));
  EXPECT_THAT(folder.read("last.svg"), testing::Not(testing::ContainsRegex("clip-path")));
  std::vector<double> edges;
  for (const SvgShape& shape : loadSvg(line.video)->shapes()) {
    if (std::get<Color>(*shape.fill) == Color("red")) edges.push_back(PathMeasure(shape.path).at(0).position.x);
  }
  return edges;
}

TEST(SvgExport, ShowsTheLastStepHoweverTheRunEnds) {
  EXPECT_THAT(exportedSquares(false, 3, 60), testing::ElementsAre(30));
  EXPECT_THAT(exportedSquares(false, 3, 30), testing::ElementsAre(30));
  EXPECT_THAT(exportedSquares(false, 0, 60), testing::ElementsAre(0));
  EXPECT_THAT(exportedSquares(false, 100, 60), testing::ElementsAre(50));
}

TEST(SvgExport, KeepsEveryFrameOfAPersistentCanvas) {
  EXPECT_THAT(exportedSquares(true, 3, 60), testing::ElementsAre(10, 20, 30));
}

}  // namespace
}  // namespace gesso::test
