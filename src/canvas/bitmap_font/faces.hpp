#pragma once

// From files to a face. Errors start with the path.

#include <gesso/canvas/bitmap_font/bitmap_font.hpp>

#include "canvas/text/bitmap_face.hpp"

namespace gesso::bitmap_font {

/// Its pages are read from beside `path`.
Result<text::BitmapFace> readBmFont(std::span<const std::uint8_t> bytes, const std::string& path);

Result<text::BitmapFace> readGridFont(const std::string& path, const GridFontOptions& grid);

}  // namespace gesso::bitmap_font
