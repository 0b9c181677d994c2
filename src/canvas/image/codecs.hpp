#pragma once

#include <gesso/canvas/image/image_data.hpp>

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

/// What a file's pixels were stored as. `Ink` is CMYK, inverted as Photoshop writes it.
enum class Stored { Rgb, Gray, Ink };
/// Converts the upright `pixels` of `file` from an ICC profile to sRGB. False, with no change, if there is none, it
/// is for other pixels or damaged, or it is sRGB already.
bool convertToSrgb(ImageData& pixels, Stored stored, Bytes profile, Bytes file);

/// Turns `stored` upright, as the orientation in an EXIF block says.
ImageData applyExifOrientation(ImageData stored, Bytes exif);

}  // namespace gesso::codec
