#pragma once

#include "canvas/context/painter.hpp"
#include "canvas/raster/renderer.hpp"
#include "canvas/text/text.hpp"

namespace gesso {

/// Draws one shaped line, which `toUser` places.
class TextPainter {
 public:
  /// `scratch` is overwritten.
  TextPainter(Painter& painter, const text::Line& line, const Transform& toUser, Path& scratch)
      : painter_(painter), line_(line), toUser_(toUser), toTarget_(painter.toTarget() * toUser), outlines_(scratch) {}

  /// With `exact`, nothing is moved onto the pixel grid, and so no mask can be used again.
  void fill(Source source, raster::Renderer& renderer, bool exact);
  void stroke(const StrokeStyle& style, Source source);

 private:
  void addOutline(const text::Glyph& glyph, double reach);
  void drawPicture(const text::Glyph& glyph, Source source);
  bool isNear(const text::Glyph& glyph, double reach) const;

  Painter& painter_;
  const text::Line& line_;
  Transform toUser_;
  Transform toTarget_;
  Path& outlines_;  // In user space.
};

}  // namespace gesso
