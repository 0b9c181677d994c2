#pragma once

// The few facts about characters that HarfBuzz and FriBidi do not give.

#include "sim/core/utf8.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace gesso::text {

/// Where the cluster that starts at `start` ends: a character with its marks, a flag, or an emoji sequence.
std::size_t clusterEnd(std::u32string_view text, std::size_t start);

/// Whether a character only steers shaping, as a joiner does, so that a font needs no glyph for it.
bool isInvisible(char32_t character);

/// Whether a cluster is to be shown as a colour emoji.
bool isEmoji(std::u32string_view cluster);

/// For Latin, Greek, Cyrillic and Armenian letters. Others are given back.
char32_t toUpperCase(char32_t character);

}  // namespace gesso::text
