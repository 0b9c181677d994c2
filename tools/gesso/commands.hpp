#pragma once

#include <gesso/base/result.hpp>
#include <gesso/math/rect.hpp>

#include <string>

#include "canvas/canvas_access.hpp"

namespace gesso::tool {

struct Options {
  std::string input;
  std::string output;  ///< A PNG file; empty for none.
  int threads = 0;
  std::shared_ptr<Device> device;  ///< Null for the CPU.
  bool json = false;
  std::optional<Rect> view;  ///< Of a map.
  std::optional<double> time;
};

inline Canvas makeCanvas(int width, int height, const Options& options) {
  Canvas canvas(width, height, {.threads = options.threads});
  CanvasAccess::useDevice(canvas, options.device);
  return canvas;
}

/// Writes a trace's last frame, a map, a sheet's frames or an image's pixels.
Result<void> render(const Options& options);

/// Times a trace and prints the figures.
Result<void> bench(const Options& options);

/// Writes a project in `folder`, unless any of its files exists.
Result<void> newGame(const std::string& folder);

}  // namespace gesso::tool
