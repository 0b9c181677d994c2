// stb_image decodes the pixels. It takes a short file for black and knows no run-length coding, so both are met here.

#include <stb_image.h>

#include <algorithm>
#include <cstdlib>

#include "canvas/image/codecs.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso::codec {
namespace {

constexpr std::uint32_t fileHeaderBytes = 14;
constexpr std::uint32_t os2HeaderBytes = 12;
constexpr std::uint32_t runsOfBytes = 1;
constexpr std::uint32_t runsOfNibbles = 2;

/// Little-endian; bytes past the end are 0.
std::uint32_t numberAt(Bytes bytes, std::size_t offset, int size) {
  std::uint32_t value = 0;
  for (std::size_t i = offset + size; i-- > offset;) value = value << 8 | (i < bytes.size() ? bytes[i] : 0);
  return value;
}

struct Header {
  std::uint32_t pixelsOffset = 0;
  std::uint32_t size = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::uint32_t bitsPerPixel = 0;
  std::uint32_t compression = 0;

  explicit Header(Bytes bytes) : pixelsOffset(numberAt(bytes, 10, 4)), size(numberAt(bytes, 14, 4)) {
    if (size == os2HeaderBytes) {
      width = numberAt(bytes, 18, 2);
      height = numberAt(bytes, 20, 2);
      bitsPerPixel = numberAt(bytes, 24, 2);
      return;
    }
    width = static_cast<std::int32_t>(numberAt(bytes, 18, 4));
    height = std::abs(std::int64_t{static_cast<std::int32_t>(numberAt(bytes, 22, 4))});
    bitsPerPixel = numberAt(bytes, 28, 2);
    compression = numberAt(bytes, 30, 4);
  }

  /// The last row's padding is often left out.
  std::uint64_t plainFileBytes() const {
    const std::uint64_t rowBits = width * bitsPerPixel;
    return pixelsOffset + (rowBits + 31) / 32 * 4 * (height - 1) + (rowBits + 7) / 8;
  }
};

/// Pixels that the runs skip stay transparent, as in browsers.
Result<ImageData> decodeRuns(Bytes bytes, const Header& header) {
  enum Escape : std::uint8_t { EndOfRow, EndOfImage, Jump };
  const bool nibbles = header.compression == runsOfNibbles;
  ImageData image(static_cast<int>(header.width), static_cast<int>(header.height));
  int x = 0;
  int y = image.height() - 1;
  const auto put = [&](std::uint32_t byte, int place) {
    const std::size_t index = nibbles ? byte >> (place % 2 == 0 ? 4 : 0) & 15 : byte;
    const std::uint32_t rgb = numberAt(bytes, fileHeaderBytes + header.size + 4 * index, 3);
    image.setPixel(x, y, Color(rgb >> 16, rgb >> 8 & 255, rgb & 255));
    x = std::min(x + 1, image.width());
  };
  for (std::size_t at = header.pixelsOffset; y >= 0;) {
    if (at + 2 > bytes.size()) return endsEarly(bytes);
    const int repeats = bytes[at++];
    const int value = bytes[at++];
    if (repeats > 0) {
      for (int i = 0; i < repeats && x < image.width(); ++i) put(value, i);
    } else if (value == EndOfRow) {
      x = 0;
      --y;
    } else if (value == EndOfImage) {
      break;
    } else if (value == Jump) {
      x = std::min<int>(x + numberAt(bytes, at, 1), image.width());
      y -= static_cast<int>(numberAt(bytes, at + 1, 1));
      at += 2;
    } else {
      const int perByte = nibbles ? 2 : 1;
      for (int i = 0; i < value; ++i) put(numberAt(bytes, at + i / perByte, 1), i);
      at += (value + 2 * perByte - 1) / (2 * perByte) * 2;
    }
  }
  return image;
}

}  // namespace

Result<ImageData> decodeBmp(Bytes bytes) {
  const Header header(bytes);
  if (bytes.size() < fileHeaderBytes + os2HeaderBytes || bytes.size() <= header.pixelsOffset) return endsEarly(bytes);
  if (const Result<void> size = checkImageSize(header.width, header.height); !size) return size.error();
  if (header.compression == runsOfBytes || header.compression == runsOfNibbles) return decodeRuns(bytes, header);
  if (header.bitsPerPixel == 0) return Error{"it holds a PNG or a JPEG, which is not supported"};
  if (bytes.size() < header.plainFileBytes()) return endsEarly(bytes);

  int width = 0;
  int height = 0;
  const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX));
  const CPointer<stbi_uc, stbi_image_free> pixels(
      stbi_load_from_memory(bytes.data(), size, &width, &height, nullptr, 4));
  if (!pixels || width != header.width || height != header.height) return Error{"its header is damaged or unsupported"};
  ImageData image(width, height);
  std::copy_n(pixels.get(), image.data().size(), image.data().data());
  return image;
}

}  // namespace gesso::codec
