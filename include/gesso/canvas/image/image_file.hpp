#pragma once

#include <gesso/canvas/image/image.hpp>

#include <string_view>

namespace gesso {

/// Reads a PNG, JPEG, GIF, BMP or WebP file of up to 1 GiB, told apart by content. An animation gives its first frame.
/// `path` is UTF-8. Safe on any thread.
Result<Image> loadImage(std::string_view path);
/// The same for a file in memory. `name` starts any error message.
Result<Image> decodeImage(std::span<const std::uint8_t> bytes, std::string_view name);
/// As `decodeImage`, but gives the exact pixels, with straight alpha.
Result<ImageData> decodeImageData(std::span<const std::uint8_t> bytes, std::string_view name);

/// The bytes of a PNG file. `pixels` must not be empty.
std::vector<std::uint8_t> encodePng(const ImageData& pixels);

/// Writes a PNG file. On failure an existing file is left as it was.
Result<void> savePng(const ImageData& pixels, std::string_view path);

}  // namespace gesso
