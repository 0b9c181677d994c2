// Times the trace that the page's address names, ?play=FILE, and prints its milliseconds a frame.

#include <emscripten/emscripten.h>
#include <gesso/canvas/canvas.hpp>
#include <gesso/trace/trace.hpp>

#include <algorithm>
#include <cstdio>
#include <numeric>

using namespace gesso;

int main(int argc, char** argv) {
  constexpr std::string_view flag = "--play=";
  const std::string_view argument = argc > 1 ? argv[1] : "";
  const Result<Trace> trace =
      argument.starts_with(flag) ? loadTrace(argument.substr(flag.size())) : Error{"add ?play=FILE to the address"};
  if (!trace) return std::fprintf(stderr, "%s\n", trace.error().message.c_str()), 1;

  // The same rule as canvas_player.js: each frame's best time, in at least five passes and a second.
  Canvas canvas(trace->width(), trace->height());
  std::vector<double> best(trace->frameCount(), 1e9);
  const double began = emscripten_get_now();
  for (int pass = 0; pass < 5 || emscripten_get_now() - began < 1000; ++pass) {
    canvas.reset();
    canvas.flush();
    for (int frame = 0; frame < trace->frameCount(); ++frame) {
      const double start = emscripten_get_now();
      trace->playFrame(canvas, frame);
      canvas.flush();
      best[frame] = std::min(best[frame], emscripten_get_now() - start);
    }
  }
  if (!canvas.savePng("last.png")) return 1;
  std::printf("%f\n", std::accumulate(best.begin(), best.end(), 0.0) / trace->frameCount());
}
