// Writes each scene to FOLDER as a trace of one frame, for bench/canvas/skia.js.

#include <gesso/canvas/trace/trace_recorder.hpp>

#include <cstdio>

#include "scenes.hpp"

int main(int argc, char** argv) {
  using namespace gesso;
  if (argc != 2) {
    std::fputs("usage: bench_traces FOLDER\n", stderr);
    return 2;
  }
  for (const bench::Scene& scene : bench::makeScenes()) {
    Canvas canvas(bench::sceneWidth, bench::sceneHeight);
    Result<TraceRecorder> recorder = TraceRecorder::start(canvas, std::string(argv[1]) + '/' + scene.name + ".json");
    if (recorder) scene.draw(canvas);
    if (const Result<void> written = recorder ? recorder->finish() : recorder.error(); !written) {
      std::fprintf(stderr, "%s\n", written.error().message.c_str());
      return 1;
    }
  }
  return 0;
}
