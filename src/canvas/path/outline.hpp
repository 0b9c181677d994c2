#pragma once

// Turning paths into the straight lines that bound what they fill or stroke.

#include <array>
#include <span>
#include <vector>

#include "canvas/path/bounds.hpp"
#include "canvas/path/path.hpp"

namespace gesso {

/// Receives the directed lines of closed outlines, in no particular order, a batch at a time.
class LineSink {
 public:
  void add(Vec2 from, Vec2 to) {
    batch_[size_++] = {from.x, from.y, to.x, to.y};
    if (size_ == batch_.size()) drain();
  }
  /// Passes on what is still held.
  void drain() {
    consume({batch_.data(), size_});
    total_ += size_;
    size_ = 0;
  }
  /// True once a path has taken so many lines that its remaining curves, round joins and dashes should be left out.
  bool overloaded() const { return total_ > 4'000'000; }

 protected:
  /// Has no initialisers, so that making a sink costs nothing.
  struct RawLine {
    double x0, y0, x1, y1;
  };

  LineSink() = default;
  ~LineSink() = default;
  virtual void consume(std::span<const RawLine> lines) = 0;

 private:
  std::array<RawLine, 128> batch_;
  std::size_t size_ = 0;
  std::size_t total_ = 0;
};

/// The part of the plane that matters, in the path's coordinates. Outside it, an outline may be simplified freely.
struct Viewport {
  Bounds visible;
  double pixelSize = 1;

  /// How far a line may stray from its curve. The second term bounds the work when `visible` is enormous.
  double tolerance() const { return std::max(0.1 * pixelSize, 1e-6 * std::max(visible.width(), visible.height())); }
};

struct StrokeStyle {
  double width = 1;
  LineCap cap = LineCap::Butt;
  LineJoin join = LineJoin::Miter;
  double miterLimit = 10;
  std::span<const double> dashes{};  ///< An even number of lengths.
  double dashOffset = 0;

  /// How far the stroke can lie from its path.
  double reach() const {
    const double corners = join == LineJoin::Miter ? std::min(miterLimit, 1e4) : 1;
    return width / 2 * std::max(corners, cap == LineCap::Square ? 1.4143 : 1);
  }
};

/// A point of a flattened path, with the true directions of the path there, so that caps and joins are exact.
struct Vertex {
  Vec2 point;
  Vec2 in;
  Vec2 out;
  double length = 0;  ///< Along the path, to the next vertex.
  bool cusp = false;  ///< A turn inside a curve, which is round whatever the join.
};

/// Memory that one thread's strokes reuse.
struct StrokeScratch {
  std::vector<Vertex> subpath;
  std::vector<Vertex> dash;
  std::vector<Vertex> firstDash;
};

/// Both need coordinates below `maxCoordinate`, and drain the sink when done. A stroke is filled by the non-zero rule.
void outlineFill(PathView path, const Viewport& viewport, LineSink& sink);
void outlineStroke(PathView path, const StrokeStyle& style, const Viewport& viewport, StrokeScratch& scratch,
                   LineSink& sink);

}  // namespace gesso
