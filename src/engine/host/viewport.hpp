#pragma once

#include <gesso/engine/game/options.hpp>
#include <gesso/sim/math/rect.hpp>

#include <algorithm>
#include <cmath>

namespace gesso {

/// The inside of a window. The system places the pointer in points; a HiDPI screen has several pixels to each.
struct WindowSize {
  Vec2 points{1, 1};
  Vec2 pixels{1, 1};

  double density() const { return pixels.x / points.x; }
};

/// Where a game's picture goes in its window.
class WindowViewport {
 public:
  WindowViewport(const WindowSize& window, Vec2 logical, Scaling scaling)
      : window_(window), scale_(std::min(window.pixels.x / logical.x, window.pixels.y / logical.y)) {
    if (scaling == Scaling::Integer && scale_ >= 1) scale_ = std::floor(scale_);
    const Vec2 size{std::max(1.0, std::round(logical.x * scale_)), std::max(1.0, std::round(logical.y * scale_))};
    area_ = {std::floor((window.pixels.x - size.x) / 2), std::floor((window.pixels.y - size.y) / 2), size.x, size.y};
  }

  /// Pixels of the window to one of the game.
  double scale() const { return scale_; }
  /// In the window's pixels.
  const Rect& area() const { return area_; }
  /// From the window's points to the game's pixels.
  Vec2 toLogical(Vec2 point) const {
    return Vec2{point.x * window_.pixels.x / window_.points.x - area_.x,
                point.y * window_.pixels.y / window_.points.y - area_.y} /
           scale_;
  }

 private:
  WindowSize window_;
  double scale_;
  Rect area_;
};

}  // namespace gesso
