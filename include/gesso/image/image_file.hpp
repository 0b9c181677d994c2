#pragma once

#include <gesso/image/image.hpp>

#include <string_view>

namespace gesso {

/// Decodes PNG, JPEG, GIF, BMP or WebP, told apart by content. An animation gives its first frame.
/// `name` starts any error message.
Result<ImageData> decodeImage(std::span<const std::uint8_t> bytes, std::string_view name);

/// Reads and decodes an image file of up to 1 GiB. `path` is UTF-8.
Result<Image> loadImage(std::string_view path);

/// The bytes of a PNG file. `pixels` must not be empty.
std::vector<std::uint8_t> encodePng(const ImageData& pixels);

/// Writes a PNG file. On failure an existing file is left as it was.
Result<void> savePng(const ImageData& pixels, std::string_view path);

}  // namespace gesso
