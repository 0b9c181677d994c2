#pragma once

#include "canvas/path/outline.hpp"

namespace gesso {

/// Outlines what a pen of some width covers along a flattened path, with its caps and joins. Every piece is wound the
/// same way, so where pieces overlap they add up and never cancel.
class Pen {
 public:
  Pen(const StrokeStyle& style, double tolerance, LineSink& sink);

  /// The cosine of the widest turn that one straight line can stand in for, at the pen's edge.
  double flatTurnCosine() const { return step_.x; }

  /// Both need two vertices or more. A closed run ends at the point where it starts.
  void drawOpen(std::span<const Vertex> run) { drawOpen(run, style_.cap); }
  void drawClosed(std::span<const Vertex> run);
  /// Two caps, back to back.
  void drawDot(Vec2 point);

 private:
  /// The two edges of the stroke at one place, as seen travelling along it.
  struct Section {
    Vec2 left;
    Vec2 right;
  };
  struct Corner {
    Section arriving;
    Section leaving;
  };

  void drawOpen(std::span<const Vertex> run, LineCap ends);
  Section across(Vec2 point, Vec2 direction) const;
  Section drawBody(std::span<const Vertex> run, Section start);
  void connect(const Section& from, const Section& to);
  void unfold(const Section& from, const Section& to);
  Corner join(const Vertex& vertex, double room);
  void cap(Vec2 point, Vec2 direction, LineCap kind);
  void roundOff(Vec2 center, Vec2 from, Vec2 to);

  const StrokeStyle& style_;
  double radius_;
  double tolerance_;
  Vec2 step_;  // The cosine and sine of one step round a join.
  LineSink& sink_;
};

}  // namespace gesso
