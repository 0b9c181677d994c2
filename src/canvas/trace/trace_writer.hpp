#pragma once

#include "canvas/context/canvas_access.hpp"

namespace gesso::trace {

/// Writes the calls that it is shown as a trace file, gzipped if the path ends in ".gz".
class TraceWriter : public CallObserver {
 public:
  static Result<std::unique_ptr<TraceWriter>> create(std::string_view path, int width, int height);

  virtual void endFrame() = 0;
  /// Puts the file in place. Calls since the last `endFrame` make one more frame.
  virtual Result<void> finish() = 0;
};

}  // namespace gesso::trace
