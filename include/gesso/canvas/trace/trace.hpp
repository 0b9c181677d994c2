#pragma once

#include <gesso/sim/core/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

namespace gesso {

class Canvas;

/// A recording of Canvas calls, frame by frame, which a browser can play too. It never changes, and is cheap to copy.
class Trace {
 public:
  /// Of its canvas, in pixels.
  int width() const;
  /// Of its canvas, in pixels.
  int height() const;
  /// How many frames it has, which may be none.
  int frameCount() const;

  /// Makes every frame's calls. A new canvas of the trace's size then shows the last frame.
  void play(Canvas& canvas) const;
  /// Makes one frame's calls, counting from 0. Each frame starts from the pixels and state that the one before left.
  void playFrame(Canvas& canvas, int frame) const;

 private:
  struct Data;
  friend Result<Trace> decodeTrace(std::span<const std::uint8_t> bytes, std::string_view path);
  explicit Trace(std::shared_ptr<const Data> program) : program_(std::move(program)) {}

  std::shared_ptr<const Data> program_;
};

/// Reads a trace file, gzipped or not, and its images. `path` is UTF-8.
Result<Trace> loadTrace(std::string_view path);

/// The same for a trace in memory. `path` starts any error message, and image files are looked for in its folder.
Result<Trace> decodeTrace(std::span<const std::uint8_t> bytes, std::string_view path);

}  // namespace gesso
