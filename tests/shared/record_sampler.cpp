// Writes a trace of a bare canvas and its picture, for a browser to play and compare: record_sampler TRACE PNG

#include <gesso/canvas/trace/trace_recorder.hpp>

#include "support/sampler_drawing.hpp"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  gesso::Canvas canvas(gesso::test::samplerSize, gesso::test::samplerSize);
  gesso::TraceRecorder recorder = *gesso::TraceRecorder::start(canvas, argv[1]);
  gesso::test::drawSampler(canvas);
  return recorder.finish() && canvas.savePng(argv[2]) ? 0 : 1;
}
