#include <cstring>

#include "canvas/image/codecs.hpp"

namespace gesso::codec {
namespace {

/// Looks for the orientation tag in the first directory of a TIFF structure. 1 means upright.
std::uint32_t readOrientation(Bytes tiff) {
  constexpr std::uint32_t orientationTag = 0x112;
  constexpr std::uint64_t entryBytes = 12;
  const auto number = [&](std::uint64_t offset, int size) {
    std::uint32_t value = 0;
    if (offset + size > tiff.size()) return value;
    const bool bigEndian = tiff[0] == 'M';
    for (int i = 0; i < size; ++i) value = value << 8 | tiff[offset + (bigEndian ? i : size - 1 - i)];
    return value;
  };
  const std::uint64_t directory = number(4, 4);
  for (std::uint32_t i = 0; i < number(directory, 2); ++i) {
    const std::uint64_t entry = directory + 2 + i * entryBytes;
    if (number(entry, 2) == orientationTag) return number(entry + 8, 2);
  }
  return 1;
}

}  // namespace

ImageData applyExifOrientation(ImageData stored, Bytes exif) {
  if (exif.size() > 6 && std::memcmp(exif.data(), "Exif\0", 5) == 0) exif = exif.subspan(6);
  const std::uint32_t orientation = readOrientation(exif);
  if (orientation < 2 || orientation > 8) return stored;
  const bool transposed = orientation >= 5;
  const bool mirrorX = orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
  const bool mirrorY = orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8;

  ImageData upright(transposed ? stored.height() : stored.width(), transposed ? stored.width() : stored.height());
  std::uint8_t* out = upright.data().data();
  for (int row = 0; row < upright.height(); ++row) {
    for (int column = 0; column < upright.width(); ++column, out += 4) {
      const std::size_t x = mirrorX ? upright.width() - 1 - column : column;
      const std::size_t y = mirrorY ? upright.height() - 1 - row : row;
      const std::size_t from = transposed ? x * stored.width() + y : y * stored.width() + x;
      std::memcpy(out, &stored.data()[from * 4], 4);
    }
  }
  return upright;
}

}  // namespace gesso::codec
