#include <gesso/canvas/context/offscreen_canvas.hpp>

#include "canvas/context/canvas_access.hpp"
#include "canvas/path/bounds.hpp"

namespace gesso {
namespace {

int wholeSide(double side) { return side > 1 ? ceilToInt(std::min(side, 1e9)) : 1; }

}  // namespace

bool OffscreenCanvas::fits(Vec2 size, double scale) const {
  return canvas_ && canvas_->width() == wholeSide(size.x) && canvas_->height() == wholeSide(size.y) && scale_ == scale;
}

bool OffscreenCanvas::holds(Vec2 size, double scale, std::uint64_t version) const {
  return version_ == version && fits(size, scale) && !CanvasAccess::lostPixels(*canvas_);
}

Canvas& OffscreenCanvas::blank(Vec2 size, double scale) const {
  version_.reset();
  if (fits(size, scale)) {
    canvas_->reset();
  } else {
    canvas_ = std::make_unique<Canvas>(wholeSide(size.x), wholeSide(size.y), CanvasOptions{.scale = scale});
    scale_ = scale;
  }
  return *canvas_;
}

}  // namespace gesso
