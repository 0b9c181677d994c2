#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/physics/wall.hpp>
#include <gesso/sim/terrain/collision_grid.hpp>

#include <optional>
#include <span>
#include <vector>

namespace gesso {

/// A lamp, a torch or a beam.
struct LightSource {
  Vec2 position{};
  double radius = 200;         ///< Where it has faded to nothing.
  Color color{255, 255, 255};  ///< Its alpha is its strength.
  double direction = 0;        ///< Of the middle of a beam.
  double spread = tau;         ///< The angle that it lights.
  bool castsShadows = true;
};

/// How `drawLights` lights a scene.
struct LightingLook {
  Color ambient{40, 40, 60};  ///< The light that reaches everywhere.
  double softness = 2;        ///< How far the edges of shadows are blurred, as a standard deviation in pixels.
  /// Whether light falls on a block, and stops only as it leaves. Its walls must then run clockwise around it.
  bool litWalls = false;
  /// Above 0, the light is worked out once for each square of this side, in the scene's pixels, and then enlarged as an
  /// image is. Its cost then hardly grows with the screen.
  double pixelSize = 0;
  /// The part of the scene that shows, if that is less than the whole canvas, as in a split screen. It does not clip.
  std::optional<Rect> view{};
};

/// Darkens all that has been drawn, but where light reaches. It leaves the drawing state as it found it, but for the
/// current path.
///
///     drawLevel(canvas);
///     const LightSource torch{.position = hero, .radius = 240, .color = "#ffd9a0"};
///     drawLights(canvas, {&torch, 1}, wallsOf(grid, camera.visibleArea(frame)));
void drawLights(Canvas& canvas, std::span<const LightSource> lights, std::span<const LineSegment> walls = {},
                const LightingLook& look = {});

/// The four sides, clockwise.
std::vector<LineSegment> wallsOf(const Rect& box);
/// The outlines of the solid tiles that touch `area`, clockwise, less the sides that two of them share.
/// One-way shapes let light through.
std::vector<LineSegment> wallsOf(const CollisionGrid& grid, const Rect& area);

}  // namespace gesso
