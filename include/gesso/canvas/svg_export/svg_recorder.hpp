#pragma once

#include <gesso/sim/core/result.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace gesso {

class Canvas;

namespace detail {
class SvgWriter;
}

/// Keeps what is drawn on a canvas as vectors. What SVG cannot express, and whatever the canvas held already, is kept
/// as an image in the canvas's device pixels.
///
///     SvgRecorder recorder(canvas);
///     canvas.fillRect(10, 10, 80, 40);
///     const Result<void> saved = recorder.save("poster.svg");
class SvgRecorder {
 public:
  /// `canvas` must stay in place, with no other recorder, until this one is dropped.
  explicit SvgRecorder(Canvas& canvas);
  ~SvgRecorder();
  SvgRecorder(const SvgRecorder&) = delete;
  SvgRecorder& operator=(const SvgRecorder&) = delete;

  /// The picture so far, as the text of an SVG file. A layer that is still open is left out. Drawing may go on.
  std::string text();
  /// Writes that text. On failure an existing file is left as it was.
  Result<void> save(std::string_view path);

 private:
  Canvas& canvas_;
  std::unique_ptr<detail::SvgWriter> writer_;
};

}  // namespace gesso
