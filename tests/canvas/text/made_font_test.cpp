// Colour glyphs made of shapes and variable axes, in a font that is put together here from DejaVu Sans.

#include <gmock/gmock.h>
#include <gesso/canvas/text/font.hpp>

#include "canvas/text/native/face.hpp"
#include "canvas/text/native/font_library.hpp"
#include "canvas/text/native/system_fonts.hpp"
#include "support/picture.hpp"
#include "system/file.hpp"

namespace gesso::test {
namespace {

/// Each is a value and its size in bytes.
std::string bigEndian(std::initializer_list<std::pair<unsigned, int>> fields) {
  std::string bytes;
  for (const auto& [value, size] : fields) {
    for (int byte = size - 1; byte >= 0; --byte) bytes += static_cast<char>(value >> 8 * byte);
  }
  return bytes;
}

/// A is a red block under a dot of the text's colour, in COLR version 0.
/// B has no outline, and is a block that runs from red to blue, in version 1.
Font colorFont() {
  const text::SystemFonts system;
  hb_blob_t* const file = hb_blob_create_from_file(system.family("DejaVu Sans").front()->path.c_str());
  hb_face_t* const face = hb_face_create(file, 0);
  hb_font_t* const font = hb_font_create(face);
  const auto glyph = [&](char32_t character) {
    hb_codepoint_t id = 0;
    hb_font_get_nominal_glyph(font, character, &id);
    return std::pair<unsigned, int>(id, 2);
  };
  const auto a = glyph('A'), blank = glyph(' '), block = glyph(U'█'), dot = glyph(U'•');

  hb_face_t* const builder = hb_face_builder_create();
  const auto add = [&](const char* tag, hb_blob_t* table) {
    hb_face_builder_add_table(builder, hb_tag_from_string(tag, 4), table);
    hb_blob_destroy(table);
  };
  const auto addBytes = [&](const char* tag, const std::string& bytes) {
    add(tag, hb_blob_create(bytes.data(), bytes.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
  };
  for (const char* tag : {"head", "hhea", "maxp", "hmtx", "loca", "glyf", "name", "OS/2"})
    add(tag, hb_face_reference_table(face, hb_tag_from_string(tag, 4)));
  addBytes("cmap",
           bigEndian({{0, 2}, {1, 2}, {3, 2}, {1, 2}, {12, 4}, {6, 2}, {14, 2}, {0, 2}, {'A', 2}, {2, 2}, a, blank}));
  addBytes("CPAL", bigEndian({{0, 2}, {2, 2}, {1, 2}, {2, 2}, {14, 4}, {0, 2}, {0x0000ffff, 4}, {0xff0000ff, 4}}));
  const std::string header =
      bigEndian({{1, 2}, {1, 2}, {34, 4}, {40, 4}, {2, 2}, {48, 4}, {0, 4}, {0, 4}, {0, 4}, {0, 4}});
  const std::string layers = bigEndian({a, {0, 2}, {2, 2}, block, {0, 2}, dot, {0xffff, 2}});
  const std::string painted = bigEndian({{1, 4}, blank, {10, 4}, {10, 1}, {6, 3}, block});
  const std::string gradient = bigEndian({{4, 1}, {16, 3}, {400, 2}, {0, 2}, {1200, 2}, {0, 2}, {400, 2}, {1000, 2}});
  const std::string stops = bigEndian({{0, 1}, {2, 2}, {0, 2}, {0, 2}, {0x4000, 2}, {0x4000, 2}, {1, 2}, {0x4000, 2}});
  addBytes("COLR", header + layers + painted + gradient + stops);

  std::string axes = bigEndian({{0x10000, 4}, {16, 2}, {2, 2}, {3, 2}, {20, 2}, {0, 2}, {16, 2}});
  for (const auto& [tag, least, usual, most] :
       {std::tuple{"wdth", 70, 100, 100}, {"slnt", -10, 0, 0}, {"opsz", 8, 12, 72}})
    axes += tag + bigEndian({{least * 65536, 4}, {usual * 65536, 4}, {most * 65536, 4}, {0, 2}, {256, 2}});
  addBytes("fvar", axes);

  const text::BlobPointer whole(hb_face_reference_blob(builder));
  const Font made = *decodeFont(text::bytesIn(whole), "color.ttf", {.family = "Color Test"});
  hb_face_destroy(builder);
  hb_font_destroy(font);
  hb_face_destroy(face);
  hb_blob_destroy(file);
  return made;
}

Canvas drawnInColorFont(const char* text) {
  Canvas canvas(120, 140);
  canvas.setFont(colorFont().css(100));
  canvas.setFillStyle("#00ff00");
  canvas.fillText(text, 0, 100);
  return canvas;
}

TEST(ColorGlyphs, LayersTakeThePalettesColorsOrTheTexts) {
  const Canvas canvas = drawnInColorFont("A");
  EXPECT_EQ(colorAt(canvas, 70, 20), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 30, 63), "#00ff00");
  EXPECT_EQ(alphaAt(canvas, 100, 60), 0);
}

TEST(ColorGlyphs, APaintedGlyphIsDrawnOrElseComesFromAnotherFace) {
  const Canvas canvas = drawnInColorFont("B");
  EXPECT_GT(inkOf(canvas), 1000);
#if HB_VERSION_ATLEAST(7, 0, 0)
  EXPECT_EQ(colorAt(canvas, 8, 60), "#ff0000");
  EXPECT_EQ(colorAt(canvas, 68, 60), "#0000ff");
  EXPECT_NEAR(canvas.getImageData(39, 60, 1, 1).pixel(0, 0).b, 128, 8);
#endif
}

TEST(VariableFonts, FollowTheWidthTheSlantAndTheSize) {
  colorFont();
  const auto axesFor = [](const std::string& start, FontStretch stretch) {
    const text::Face& face =
        *text::facesFor(
             {.font = text::parseFont(start + " 'Color Test'"), .letterSpacing{}, .wordSpacing{}, .stretch = stretch})
             ->front();
    EXPECT_FALSE(face.variant().syntheticItalic);
    unsigned count = 0;
    const float* const axes = hb_font_get_var_coords_design(face.font(), &count);
    return std::vector(axes, axes + count);
  };
  EXPECT_THAT(axesFor("20px", FontStretch::Normal), testing::ElementsAre(100, 0, 20));
  EXPECT_THAT(axesFor("italic 200px", FontStretch::SemiCondensed), testing::ElementsAre(87.5, -10, 72));
}

}  // namespace
}  // namespace gesso::test
