#include "canvas/bitmap_font/targa.hpp"

#include "sim/core/bytes.hpp"

namespace gesso::bitmap_font {

Result<ImageData> decodeTarga(std::span<const std::uint8_t> bytes) {
  constexpr int trueColor = 2;
  constexpr int grey = 3;
  constexpr int inRuns = 8;
  constexpr int fromTheRight = 0x10;
  constexpr int fromTheTop = 0x20;
  constexpr std::size_t longestRun = 128;

  ByteReader file(bytes);
  const auto number = [&](int size) { return static_cast<int>(file.fixed(size)); };
  const int idLength = number(1);
  const bool hasPalette = number(1) != 0;
  const int type = number(1);
  file.take(9);  // The palette's layout, and a place on the screen.
  const int width = number(2);
  const int height = number(2);
  const int depth = number(1);
  const int order = number(1);
  file.take(idLength);
  const int kind = type & ~inRuns;
  if (!file.ok() || hasPalette ||
      !((kind == grey && depth == 8) || (kind == trueColor && (depth == 24 || depth == 32))))
    return Error{"is not a TGA file of 8-bit grey or of 24- or 32-bit colour; export it as PNG"};
  if (const Result<void> size = checkImageSize(width, height); !size) return size.error();
  const Error endsEarly{"ends inside the pixel data, at byte " + std::to_string(bytes.size())};
  const int count = width * height;
  if (count / longestRun > file.left() / 2) return endsEarly;

  const auto readColor = [&] {
    const auto byte = [&] { return static_cast<std::uint8_t>(file.fixed(1)); };
    Color color;
    color.b = byte();
    color.g = depth > 8 ? byte() : color.b;
    color.r = depth > 8 ? byte() : color.b;
    if (depth == 32) color.a = byte();
    return color;
  };
  ImageData pixels(width, height);
  for (int index = 0; index < count && file.ok();) {
    const int packet = (type & inRuns) != 0 ? number(1) : 0;
    const int end = std::min(count, index + (packet & 0x7f) + 1);
    const bool repeats = (packet & 0x80) != 0;
    const Color repeated = repeats ? readColor() : Color();
    for (; index < end; ++index) {
      const int x = index % width;
      const int y = index / width;
      pixels.setPixel((order & fromTheRight) != 0 ? width - 1 - x : x, (order & fromTheTop) != 0 ? y : height - 1 - y,
                      repeats ? repeated : readColor());
    }
  }
  if (!file.ok()) return endsEarly;
  return pixels;
}

}  // namespace gesso::bitmap_font
