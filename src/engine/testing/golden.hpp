#pragma once

#include <gesso/engine/testing/harness.hpp>

namespace gesso {

/// Does the work of `Harness::matchGolden`.
Result<void> compareWithGolden(const ImageData& actual, std::string_view path, const GoldenOptions& options);

}  // namespace gesso
