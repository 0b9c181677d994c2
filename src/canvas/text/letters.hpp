#pragma once

#include <cstddef>
#include <string_view>

namespace gesso::text {

/// Where the letter that starts at the byte `start` ends. A letter is an extended grapheme cluster of Unicode's annex
/// 29. Unlike the clusters of a font, it is the same on every machine, so a game's state may depend on it.
std::size_t letterEnd(std::string_view utf8, std::size_t start);

}  // namespace gesso::text
