#pragma once

#include <cstddef>
#include <string_view>

namespace gesso {

bool isUtf8(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);

/// Reads the character at `position` and moves past it. Each broken sequence gives one U+FFFD, as on the web.
char32_t decodeUtf8(std::string_view text, std::size_t& position);

}  // namespace gesso
