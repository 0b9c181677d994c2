#pragma once

#include <gesso/image/image_data.hpp>

namespace gesso::codec {

using Bytes = std::span<const std::uint8_t>;

inline constexpr std::size_t maxFileBytes = std::size_t{1} << 30;

/// Whether `bytes` start like a file of one of the formats below.
bool isImage(Bytes bytes);

// Each checks the size before it allocates pixels. An error gives only the cause.
Result<ImageData> decodePng(Bytes bytes);
Result<ImageData> decodeJpeg(Bytes bytes);
Result<ImageData> decodeGif(Bytes bytes);
Result<ImageData> decodeBmp(Bytes bytes);
Result<ImageData> decodeWebp(Bytes bytes);

/// The error for a file that was cut short.
Error endsEarly(Bytes bytes);

/// Turns `stored` upright, as the orientation in the payload of a JPEG's EXIF segment says.
ImageData applyExifOrientation(ImageData stored, Bytes exif);

}  // namespace gesso::codec
