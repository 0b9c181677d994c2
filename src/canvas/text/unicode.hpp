#pragma once

// The few facts about characters that HarfBuzz and FriBidi do not give.

#include <cstddef>
#include <string>
#include <string_view>

namespace gesso::text {

/// Reads the character at `position` and moves past it. Each broken sequence gives one U+FFFD, as on the web.
char32_t decodeUtf8(std::string_view utf8, std::size_t& position);

/// Where the cluster that starts at `start` ends: a character with its marks, a flag, or an emoji sequence.
std::size_t clusterEnd(std::u32string_view text, std::size_t start);

/// Whether a character only steers shaping, as a joiner does, so that a font needs no glyph for it.
bool isInvisible(char32_t character);

/// Whether a cluster is to be shown as a colour emoji.
bool isEmoji(std::u32string_view cluster);

/// For Latin, Greek, Cyrillic and Armenian letters. Others are given back.
char32_t toUpperCase(char32_t character);

}  // namespace gesso::text
