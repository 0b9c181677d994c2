#pragma once

#include <gesso/canvas/image/image_data.hpp>

namespace gesso::bitmap_font {

/// Reads a TGA file in grey or true colour, which is what BMFont writes unless it is told otherwise.
/// An error gives only the cause.
Result<ImageData> decodeTarga(std::span<const std::uint8_t> bytes);

}  // namespace gesso::bitmap_font
