#pragma once

#include "runner/run.hpp"

namespace gesso {

/// Plays `run` to its end as fast as it goes, drawing and exporting at the rate of `--fps`.
Result<void> playHeadless(Run& run);

}  // namespace gesso
