#include "canvas/lettering/clusters.hpp"

#include "canvas/context/color_glyphs.hpp"
#include "sim/core/utf8.hpp"

namespace gesso::lettering {

std::string asOneLine(std::string_view utf8) {
  std::string line;
  for (std::size_t position = 0; position < utf8.size();) {
    const std::size_t start = position;
    const char32_t character = decodeUtf8(utf8, position);
    if ((character >= '\t' && character <= '\r') || character == 0x2028 || character == 0x2029) {
      line += ' ';
    } else {
      line += character == 0xfffd ? std::string_view("\ufffd") : utf8.substr(start, position - start);
    }
  }
  return line;
}

bool isSpace(std::string_view cluster) {
  for (std::size_t position = 0; position < cluster.size();) {
    const char32_t character = decodeUtf8(cluster, position);
    const bool isWidth = character >= 0x2000 && character <= 0x200f;  // With the joiners and marks of direction.
    if (!isWidth &&
        std::u32string_view(U" \u00a0\u202f\u205f\u2060\u3000\ufeff").find(character) == std::u32string_view::npos)
      return false;
  }
  return true;
}

void Cluster::add(const text::Glyph& glyph, double shift, double scale) {
  const Transform placement{glyph.size, 0, 0, glyph.size, glyph.x + shift, glyph.y};
  if (!glyph.colored)
    return PathAccess::edit(outline).append(text::glyphOutline(*glyph.face, glyph.id)->view(), placement);
  const text::GlyphPicture picture = pictureOfGlyph(glyph, glyph.size * scale, Color(0, 0, 0));
  if (!picture.image.empty()) pictures.push_back({picture.image, placement * picture.toEms});
}

}  // namespace gesso::lettering
