#pragma once

// Shapes, joints and whole worlds. Each call leaves the drawing state as it found it, but for the current path.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/physics/world.hpp>

namespace gesso {

/// The inside of a path, for a body or a query. A subpath within another is a hole. Curves become lines that stay
/// within `tolerance` of them, and `Shape::polygons` has the rules for those.
Shape shapeOf(const Path2D& path, double tolerance = 0.25);

/// Its exact shape. A line is at least a pixel thick.
void fillShape(Canvas& canvas, const Shape& shape, const Paint& paint);

/// A pin, a rod, a rope, a spring or a rail, as its kind is.
void drawJoint(Canvas& canvas, const World& world, const Joint& joint, const Frame& frame = {},
               const Paint& paint = Color{255, 196, 64});

/// All that is in it, plainly: for a first look at a game, or to see what its physics sees.
void drawWorld(Canvas& canvas, const World& world, const Frame& frame = {});

}  // namespace gesso
