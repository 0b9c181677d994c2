// Paints the glyphs of OpenType's COLR table on a canvas of their own. Version 1 needs HarfBuzz 7.

#include "canvas/context/color_glyphs.hpp"

#include "canvas/context/native/color_line.hpp"
#include "canvas/text/cache.hpp"
#include "canvas/text/native/face.hpp"

#include <gesso/sim/math/scalar.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace gesso {
namespace {

Color colorOf(hb_color_t color) {
  const auto byte = [](unsigned value) { return static_cast<std::uint8_t>(value); };
  return {byte(hb_color_get_red(color)), byte(hb_color_get_green(color)), byte(hb_color_get_blue(color)),
          byte(hb_color_get_alpha(color))};
}

/// Coordinates are in the font's own units, under the transforms that have been pushed.
class GlyphEasel {
 public:
  GlyphEasel(int width, int height, const Transform& toPixels) : width_(width), height_(height), transforms_{toPixels} {
    pushGroup();
  }

  bool usedForeground = false;

  void pushTransform(const Transform& transform) { transforms_.push_back(transforms_.back() * transform); }
  void popTransform() {
    if (transforms_.size() > 1) transforms_.pop_back();
  }

  void pushClip(hb_font_t* font, std::uint32_t glyph) {
    Path2D outline;
    PathAccess::edit(outline) = text::outlineInUnits(font, glyph, transforms_.back());
    canvas().save();
    canvas().clip(outline);
  }
  void pushClip(const Rect& box) {
    canvas().save();
    canvas().setTransform(transforms_.back());
    canvas().beginPath();
    canvas().rect(box.x, box.y, box.width, box.height);
    canvas().clip();
    canvas().resetTransform();
  }
  void popClip() { canvas().restore(); }

  template <typename Style>
  void fill(const Style& style) {
    canvas().beginPath();
    canvas().rect(0, 0, width_, height_);
    canvas().setTransform(transforms_.back());
    canvas().setFillStyle(style);
    canvas().fill();
    canvas().resetTransform();
  }

  /// How far from `point` the picture goes.
  double reachFrom(Vec2 point) const {
    const Transform toUnits = transforms_.back().inverse().value_or(Transform{});
    double reach = 0;
    for (const double x : {0, width_}) {
      for (const double y : {0, height_}) reach = std::max(reach, length(toUnits.map({x, y}) - point));
    }
    return reach;
  }

  void pushGroup() { groups_.emplace_back(width_, height_, CanvasOptions{.threads = 1}); }
  void popGroup(CompositeOperation operation) {
    if (groups_.size() < 2) return;
    const Image group = canvas().toImage();
    groups_.pop_back();
    canvas().setGlobalCompositeOperation(operation);
    canvas().drawImage(group, 0, 0);
    canvas().setGlobalCompositeOperation(CompositeOperation::SourceOver);
  }
  void dropGroup() {
    if (groups_.size() > 1) groups_.pop_back();
  }

  Canvas& canvas() { return groups_.back(); }

 private:
  int width_;
  int height_;
  std::vector<Transform> transforms_;
  std::vector<Canvas> groups_;
};

#if HB_VERSION_ATLEAST(7, 0, 0)

GlyphEasel& easelIn(void* data) { return *static_cast<GlyphEasel*>(data); }

ColorLine readLine(GlyphEasel& easel, hb_color_line_t* source) {
  unsigned count = std::min(hb_color_line_get_color_stops(source, 0, nullptr, nullptr), 256U);
  std::vector<hb_color_stop_t> stops(count);
  hb_color_line_get_color_stops(source, 0, &count, stops.data());
  ColorLine line{{}, static_cast<ColorLine::Extend>(hb_color_line_get_extend(source))};
  for (const hb_color_stop_t& stop : stops) {
    line.stops.push_back({stop.offset, colorOf(stop.color)});
    easel.usedForeground = easel.usedForeground || stop.is_foreground;
  }
  if (stops.empty()) line.stops.push_back({0, Color(0, 0, 0, 0)});
  std::ranges::stable_sort(line.stops, {}, &ColorLine::Stop::offset);
  return line;
}

void fillLinear(hb_paint_funcs_t*, void* data, hb_color_line_t* source, float x0, float y0, float x1, float y1,
                float x2, float y2, void*) {
  // Lines of one colour run parallel to that from the first point to the third.
  const Vec2 start{x0, y0};
  const Vec2 across{y0 - y2, x2 - x0};
  const Vec2 axis = across * (dot(Vec2{x1, y1} - start, across) / dot(across, across));
  if (!(length(axis) > 0)) return;
  GlyphEasel& easel = easelIn(data);
  const ColorLine line = readLine(easel, source);
  const auto [from, to] = line.extent(easel.reachFrom(start) / length(axis));
  const Vec2 a = start + axis * from;
  const Vec2 b = start + axis * to;
  easel.fill(line.spread(Canvas::createLinearGradient(a.x, a.y, b.x, b.y), from, to));
}

void fillRadial(hb_paint_funcs_t*, void* data, hb_color_line_t* source, float x0, float y0, float r0, float x1,
                float y1, float r1, void*) {
  GlyphEasel& easel = easelIn(data);
  const ColorLine line = readLine(easel, source);
  const Vec2 start{x0, y0};
  const Vec2 drift = Vec2{x1, y1} - start;
  const double growth = r1 - r0;
  auto [from, to] = line.extent((easel.reachFrom(start) + std::abs(r0)) / std::abs(std::abs(growth) - length(drift)));
  // No circle has a negative radius.
  if (growth > 0) from = std::max(from, -r0 / growth);
  if (growth < 0) to = std::min(to, -r0 / growth);
  if (!(from < to)) return;
  const Vec2 a = start + drift * from;
  const Vec2 b = start + drift * to;
  const auto radius = [&](double offset) { return std::max(0.0, r0 + growth * offset); };
  easel.fill(line.spread(Canvas::createRadialGradient(a.x, a.y, radius(from), b.x, b.y, radius(to)), from, to));
}

void fillSweep(hb_paint_funcs_t*, void* data, hb_color_line_t* source, float x, float y, float start, float end,
               void*) {
  GlyphEasel& easel = easelIn(data);
  const double sweep = end == start ? 1e-6 : end - start;
  easel.fill(
      readLine(easel, source).spread(Canvas::createConicGradient(0, x, y), -start / sweep, (tau - start) / sweep));
}

void endGroup(hb_paint_funcs_t*, void* data, hb_paint_composite_mode_t mode, void*) {
  using enum CompositeOperation;
  // In the order of the table's modes. The third keeps only the destination.
  constexpr CompositeOperation operations[] = {
      Clear,         Copy,       SourceOver,     SourceOver, DestinationOver, SourceIn,
      DestinationIn, SourceOut,  DestinationOut, SourceAtop, DestinationAtop, Xor,
      Lighter,       Screen,     Overlay,        Darken,     Lighten,         ColorDodge,
      ColorBurn,     HardLight,  SoftLight,      Difference, Exclusion,       Multiply,
      Hue,           Saturation, Color,          Luminosity};
  if (mode == HB_PAINT_COMPOSITE_MODE_DEST || static_cast<std::size_t>(mode) >= std::size(operations))
    return easelIn(data).dropGroup();
  easelIn(data).popGroup(operations[mode]);
}

hb_paint_funcs_t* makeBrush() {
  using Brush = hb_paint_funcs_t*;
  Brush brush = hb_paint_funcs_create();
  hb_paint_funcs_set_push_transform_func(
      brush,
      [](Brush, void* data, float a, float b, float c, float d, float e, float f, void*) {
        easelIn(data).pushTransform({a, b, c, d, e, f});
      },
      nullptr, nullptr);
  hb_paint_funcs_set_pop_transform_func(
      brush, [](Brush, void* data, void*) { easelIn(data).popTransform(); }, nullptr, nullptr);
  hb_paint_funcs_set_push_clip_glyph_func(
      brush,
      [](Brush, void* data, hb_codepoint_t glyph, hb_font_t* font, void*) { easelIn(data).pushClip(font, glyph); },
      nullptr, nullptr);
  hb_paint_funcs_set_push_clip_rectangle_func(
      brush,
      [](Brush, void* data, float left, float bottom, float right, float top, void*) {
        easelIn(data).pushClip({left, bottom, right - left, top - bottom});
      },
      nullptr, nullptr);
  hb_paint_funcs_set_pop_clip_func(brush, [](Brush, void* data, void*) { easelIn(data).popClip(); }, nullptr, nullptr);
  hb_paint_funcs_set_color_func(
      brush,
      [](Brush, void* data, hb_bool_t isForeground, hb_color_t color, void*) {
        if (isForeground) easelIn(data).usedForeground = true;
        easelIn(data).fill(colorOf(color));
      },
      nullptr, nullptr);
  hb_paint_funcs_set_linear_gradient_func(brush, fillLinear, nullptr, nullptr);
  hb_paint_funcs_set_radial_gradient_func(brush, fillRadial, nullptr, nullptr);
  hb_paint_funcs_set_sweep_gradient_func(brush, fillSweep, nullptr, nullptr);
  hb_paint_funcs_set_push_group_func(
      brush, [](Brush, void* data, void*) { easelIn(data).pushGroup(); }, nullptr, nullptr);
  hb_paint_funcs_set_pop_group_func(brush, endGroup, nullptr, nullptr);
  hb_paint_funcs_make_immutable(brush);
  return brush;
}

void paint(GlyphEasel& easel, const text::Face& face, std::uint32_t glyph, Color foreground) {
  static const CPointer<hb_paint_funcs_t, hb_paint_funcs_destroy> brush(makeBrush());
  hb_font_paint_glyph(face.font(), glyph, brush.get(), &easel, 0,
                      HB_COLOR(foreground.b, foreground.g, foreground.r, 255));
}

#else

void paint(GlyphEasel& easel, const text::Face& face, std::uint32_t glyph, Color foreground) {
  for (const hb_ot_color_layer_t& layer : face.layers(glyph)) {
    hb_color_t color = 0;
    unsigned found = 1;
    hb_ot_color_palette_get_colors(hb_font_get_face(face.font()), 0, layer.color_index, &found, &color);
    if (found == 0) easel.usedForeground = true;
    easel.pushClip(face.font(), layer.glyph);
    easel.fill(found == 0 ? foreground : colorOf(color));
    easel.popClip();
  }
}

#endif

struct PaintedGlyph {
  text::GlyphPicture picture;
  bool usesForeground = false;
};

PaintedGlyph paintGlyph(const text::Face& face, std::uint32_t glyph, int pixelsPerEm, Color foreground) {
  constexpr double largestSide = 2048;
  const Rect ems = face.bounds(glyph);
  if (!(ems.width > 0 && ems.height > 0)) return {};
  const double scale = std::min<double>(pixelsPerEm, largestSide / std::max(ems.width, ems.height));
  const Vec2 corner{std::floor(ems.x * scale) - 1, std::floor(ems.y * scale) - 1};
  const double unit = scale * face.emsPerUnit();
  const double slant = face.variant().syntheticItalic ? text::syntheticSlant : 0;
  GlyphEasel easel(static_cast<int>(ems.width * scale) + 4, static_cast<int>(ems.height * scale) + 4,
                   {unit, 0, slant * unit, -unit, -corner.x, -corner.y});
  paint(easel, face, glyph, foreground);
  return {{easel.canvas().toImage(), {1 / scale, 0, 0, 1 / scale, corner.x / scale, corner.y / scale}},
          easel.usedForeground};
}

}  // namespace

text::GlyphPicture pictureOfGlyph(const text::Glyph& glyph, double pixelsPerEm, Color foreground) {
  if (!glyph.face->hasPainting(glyph.id)) return text::glyphPicture(*glyph.face, glyph.id);
  // Powers of two, so that a glyph that grows is not painted again on every frame.
  const unsigned size =
      std::bit_ceil(static_cast<unsigned>(pixelsPerEm < 1024 ? std::max(16.0, std::ceil(pixelsPerEm)) : 1024));
  static text::Cache<PaintedGlyph> cache(32 << 20);
  const auto paintedIn = [&](Color color) {
    const std::uintptr_t key[] = {reinterpret_cast<std::uintptr_t>(glyph.face), glyph.id, size,
                                  std::bit_cast<std::uint32_t>(color)};
    return cache.get(text::bytesOf(key), {}, [&](std::size_t& bytes) {
      auto painted =
          std::make_shared<const PaintedGlyph>(paintGlyph(*glyph.face, glyph.id, static_cast<int>(size), color));
      bytes += std::size_t{4} * painted->picture.image.width() * painted->picture.image.height();
      return painted;
    });
  };
  const std::shared_ptr<const PaintedGlyph> inBlack = paintedIn({0, 0, 0});
  return (inBlack->usesForeground ? paintedIn({foreground.r, foreground.g, foreground.b}) : inBlack)->picture;
}

}  // namespace gesso
