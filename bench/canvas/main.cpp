// How the rasterizer's speed holds up as conditions change. Arguments are traces to time beside the built-in scenes.
// Exits with 1 if a target is missed.

#include <gesso/canvas/trace/trace.hpp>
#include <gesso/canvas/trace/trace_recorder.hpp>

#include <malloc.h>

#include <cstdio>
#include <filesystem>

#include "scenes.hpp"
#include "support/heap_counter.hpp"
#include "system/process.hpp"

namespace gesso::bench {
namespace {

std::size_t heapBytesInUse() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

using Job = std::function<void()>;

/// The least wall-clock seconds that each job takes. They take turns, so that a busy moment hits all alike.
std::vector<double> race(const std::vector<Job>& jobs) {
  std::vector<double> best(jobs.size(), 1e9);
  for (int turn = 0; turn < 12; ++turn) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      for (int repeat = 0; repeat < 3; ++repeat) {
        const double start = os::monotonicSeconds();
        jobs[i]();
        best[i] = std::min(best[i], os::monotonicSeconds() - start);
      }
    }
  }
  return best;
}

Job frameOf(const Scene& scene, const CanvasOptions& options, const std::function<void(Canvas&)>& prepare = {}) {
  const auto canvas = std::make_shared<Canvas>(sceneWidth, sceneHeight, options);
  if (prepare) prepare(*canvas);
  return [canvas, scene] {
    scene.draw(*canvas);
    canvas->flush();
  };
}

Result<Scene> loadScene(const std::filesystem::path& path) {
  const Result<Trace> trace = loadTrace(path.string());
  if (!trace) return trace.error();
  return Scene{path.filename().string(), [trace = *trace](Canvas& canvas) { trace.playFrame(canvas, 0); }};
}

Scene throughTrace(const Scene& scene) {
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("gesso-bench-" + std::to_string(os::entropy()) + ".json");
  Canvas canvas(sceneWidth, sceneHeight);
  Result<TraceRecorder> recorder = TraceRecorder::start(canvas, path.string());
  scene.draw(canvas);
  GESSO_ASSERT(recorder && recorder->finish(), "cannot write a trace to the temporary folder");
  Scene played = *loadScene(path);
  std::filesystem::remove(path);
  return played;
}

class Report {
 public:
  bool met() const { return met_; }

  void atMost(double figure, double target) { cell(figure, figure <= target); }
  void atLeast(double figure, double target) { cell(figure, figure >= target); }

 private:
  void cell(double figure, bool met) {
    std::printf("%9.2f%c", figure, met ? ' ' : '!');
    met_ = met_ && met;
  }

  bool met_ = true;
};

void compareConditions(const Scene& scene, const Scene* tenfold, Report& report) {
  constexpr CanvasOptions alone{.threads = 1};
  constexpr double clippedShare = 1180.5 * 660.5 / (sceneWidth * sceneHeight);
  std::vector<Job> jobs{frameOf(scene, alone),
                        frameOf(scene, alone, [](Canvas& c) { c.clip(Path2D("M50.3 30.2h1180.5v660.5H50.3z")); }),
                        frameOf(scene, alone, [](Canvas& c) { c.translate(-3.37, 2.5); }),
                        frameOf(scene, {.scale = 2, .threads = 1}), frameOf(scene, {.threads = 2})};
  if (tenfold) jobs.insert(jobs.end(), {frameOf(*tenfold, alone), frameOf(throughTrace(scene), alone)});
  const std::vector<double> seconds = race(jobs);
  const double plain = seconds[0];
  std::printf("%-22s%8.2f ", scene.name.c_str(), plain * 1000);
  report.atMost(seconds[1] / clippedShare / plain, 1.5);
  report.atMost(seconds[2] / plain, 1.5);
  report.atMost(seconds[3] / 4 / plain, 1.5);
  report.atLeast(plain / seconds[4], plain > 2e-3 ? 1.6 : 1 / 1.1);
  if (tenfold) {
    report.atMost(seconds[5] / plain, 11);
    report.atMost(plain / seconds[6], 1.3);
  }
  std::printf("\n");
}

void watchMemory(Report& report) {
  const std::vector<Scene> scenes = makeScenes(0.005);
  Canvas canvas(320, 180, {.threads = 1});
  const auto drawFrames = [&](int first, int last) {
    for (int frame = first; frame < last; ++frame) {
      canvas.resetTransform();
      scenes[frame % scenes.size()].draw(canvas);
      canvas.rotate(frame * 1e-3);  // New text and new glyph shapes in every frame, so that the caches turn over.
      canvas.fillText(std::to_string(frame), 100, 0);
      canvas.flush();
    }
  };
  const auto peakOver = [&](int first, int last) {
    std::size_t peak = 0;
    for (int frame = first; frame < last; frame += 100) {
      drawFrames(frame, frame + 100);
      peak = std::max(peak, heapBytesInUse());
    }
    return static_cast<double>(peak);
  };
  const double early = peakOver(0, 50'000);
  const double late = peakOver(50'000, 100'000);
  std::printf("\nPeak heap of frames 50,000 to 100,000, over that of those before (%.1f MB)", early / 1e6);
  report.atMost(late / early, 1.05);

  const Job steady = frameOf(makeScenes().front(), {.threads = 1});
  steady();
  std::printf("\nAllocations in a steady frame");
  report.atMost(static_cast<double>(test::allocationsIn(steady)), 0);
  std::printf("\n");
}

}  // namespace
}  // namespace gesso::bench

int main(int argc, char** argv) {
  using namespace gesso::bench;
  std::printf("Ratios to the plain frame, for each pixel drawn. \"!\" marks a missed target.\n");
  std::printf("%-22s%8s%10s%10s%10s%10s%10s%10s\n", "", "ms", "clipped", "moved", "HiDPI", "2 threads", "10x",
              "vs trace");
  Report report;
  const std::vector<Scene> scenes = makeScenes();
  const std::vector<Scene> tenfold = makeScenes(10);
  for (std::size_t i = 0; i < scenes.size(); ++i) compareConditions(scenes[i], &tenfold[i], report);
  for (const char* path : std::span(argv, argc).subspan(1)) {
    const gesso::Result<Scene> scene = loadScene(path);
    if (!scene) return std::fprintf(stderr, "%s\n", scene.error().message.c_str()), 1;
    compareConditions(*scene, nullptr, report);
  }
  watchMemory(report);
  return report.met() ? 0 : 1;
}
