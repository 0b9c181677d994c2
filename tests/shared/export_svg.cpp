// shared_export_svg TRACE OUT.svg: plays a trace, and writes what its canvas then shows as SVG.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/svg_export/svg_recorder.hpp>
#include <gesso/canvas/trace/trace.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const gesso::Trace trace = *gesso::loadTrace(argv[1]);
  gesso::Canvas canvas(trace.width(), trace.height());
  gesso::SvgRecorder recorder(canvas);
  trace.play(canvas);
  const gesso::Result<void> saved = recorder.save(argv[2]);
  if (!saved) std::fprintf(stderr, "%s\n", saved.error().message.c_str());
  return saved ? 0 : 1;
}
