#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// Skips white space. False if another character is not a digit of base64.
bool decodeBase64InPlace(std::vector<std::uint8_t>& bytes);

bool isDataUrl(std::string_view text);

/// The bytes of a `data:` URL, in base64 or with percent escapes. Nothing if it is malformed.
std::optional<std::vector<std::uint8_t>> decodeDataUrl(std::string_view url);

std::string pngDataUrl(std::span<const std::uint8_t> png);

}  // namespace gesso
