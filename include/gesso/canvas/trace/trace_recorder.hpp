#pragma once

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <string_view>

namespace gesso {

class Canvas;

/// Writes a canvas's calls to a trace file as they are made, so memory does not grow with the length of the trace.
/// The file appears only when `finish` succeeds; until then an existing one is left as it was.
class TraceRecorder {
 public:
  /// A trace starts blank and in the default state, so `canvas` should be new or just reset. It must stay in place,
  /// with no other recorder, until this one is finished or dropped. A `path` that ends in ".gz" is gzipped.
  static Result<TraceRecorder> start(Canvas& canvas, std::string_view path);
  TraceRecorder(TraceRecorder&& other) noexcept;
  TraceRecorder& operator=(TraceRecorder&& other) noexcept;
  ~TraceRecorder();

  /// The calls since the last one make a frame.
  void endFrame();
  /// Stops recording and puts the file in place. Calls since the last `endFrame` make one more frame. Call it once.
  Result<void> finish();

 private:
  struct Impl;
  explicit TraceRecorder(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace gesso
