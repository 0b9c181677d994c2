#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace.hpp>

#include "fuzz.hpp"
#include "support/temp_folder.hpp"
#include "system/file.hpp"

void fuzz(std::string_view input) {
  static const gesso::test::TempFolder emptyFolder;
  const gesso::Result<gesso::Trace> trace = gesso::decodeTrace(gesso::os::asBytes(input), emptyFolder / "trace.json");
  if (!trace) return;
  gesso::Canvas canvas(std::min(trace->width(), 64), std::min(trace->height(), 64), {.threads = 1});
  trace->play(canvas);
  canvas.flush();
}
