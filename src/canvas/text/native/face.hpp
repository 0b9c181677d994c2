#pragma once

#include <hb-ot.h>

#include <map>

#include "canvas/text/provider.hpp"
#include "sim/core/c_pointer.hpp"

namespace gesso::text {

using BlobPointer = CPointer<hb_blob_t, hb_blob_destroy>;
using FontDataPointer = CPointer<hb_face_t, hb_face_destroy>;
using FontPointer = CPointer<hb_font_t, hb_font_destroy>;

/// As in Chromium.
inline constexpr double syntheticSlant = 0.25;

/// How one font of a file is set up as a face.
struct FaceVariant {
  int namedInstance = 0;             ///< Of a variable font, counted from 1.
  std::map<hb_tag_t, float> axes{};  ///< The others are left alone.
  bool syntheticBold = false;
  bool syntheticItalic = false;

  friend auto operator<=>(const FaceVariant&, const FaceVariant&) = default;
};

/// Never changes once made, so any thread may use it.
class Face {
 public:
  Face(hb_face_t* data, const FaceVariant& variant);

  /// Its positions are in the font's own units.
  hb_font_t* font() const { return font_.get(); }
  double emsPerUnit() const { return emsPerUnit_; }
  const FaceMetrics& metrics() const { return metrics_; }
  const FaceVariant& variant() const { return variant_; }
  /// Whether its glyphs are colour pictures, as an emoji font's are.
  bool hasPictures() const { return hasPictures_; }

  /// Whether it has every printable character of ASCII.
  bool hasAscii() const { return hasAscii_; }
  /// False too if its glyph is only a picture in a format that cannot be drawn here.
  bool hasCharacter(char32_t character) const;
  bool hasPicture(std::uint32_t glyph) const;
  /// Whether it has a picture made of shapes, in a COLR table.
  bool hasPainting(std::uint32_t glyph) const;
  /// Of a COLR table of version 0, from the bottom up.
  std::vector<hb_ot_color_layer_t> layers(std::uint32_t glyph) const;
  bool hasFeature(hb_tag_t feature) const;
  /// What a glyph inks, in ems with y down. Empty for a space.
  Rect bounds(std::uint32_t glyph) const;
  Path outline(std::uint32_t glyph) const;
  GlyphPicture picture(std::uint32_t glyph) const;

 private:
  /// Without synthetic bold or slant.
  Rect plainBounds(std::uint32_t glyph) const;

  FontPointer font_;
  FaceVariant variant_;
  double emsPerUnit_;
  bool hasPictures_;
  bool mayHaveBlanks_;
  FaceMetrics metrics_;
  bool hasAscii_ = true;
};

/// An outline with no synthetic bold or slant. `transform` takes it from the font's own units, which have y up.
Path outlineInUnits(hb_font_t* font, std::uint32_t glyph, const Transform& transform);

std::span<const std::uint8_t> bytesIn(const BlobPointer& blob);

/// Whether `data` maps characters to glyphs that can be drawn.
bool isUsable(hb_face_t* data);

}  // namespace gesso::text
