#pragma once

// Aseprite gives tags and slices by the sprite's own frame numbers, even if only some frames were exported.

#include <map>
#include <span>
#include <string>
#include <vector>

namespace gesso {

struct TagRange {
  std::string_view name;
  int from = 0;
  int to = 0;
};

struct FrameNumbers {
  std::map<int, int> indices;  ///< Of the exported frames, by their number in the sprite.
  std::string doubt{};         ///< What was assumed, if the names do not tell.
};

FrameNumbers numberFrames(std::span<const std::string_view> names, std::span<const TagRange> tags);

}  // namespace gesso
