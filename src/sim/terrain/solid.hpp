#pragma once

// A box against one convex piece of a level.
//
// A box touches a piece when its centre is on the piece's planes moved out by the box's extent, so a sweep is a ray
// against a few planes. Whether and in which order pieces are hit is decided for a box one skin smaller, while
// the box is put to rest at its full size. The smaller box therefore never touches what it slides along, and the joints
// between tiles cannot catch it.

#include <gesso/sim/terrain/collision_grid.hpp>

namespace gesso::terrain {

inline constexpr double skin = 0x1p-16;

struct Plane {
  Vec2 normal;
  double offset = 0;
};

struct Solid {
  Rect bounds;
  int planeCount = 0;
  bool oneWay = false;
  bool yields = false;   ///< A free body, which is pushed out of a character unless it is underfoot.
  Plane planes[24];      ///< A tile needs six, and a round body more.
  Vec2 corners[4] = {};  ///< Of a tile, clockwise. Some may repeat.
  int index = 0;         ///< Among those of its tile.

  static Solid box(const Rect& box, bool oneWay);
};

/// Cuts a shape into trapezoids with upright sides.
void appendSolids(const TileShape& shape, std::vector<Solid>& solids);

struct Box {
  Vec2 center;
  Vec2 half;

  Rect bounds() const { return Rect::fromCenter(center, half * 2); }
};

struct Impact {
  double order = 0;  ///< When the smaller box touches, which may be after the move's end.
  double time = 0;   ///< When the box itself does.
  Vec2 normal;
  Vec2 center;  ///< Of the box at that time.
};

/// The plane that the box is least far behind, and how far, if it overlaps `solid` placed at `origin`.
std::optional<Plane> penetration(const Box& box, const Solid& solid, Vec2 origin);
/// How far the box must go in `direction` to be clear of a solid that it overlaps.
double wayOut(const Box& box, Vec2 direction, const Solid& solid, Vec2 origin);
/// A box that starts inside may move along or out of the nearest face, and is stopped at once if it goes deeper.
std::optional<Impact> impact(const Box& box, Vec2 move, const Solid& solid, Vec2 origin);

}  // namespace gesso::terrain
