#pragma once

#include "canvas/trace/trace_writer.hpp"

namespace gesso {

Result<std::unique_ptr<trace::TraceWriter>> openFrameTrace(std::string_view path, Vec2 size);

/// Traces a game's frames. The runner starts each from the default drawing state, which a trace does not do by itself,
/// so each is written inside a `save` and `restore` that the game's own calls cannot unbalance.
class FrameTracer final : public CallObserver {
 public:
  explicit FrameTracer(std::unique_ptr<trace::TraceWriter> writer) : writer_(std::move(writer)) {}

  void onCall(std::string_view name, std::span<const CallArgument> arguments) override {
    if (depth_ == 0) {
      writer_->onCall("save", {});
      depth_ = 1;
    }
    if (name == "restore" && depth_ == 1) return;
    writer_->onCall(name, arguments);
    depth_ = name == "reset" ? 0 : depth_ + (name == "save") - (name == "restore");
  }

  void endFrame() {
    for (; depth_ > 0; --depth_) writer_->onCall("restore", {});
    writer_->onCall("beginPath", {});
    writer_->endFrame();
  }

  Result<void> finish() { return writer_->finish(); }

 private:
  std::unique_ptr<trace::TraceWriter> writer_;
  std::int64_t depth_ = 0;
};

}  // namespace gesso
