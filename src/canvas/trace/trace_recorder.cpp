#include <gesso/canvas/trace/trace_recorder.hpp>

#include "canvas/trace/trace_writer.hpp"

namespace gesso {

struct TraceRecorder::Impl {
  Canvas& canvas;
  std::unique_ptr<trace::TraceWriter> writer;

  Impl(Canvas& recorded, std::unique_ptr<trace::TraceWriter> to) : canvas(recorded), writer(std::move(to)) {
    CanvasAccess::observe(canvas, writer.get());
  }
  ~Impl() { CanvasAccess::observe(canvas, nullptr); }
};

Result<TraceRecorder> TraceRecorder::start(Canvas& canvas, std::string_view path) {
  Result<std::unique_ptr<trace::TraceWriter>> writer =
      trace::TraceWriter::create(path, canvas.width(), canvas.height());
  if (!writer) return writer.error();
  return TraceRecorder(std::make_unique<Impl>(canvas, *std::move(writer)));
}

TraceRecorder::TraceRecorder(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
TraceRecorder::TraceRecorder(TraceRecorder&& other) noexcept = default;
TraceRecorder::~TraceRecorder() = default;

TraceRecorder& TraceRecorder::operator=(TraceRecorder&& other) noexcept {
  impl_ = std::move(other.impl_);
  // The recorder that was just dropped may have let go of the same canvas.
  if (impl_) CanvasAccess::observe(impl_->canvas, impl_->writer.get());
  return *this;
}

void TraceRecorder::endFrame() {
  GESSO_ASSERT(impl_, "the recorder is already finished");
  impl_->writer->endFrame();
}

Result<void> TraceRecorder::finish() {
  GESSO_ASSERT(impl_, "the recorder is already finished");
  const std::unique_ptr<Impl> ending = std::move(impl_);
  return ending->writer->finish();
}

}  // namespace gesso
