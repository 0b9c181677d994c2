#include "canvas/bitmap_font/pages.hpp"

#include <gesso/canvas/image/image_file.hpp>

#include "canvas/bitmap_font/targa.hpp"
#include "canvas/image/surface.hpp"
#include "sim/css/scanner.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"

namespace gesso::bitmap_font {
namespace {

constexpr std::size_t maxPageBytes = 256 << 20;
constexpr std::int64_t maxFontPixels = std::int64_t{1} << 26;

std::string stemOf(const std::string& path) {
  const std::string name = path.substr(path.find_last_of("/\\") + 1);
  return name.substr(0, name.find('.', 1));
}

/// TGA has no signature.
Result<ImageData> decodePage(std::span<const std::uint8_t> bytes, const std::string& path) {
  if (os::asText(bytes).starts_with("DDS ")) return Error{path + ": is a DDS texture; export it as PNG or TGA"};
  if (!css::matches(path.substr(path.rfind('.') + 1), "tga")) return decodeImageData(bytes, path);
  Result<ImageData> pixels = decodeTarga(bytes);
  if (!pixels) return Error{path + ": " + pixels.error().message};
  return pixels;
}

}  // namespace

FaceBuilder::FaceBuilder(const std::string& path) : face{.family = stemOf(path)}, path_(path) {
  note(os::asBytes(face.family));
}

void FaceBuilder::note(std::span<const std::uint8_t> bytes) {
  face.digest = detail::hashBytes(bytes.data(), bytes.size(), face.digest);
}

Result<ImageData> FaceBuilder::readPage(const std::string& path) {
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(path, maxPageBytes);
  if (!bytes) return bytes.error();
  note(*bytes);
  Result<ImageData> page = decodePage(*bytes, path);
  if (page) pagePixels_ += std::int64_t{page->width()} * page->height();
  if (pagePixels_ > maxFontPixels) return Error{path + ": takes its font over the limit of 67,108,864 pixels"};
  return page;
}

Result<void> FaceBuilder::cutGlyph(text::BitmapGlyph& glyph, const ImageData& page, const Box& part) {
  if (part.empty()) return {};
  glyphPixels_ += paddedStride(part.width()) * std::int64_t{part.height()};
  if (glyphPixels_ > maxFontPixels) return Error{path_ + ": its letters are over the limit of 67,108,864 pixels"};
  Box ink{part.right, part.bottom, part.left, part.top};
  for (int y = part.top; y < part.bottom; ++y) {
    for (int x = part.left; x < part.right; ++x) {
      const int alpha = page.pixel(x, y).a;
      if (alpha == 0) continue;
      face.soft |= alpha < 255;
      ink = {std::min(ink.left, x), std::min(ink.top, y), std::max(ink.right, x + 1), std::max(ink.bottom, y + 1)};
    }
  }
  if (ink.empty()) return {};
  ImageData pixels(ink.width(), ink.height());
  for (int y = 0; y < ink.height(); ++y) {
    for (int x = 0; x < ink.width(); ++x) pixels.setPixel(x, y, page.pixel(ink.left + x, ink.top + y));
  }
  glyph.image = Image(pixels);
  glyph.left += ink.left - part.left;
  glyph.top += ink.top - part.top;
  return {};
}

text::BitmapFace FaceBuilder::finish() && {
  face.glyphs.try_emplace(U' ', text::BitmapGlyph{.advance = std::max(1, face.size / 3)});
  return std::move(face);
}

ImageData tintable(ImageData page) {
  const auto isBlack = [](Color c) { return c.a == 0 || (c.r == 0 && c.g == 0 && c.b == 0); };
  const auto repeatsAlpha = [](Color c) { return c.a == 0 || (c.r == c.a && c.g == c.a && c.b == c.a); };
  if (!allPixels(page, isBlack) && !allPixels(page, repeatsAlpha)) return page;
  return recolored(std::move(page), [](Color c) { return Color(255, 255, 255, c.a); });
}

}  // namespace gesso::bitmap_font
