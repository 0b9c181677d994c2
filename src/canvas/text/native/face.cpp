#include "canvas/text/native/face.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <hb-ot.h>
#include <gesso/canvas/image/image_file.hpp>

#include <algorithm>
#include <cmath>

#include "canvas/text/cache.hpp"
#include "canvas/text/unicode.hpp"

namespace gesso::text {
namespace {

// As in Chromium, whose extra stroke runs from 1/24 em in small text to 1/32 em in large.
constexpr double syntheticBoldEms = 1.0 / 28;

bool hasTable(hb_face_t* data, const char* tag) {
  return !bytesIn(BlobPointer(hb_face_reference_table(data, hb_tag_from_string(tag, 4)))).empty();
}

void setVariation(hb_font_t* font, const FaceVariant& variant) {
  hb_face_t* data = hb_font_get_face(font);
  unsigned count = hb_ot_var_get_axis_count(data);
  if (count == 0) return;
  std::vector<hb_ot_var_axis_info_t> axes(count);
  hb_ot_var_get_axis_infos(data, 0, &count, axes.data());
  std::vector<float> position(count);
  for (unsigned i = 0; i < count; ++i) position[i] = axes[i].default_value;
  if (unsigned room = count; variant.namedInstance > 0) {
    hb_ot_var_named_instance_get_design_coords(data, variant.namedInstance - 1, &room, position.data());
  }
  for (unsigned i = 0; i < count; ++i) {
    if (const auto set = variant.axes.find(axes[i].tag); set != variant.axes.end()) position[i] = set->second;
  }
  hb_font_set_var_coords_design(font, position.data(), count);
}

FaceMetrics readMetrics(hb_font_t* font, double emsPerUnit) {
  FaceMetrics metrics;
  if (hb_font_extents_t extents; hb_font_get_h_extents(font, &extents)) {
    metrics.ascent = extents.ascender * emsPerUnit;
    metrics.descent = -extents.descender * emsPerUnit;
  }
  // HarfBuzz gives the typographic ascent and descent only to fonts that ask for them, so read them from the table.
  constexpr std::size_t typographicAscentOffset = 68;
  const BlobPointer table(hb_face_reference_table(hb_font_get_face(font), HB_TAG('O', 'S', '/', '2')));
  const auto field = [bytes = bytesIn(table)](std::size_t at) {
    return at + 2 <= bytes.size() ? static_cast<std::int16_t>(bytes[at] << 8 | bytes[at + 1]) : 0;
  };
  const auto splitEm = [&](double above, double below) {
    if (above > 0 && below >= 0) metrics.emAscent = above / (above + below);
  };
  splitEm(metrics.ascent, metrics.descent);
  splitEm(field(typographicAscentOffset), -field(typographicAscentOffset + 2));
  return metrics;
}

/// An outline as HarfBuzz draws it: in font units with y up, each contour ending on its first point.
struct RawOutline {
  std::vector<Verb> verbs;
  std::vector<Vec2> points;

  template <Verb verb, typename... Coordinates>
  static void add(hb_draw_funcs_t*, void* self, hb_draw_state_t*, Coordinates... coordinates, void*) {
    RawOutline& outline = *static_cast<RawOutline*>(self);
    const float all[] = {coordinates..., 0};
    outline.verbs.push_back(verb);
    for (int i = 0; i < pointCount(verb); ++i) outline.points.push_back({all[2 * i], all[2 * i + 1]});
  }

  static hb_draw_funcs_t* pen() {
    static const auto shared = [] {
      CPointer<hb_draw_funcs_t, hb_draw_funcs_destroy> pen(hb_draw_funcs_create());
      hb_draw_funcs_set_move_to_func(pen.get(), add<Verb::Move, float, float>, nullptr, nullptr);
      hb_draw_funcs_set_line_to_func(pen.get(), add<Verb::Line, float, float>, nullptr, nullptr);
      hb_draw_funcs_set_quadratic_to_func(pen.get(), add<Verb::Quad, float, float, float, float>, nullptr, nullptr);
      hb_draw_funcs_set_cubic_to_func(pen.get(), add<Verb::Cubic, float, float, float, float, float, float>, nullptr,
                                      nullptr);
      hb_draw_funcs_set_close_path_func(
          pen.get(),
          [](hb_draw_funcs_t*, void* self, hb_draw_state_t*, void*) {
            static_cast<RawOutline*>(self)->verbs.push_back(Verb::Close);
          },
          nullptr, nullptr);
      return pen;
    }();
    return shared.get();
  }

  static RawOutline of(hb_font_t* font, std::uint32_t glyph) {
    RawOutline raw;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font, glyph, pen(), &raw);
#else
    hb_font_get_glyph_shape(font, glyph, pen(), &raw);
#endif
    return raw;
  }
};

/// Thickens every stroke by `units`, half on each side. FreeType moves control points as it does corners.
void embolden(RawOutline& raw, double units) {
  constexpr double fixedPoint = 64;
  if (raw.points.empty() || raw.points.size() > INT16_MAX) return;
  std::vector<FT_Vector> points;
  points.reserve(raw.points.size());
  for (const Vec2 point : raw.points)
    points.push_back({std::lround(point.x * fixedPoint), std::lround(point.y * fixedPoint)});
  std::vector<std::remove_pointer_t<decltype(FT_Outline::contours)>> contourEnds;
  int pointsSoFar = 0;
  for (const Verb verb : raw.verbs) {
    pointsSoFar += pointCount(verb);
    if (verb == Verb::Close) contourEnds.push_back(pointsSoFar - 1);
  }
  FT_Outline outline{};
  outline.n_contours = contourEnds.size();
  outline.n_points = points.size();
  outline.points = points.data();
  outline.contours = contourEnds.data();
  if (FT_Outline_Embolden(&outline, std::lround(units * fixedPoint)) != 0) return;
  for (std::size_t i = 0; i < points.size(); ++i) {
    raw.points[i] = Vec2{points[i].x / fixedPoint - units / 2, points[i].y / fixedPoint - units / 2};
  }
}

struct GlyphKey {
  const Face* face;
  std::uintptr_t id;
};

}  // namespace

std::span<const std::uint8_t> bytesIn(const BlobPointer& blob) {
  unsigned size = 0;
  const char* data = hb_blob_get_data(blob.get(), &size);
  return {reinterpret_cast<const std::uint8_t*>(data), size};
}

bool isUsable(hb_face_t* data) {
  const bool drawable =
      hasTable(data, "glyf") || hasTable(data, "CFF ") || hasTable(data, "CFF2") || hb_ot_color_has_png(data);
  return drawable && hasTable(data, "cmap") && hb_face_get_glyph_count(data) > 0;
}

Face::Face(hb_face_t* data, const FaceVariant& variant)
    : font_(hb_font_create(data)),
      variant_(variant),
      emsPerUnit_(1.0 / hb_face_get_upem(data)),
      hasPictures_(hb_ot_color_has_png(data) || hasTable(data, "COLR")),
      mayHaveBlanks_(hasTable(data, "COLR") || hasTable(data, "SVG ")) {
  setVariation(font(), variant);
  hb_font_make_immutable(font());
  metrics_ = readMetrics(font(), emsPerUnit_);
  for (char32_t character = ' '; character <= '~' && hasAscii_; ++character) hasAscii_ = hasCharacter(character);
}

bool Face::hasCharacter(char32_t character) const {
  hb_codepoint_t glyph = 0;
  if (!hb_font_get_nominal_glyph(font(), character, &glyph)) return false;
  if (!mayHaveBlanks_ || hasPicture(glyph) || !outline(glyph).empty()) return true;
  return isInvisible(character) || hb_unicode_general_category(hb_unicode_funcs_get_default(), character) ==
                                       HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR;
}

bool Face::hasPicture(std::uint32_t glyph) const {
  if (!hasPictures_) return false;
  return hasPainting(glyph) || !bytesIn(BlobPointer(hb_ot_color_glyph_reference_png(font(), glyph))).empty();
}

bool Face::hasPainting(std::uint32_t glyph) const {
#if HB_VERSION_ATLEAST(7, 0, 0)
  if (hb_ot_color_glyph_has_paint(hb_font_get_face(font()), glyph)) return true;
#endif
  return hb_ot_color_glyph_get_layers(hb_font_get_face(font()), glyph, 0, nullptr, nullptr) > 0;
}

std::vector<hb_ot_color_layer_t> Face::layers(std::uint32_t glyph) const {
  hb_face_t* const data = hb_font_get_face(font());
  unsigned count = hb_ot_color_glyph_get_layers(data, glyph, 0, nullptr, nullptr);
  std::vector<hb_ot_color_layer_t> all(count);
  if (count > 0) hb_ot_color_glyph_get_layers(data, glyph, 0, &count, all.data());
  return all;
}

bool Face::hasFeature(hb_tag_t feature) const {
  hb_tag_t tag = 0;
  for (unsigned index = 0, count = 1; count > 0; ++index) {
    hb_ot_layout_table_get_feature_tags(hb_font_get_face(font()), HB_OT_TAG_GSUB, index, &count, &tag);
    if (count > 0 && tag == feature) return true;
  }
  return false;
}

Rect Face::plainBounds(std::uint32_t glyph) const {
  const auto boxOf = [&](std::uint32_t each) {
    hb_glyph_extents_t extents{};
    if (!hb_font_get_glyph_extents(font(), each, &extents)) return Rect{};
    return Rect{extents.x_bearing * emsPerUnit_, -(extents.y_bearing * emsPerUnit_), extents.width * emsPerUnit_,
                -(extents.height * emsPerUnit_)};
  };
  Rect all = boxOf(glyph);
  if (!hasPictures_) return all;
  for (const hb_ot_color_layer_t& layer : layers(glyph)) {
    const Rect box = boxOf(layer.glyph);
    if (all.width == 0) all = box;
    if (box.width == 0) continue;
    const Vec2 corner{std::min(all.x, box.x), std::min(all.y, box.y)};
    all = {corner.x, corner.y, std::max(all.right(), box.right()) - corner.x,
           std::max(all.bottom(), box.bottom()) - corner.y};
  }
  return all;
}

Rect Face::bounds(std::uint32_t glyph) const {
  Rect box = plainBounds(glyph);
  if (box.width == 0) return {};
  if (variant_.syntheticBold) {
    box = {box.x - syntheticBoldEms / 2, box.y - syntheticBoldEms / 2, box.width + syntheticBoldEms,
           box.height + syntheticBoldEms};
  }
  if (variant_.syntheticItalic) {
    box = {box.x - box.bottom() * syntheticSlant, box.y, box.width + box.height * syntheticSlant, box.height};
  }
  return box;
}

Path outlineInUnits(hb_font_t* font, std::uint32_t glyph, const Transform& transform) {
  const RawOutline raw = RawOutline::of(font, glyph);
  Path path;
  path.append({raw.verbs, raw.points}, transform);
  return path;
}

Path Face::outline(std::uint32_t glyph) const {
  RawOutline raw = RawOutline::of(font(), glyph);
  if (variant_.syntheticBold) embolden(raw, syntheticBoldEms / emsPerUnit_);
  const double slant = variant_.syntheticItalic ? syntheticSlant : 0;
  Path path;
  path.append({raw.verbs, raw.points}, {emsPerUnit_, 0, slant * emsPerUnit_, -emsPerUnit_, 0, 0});
  return path;
}

GlyphPicture Face::picture(std::uint32_t glyph) const {
  const Result<ImageData> pixels =
      decodeImageData(bytesIn(BlobPointer(hb_ot_color_glyph_reference_png(font(), glyph))), "glyph");
  if (!pixels) return {};
  const Rect box = plainBounds(glyph);
  const Transform slant{.c = variant_.syntheticItalic ? -syntheticSlant : 0};
  return {Image(*pixels),
          slant * Transform{box.width / pixels->width(), 0, 0, box.height / pixels->height(), box.x, box.y}};
}

std::shared_ptr<const Path> glyphOutline(const Face& face, std::uint32_t id) {
  static Cache<Path> cache(8 << 20);
  return cache.get(bytesOf(GlyphKey{&face, id}), {}, [&](std::size_t& bytes) {
    auto path = std::make_shared<const Path>(face.outline(id));
    bytes += 2 * path->view().points.size_bytes();
    return path;
  });
}

GlyphPicture glyphPicture(const Face& face, std::uint32_t id) {
  static Cache<GlyphPicture> cache(16 << 20);
  return *cache.get(bytesOf(GlyphKey{&face, id}), {}, [&](std::size_t& bytes) {
    auto picture = std::make_shared<const GlyphPicture>(face.picture(id));
    bytes += std::size_t{4} * picture->image.width() * picture->image.height();
    return picture;
  });
}

}  // namespace gesso::text
