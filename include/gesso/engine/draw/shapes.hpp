#pragma once

// Common shapes in one call. Each leaves the drawing state as it found it, but for the current path.

#include <gesso/canvas/context/canvas.hpp>

namespace gesso {

/// A radius of 0 or less draws nothing.
void fillCircle(Canvas& canvas, Vec2 center, double radius, const Paint& paint);
/// A ring, centred on the circle's edge.
void strokeCircle(Canvas& canvas, Vec2 center, double radius, const Paint& paint, double width = 1);
/// A rectangle, with round corners if they have a radius.
void fillBox(Canvas& canvas, const Rect& box, const Paint& paint, double cornerRadius = 0);
/// The outline of that, centred on its edge.
void strokeBox(Canvas& canvas, const Rect& box, const Paint& paint, double width = 1, double cornerRadius = 0);
/// With round ends.
void strokeLine(Canvas& canvas, Vec2 from, Vec2 to, const Paint& paint, double width = 1);
/// By the non-zero rule, unless told otherwise.
void fillPath(Canvas& canvas, const Path2D& path, const Paint& paint, FillRule rule = FillRule::NonZero);
/// With round ends and joins.
void strokePath(Canvas& canvas, const Path2D& path, const Paint& paint, double width = 1);
/// A soft round light, added to what is under it.
void drawGlow(Canvas& canvas, Vec2 center, double radius, Color color);

}  // namespace gesso
