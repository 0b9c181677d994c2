#pragma once

// What both kinds of bitmap font do with their images.

#include "canvas/path/bounds.hpp"
#include "canvas/text/bitmap_face.hpp"

namespace gesso::bitmap_font {

/// Makes a face, and keeps all that it reads and cuts within the limits.
class FaceBuilder {
 public:
  /// The face is named after the file until it is given a name.
  explicit FaceBuilder(const std::string& path);

  /// Adds something that the face depends on to its digest.
  void note(std::span<const std::uint8_t> bytes);
  /// Errors start with `path`.
  Result<ImageData> readPage(const std::string& path);
  /// Gives `glyph` the ink in a part of a page, whose corner it says where to put.
  Result<void> cutGlyph(text::BitmapGlyph& glyph, const ImageData& page, const Box& part);
  text::BitmapFace finish() &&;

  text::BitmapFace face;

 private:
  std::string path_;
  std::int64_t pagePixels_ = 0;
  std::int64_t glyphPixels_ = 0;
};

template <typename Test>
bool allPixels(const ImageData& page, const Test& test) {
  for (int y = 0; y < page.height(); ++y) {
    for (int x = 0; x < page.width(); ++x) {
      if (!test(page.pixel(x, y))) return false;
    }
  }
  return true;
}

template <typename Change>
ImageData recolored(ImageData page, const Change& change) {
  for (int y = 0; y < page.height(); ++y) {
    for (int x = 0; x < page.width(); ++x) page.setPixel(x, y, change(page.pixel(x, y)));
  }
  return page;
}

/// The fill colour multiplies a glyph, so black letters are made white. So are those whose grey only repeats their
/// alpha, which would have dark edges.
ImageData tintable(ImageData page);

}  // namespace gesso::bitmap_font
