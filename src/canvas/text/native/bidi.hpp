#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gesso::text {

/// The level of each character of a paragraph, by UAX #9: odd for right to left. Empty on failure.
std::vector<std::uint8_t> resolveBidiLevels(std::u32string_view text, bool rightToLeft);

}  // namespace gesso::text
