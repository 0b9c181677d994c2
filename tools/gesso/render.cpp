#include <gesso/canvas/canvas.hpp>
#include <gesso/image/image_file.hpp>
#include <gesso/trace/trace.hpp>

#include "commands.hpp"
#include "image/codecs.hpp"
#include "os/file.hpp"
#include "trace/gzip.hpp"

namespace gesso::tool {
namespace {

/// Generous, so that a damaged trace gets the trace reader's own message.
bool mayBeTrace(std::span<const std::uint8_t> bytes) {
  const std::string_view text = os::asText(bytes);
  const std::size_t first = text.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xfe\xff\0", 10));
  return trace::isGzip(bytes) || first == std::string_view::npos || text[first] == '{' || text[first] == '[';
}

}  // namespace

Result<void> render(const Options& options) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(options.input, codec::maxFileBytes);
  if (!bytes) return bytes.error();
  if (codec::isImage(*bytes)) {
    const Result<ImageData> pixels = decodeImage(*bytes, options.input);
    if (!pixels) return pixels.error();
    return savePng(*pixels, options.output);
  }
  if (!mayBeTrace(*bytes))
    return Error{options.input + ": is neither a canvas trace nor a PNG, JPEG, GIF, BMP or WebP image"};

  const Result<Trace> trace = decodeTrace(*bytes, options.input);
  if (!trace) return trace.error();
  Canvas canvas(trace->width(), trace->height(), {.threads = options.threads});
  trace->play(canvas);
  return canvas.savePng(options.output);
}

}  // namespace gesso::tool
