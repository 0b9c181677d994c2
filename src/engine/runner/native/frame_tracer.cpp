#include "engine/runner/frame_tracer.hpp"

namespace gesso {

Result<std::unique_ptr<trace::TraceWriter>> openFrameTrace(std::string_view path, Vec2 size) {
  return trace::TraceWriter::create(path, static_cast<int>(size.x), static_cast<int>(size.y));
}

}  // namespace gesso
