#include <gesso/canvas/trace/trace.hpp>
#include <gesso/sim/core/compiler.hpp>

#include "canvas/trace/reader.hpp"
#include "system/file.hpp"
#include "system/folder.hpp"

namespace gesso {

struct Trace::Data : trace::Program {};

int Trace::width() const { return program_->width; }
int Trace::height() const { return program_->height; }
int Trace::frameCount() const { return static_cast<int>(program_->frameStarts.size()) - 1; }

void Trace::play(Canvas& canvas) const {
  for (int frame = 0; frame < frameCount(); ++frame) playFrame(canvas, frame);
}

void Trace::playFrame(Canvas& canvas, int frame) const {
  GESSO_ASSERT(frame >= 0 && frame < frameCount(), "the trace has no such frame");
  const trace::Program& program = *program_;
  const trace::Word* at = program.calls.data() + program.frameStarts[frame];
  const trace::Word* const end = program.calls.data() + program.frameStarts[frame + 1];
  while (at != end) {
    detail::prefetch(at + std::min<std::ptrdiff_t>(128, end - at));  // A long frame does not fit in the cache.
    at = at->canvasStep(canvas, at + 1, program);
  }
}

Result<Trace> decodeTrace(std::span<const std::uint8_t> bytes, std::string_view path) {
  const auto inFile = [&](const Error& error) { return Error{std::string(path) + ": " + error.message}; };
  auto program = std::make_shared<Trace::Data>();
  const Result<JsonTree> sources = trace::readCalls(bytes, *program);
  if (!sources) return inFile(sources.error());
  const Result<void> images = trace::readImages(Json(*sources), os::folderOf(path), *program);
  if (!images) return inFile(images.error());
  return Trace(std::move(program));
}

Result<Trace> loadTrace(std::string_view path) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, trace::maxJsonBytes);
  if (!bytes) return bytes.error();
  return decodeTrace(*bytes, path);
}

}  // namespace gesso
