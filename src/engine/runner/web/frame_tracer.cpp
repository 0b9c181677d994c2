// The writer would add a tenth to every game's download.

#include "engine/runner/frame_tracer.hpp"

namespace gesso {

Result<std::unique_ptr<trace::TraceWriter>> openFrameTrace(std::string_view path, Vec2 /*size*/) {
  return Error{std::string(path) + ": a page cannot trace a run; download a recording and trace that natively"};
}

}  // namespace gesso
