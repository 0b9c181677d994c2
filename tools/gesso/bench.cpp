#include <gesso/canvas/canvas.hpp>
#include <gesso/trace/trace.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <limits>

#include "commands.hpp"

namespace gesso::tool {
namespace {

constexpr int leastPasses = 2;
constexpr double leastMilliseconds = 400;

/// In milliseconds. CPU time is that of all threads together.
struct Times {
  double cpu = std::numeric_limits<double>::infinity();
  double wall = std::numeric_limits<double>::infinity();

  static Times now() {
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
    return {1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC, wall.count()};
  }
};

/// Plays every frame on a cleared canvas, and lowers each frame's entry in `best` if it was quicker.
void timePass(const Trace& trace, Canvas& canvas, std::vector<Times>& best) {
  canvas.reset();
  canvas.flush();
  for (int frame = 0; frame < trace.frameCount(); ++frame) {
    const Times start = Times::now();
    trace.playFrame(canvas, frame);
    canvas.flush();
    const Times end = Times::now();
    best[frame] = {std::min(best[frame].cpu, end.cpu - start.cpu), std::min(best[frame].wall, end.wall - start.wall)};
  }
}

}  // namespace

Result<void> bench(const Options& options) {
  const Result<Trace> trace = loadTrace(options.input);
  if (!trace) return trace.error();
  const int frames = trace->frameCount();
  if (frames == 0) return Error{options.input + ": has no frames to time"};

  Canvas canvas(trace->width(), trace->height(), {.threads = options.threads});
  trace->play(canvas);  // Warms the caches of glyphs and images.
  canvas.flush();
  std::vector<Times> best(frames);
  int passes = 0;
  for (const Times start = Times::now(); passes < leastPasses || Times::now().cpu - start.cpu < leastMilliseconds;
       ++passes) {
    timePass(*trace, canvas, best);
  }
  if (!options.output.empty()) {
    if (const Result<void> saved = canvas.savePng(options.output); !saved) return saved.error();
  }

  Times mean{0, 0};
  for (const Times& frame : best) mean = {mean.cpu + frame.cpu / frames, mean.wall + frame.wall / frames};
  if (options.json) {
    std::printf("{\"ms_per_frame\": %.6f, \"wall_ms_per_frame\": %.6f, \"frames\": %d, \"passes\": %d}\n", mean.cpu,
                mean.wall, frames, passes);
  } else {
    std::printf("ms_per_frame       %.3f\nwall_ms_per_frame  %.3f\nframes             %d\npasses             %d\n",
                mean.cpu, mean.wall, frames, passes);
  }
  return {};
}

}  // namespace gesso::tool
