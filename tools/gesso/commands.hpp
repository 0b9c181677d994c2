#pragma once

#include <gesso/base/result.hpp>

#include <string>

namespace gesso::tool {

struct Options {
  std::string input;
  std::string output;  ///< A PNG file; empty for none.
  int threads = 0;
  bool json = false;
};

/// Writes a trace's last frame, or an image's pixels.
Result<void> render(const Options& options);

/// Times a trace and prints the figures.
Result<void> bench(const Options& options);

}  // namespace gesso::tool
