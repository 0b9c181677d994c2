#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/math/rect.hpp>

#include <string>

#include "canvas/context/canvas_access.hpp"
#include "dev/dev.hpp"
#include "relay/serve.hpp"
#include "system/folder.hpp"
#include "system/read_log.hpp"

namespace gesso::tool {

struct Options {
  std::string input;
  std::string output;  ///< A PNG file; empty for none.
  int threads = 0;
  std::shared_ptr<Device> device;  ///< Null for the CPU.
  bool json = false;
  std::optional<Rect> view;  ///< Of a map.
  std::optional<double> time;
  std::optional<Vec2> size;           ///< Of an SVG file's picture.
  const os::ReadLog* read = nullptr;  ///< The input, and the files that it names.
  RelayOptions relay;
  DevOptions dev;
};

/// Fails if the output is a file that the input names, as a sheet's image is.
inline Result<void> checkOutputIsNoInput(const Options& options) {
  const std::optional<std::string> output = options.read ? os::realPath(options.output) : std::nullopt;
  if (!output) return {};
  for (const os::FileStamp& file : options.read->files()) {
    if (os::realPath(file.path) != output) continue;
    return Error{options.output + ": is a part of " + options.input + ", and would be lost; name another output"};
  }
  return {};
}

inline Canvas makeCanvas(int width, int height, const Options& options) {
  Canvas canvas(width, height, {.threads = options.threads});
  CanvasAccess::useDevice(canvas, options.device.get());
  return canvas;
}

/// Writes a trace's last frame, a map, a sheet's frames, an SVG file or an image's pixels.
Result<void> render(const Options& options);

/// Times a trace and prints the figures.
Result<void> bench(const Options& options);

/// Writes a project in `folder`, unless any of its files exists.
Result<void> newGame(const std::string& folder);

}  // namespace gesso::tool
