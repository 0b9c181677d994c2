// Plays the trace that the page's address names, ?play=FILE, and writes last.png. From then on, the page's
// `playGesso(passes)` plays it again, for compare.js to time.

#include <emscripten/emscripten.h>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace.hpp>

#include <cstdio>

using namespace gesso;

namespace {

std::optional<Trace> trace;
std::optional<Canvas> canvas;

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void playPasses(int passes) {
  for (int frame = 0; frame < passes * trace->frameCount(); ++frame) {
    trace->playFrame(*canvas, frame % trace->frameCount());
    canvas->flush();
  }
}

EM_JS(void, offerToPage, (), { globalThis.playGesso = _playPasses; });

int main(int argc, char** argv) {
  constexpr std::string_view flag = "--play=";
  const std::string_view argument = argc > 1 ? argv[1] : "";
  const Result<Trace> loaded =
      argument.starts_with(flag) ? loadTrace(argument.substr(flag.size())) : Error{"add ?play=FILE to the address"};
  if (!loaded) return std::fprintf(stderr, "%s\n", loaded.error().message.c_str()), 1;
  trace = *loaded;
  canvas.emplace(trace->width(), trace->height());
  playPasses(1);
  offerToPage();
  return canvas->savePng("last.png") ? 0 : 1;
}
