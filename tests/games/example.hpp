#pragma once

// Lets a test include an example's source in a namespace inside `example`, and play it with its own options.

#include <gesso/gesso.hpp>

#include "support/step_rates.hpp"

#include <array>
#include <cmath>

namespace example {

inline gesso::RunOptions latestOptions;

/// Hides `gesso::run` from the example's `main`.
template <typename Game>
int run(int /*argc*/, char** /*argv*/, const gesso::RunOptions& options) {
  latestOptions = options;
  return 0;
}

template <typename Game>
gesso::Harness<Game> play(int (*exampleMain)(int, char**), const gesso::HarnessOptions& options = {}) {
  exampleMain(0, nullptr);
  return gesso::Harness<Game>(latestOptions, options);
}

}  // namespace example
