#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <utility>

#include "canvas/context/device.hpp"
#include "commands.hpp"
#include "system/process.hpp"

namespace gesso::tool {
namespace {

constexpr int leastPasses = 2;
constexpr double leastMilliseconds = 400;

/// In milliseconds. CPU time is that of all threads together.
struct Times {
  double cpu = std::numeric_limits<double>::infinity();
  double wall = std::numeric_limits<double>::infinity();
  double encode = std::numeric_limits<double>::infinity();  ///< CPU time outside the GPU's driver.

  static Times now(const Device* device) {
    const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
    const double cpu = 1000 * os::processorSeconds();
    return {cpu, wall.count(), cpu - (device ? 1000 * device->counts().driverSeconds : 0)};
  }
};

/// Plays every frame on a cleared canvas, and lowers each frame's entry in `best` if it was quicker.
void timePass(const Trace& trace, Canvas& canvas, const Device* device, std::vector<Times>& best) {
  canvas.reset();
  canvas.flush();
  for (int frame = 0; frame < trace.frameCount(); ++frame) {
    const Times start = Times::now(device);
    trace.playFrame(canvas, frame);
    canvas.flush();
    const Times end = Times::now(device);
    best[frame] = {std::min(best[frame].cpu, end.cpu - start.cpu), std::min(best[frame].wall, end.wall - start.wall),
                   std::min(best[frame].encode, end.encode - start.encode)};
  }
}

using Figure = std::pair<const char*, double>;

void printFigures(const std::vector<Figure>& figures, bool json) {
  const char* before = "{";
  for (const auto& [name, value] : figures) {
    json ? std::printf("%s\"%s\": %.7g", std::exchange(before, ", "), name, value)
         : std::printf("%-20s %.7g\n", name, value);
  }
  if (json) std::puts("}");
}

}  // namespace

Result<void> bench(const Options& options) {
  const Result<Trace> trace = loadTrace(options.input);
  if (!trace) return trace.error();
  const int frames = trace->frameCount();
  if (frames == 0) return Error{options.input + ": has no frames to time"};

  Canvas canvas = makeCanvas(trace->width(), trace->height(), options);
  const Device* device = options.device.get();
  trace->play(canvas);  // Warms the caches of glyphs and images.
  canvas.flush();
  std::vector<Times> best(frames);
  const Device::Counts before = device ? device->counts() : Device::Counts{};
  int passes = 0;
  for (const Times start = Times::now(device);
       passes < leastPasses || Times::now(device).cpu - start.cpu < leastMilliseconds; ++passes) {
    timePass(*trace, canvas, device, best);
  }
  if (device && device->failed()) return Error{options.input + ": was not all drawn on the GPU, so it has no figures"};

  Times mean{0, 0, 0};
  for (const Times& frame : best)
    mean = {mean.cpu + frame.cpu / frames, mean.wall + frame.wall / frames, mean.encode + frame.encode / frames};
  std::vector<Figure> figures{{"ms_per_frame", mean.cpu}, {"wall_ms_per_frame", mean.wall}};
  if (device) {
    const auto perFrame = [&](std::int64_t count) { return static_cast<double>(count) / passes / frames; };
    figures.insert(figures.end(), {{"encode_ms_per_frame", mean.encode},
                                   {"draw_calls", perFrame(device->counts().drawCalls - before.drawCalls)},
                                   {"pixel_reads", perFrame(device->counts().pixelReads - before.pixelReads)}});
  }
  figures.insert(figures.end(), {{"frames", frames}, {"passes", passes}});

  if (!options.output.empty()) {
    if (Result<void> apart = checkOutputIsNoInput(options); !apart) return apart;
    if (const Result<void> saved = canvas.savePng(options.output); !saved) return saved.error();
  }
  printFigures(figures, options.json);
  return {};
}

}  // namespace gesso::tool
