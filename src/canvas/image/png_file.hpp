#pragma once

#include <gesso/canvas/image/image_data.hpp>

namespace gesso::codec {

/// As `encodePng`, and says that it is sRGB with `pixelScale` times 96 pixels to the inch. The web's says neither.
std::vector<std::uint8_t> encodeTaggedPng(const ImageData& pixels, double pixelScale);
Result<void> saveTaggedPng(const ImageData& pixels, double pixelScale, std::string_view path);

}  // namespace gesso::codec
