#pragma once

#include "canvas/encoding/json_tree.hpp"
#include "canvas/trace/program.hpp"

namespace gesso::trace {

// Errors give the place and the cause, but not the file.

/// Fills in `program` but for the pixels of its images, and gives the value of the file's "images".
Result<JsonTree> readCalls(std::span<const std::uint8_t> bytes, Program& program);

/// Decodes each entry of `sources`, which must have one for every image that `program` uses.
Result<void> readImages(Json sources, std::string_view folder, Program& program);

}  // namespace gesso::trace
