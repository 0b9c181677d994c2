#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/particles/particles.hpp>

namespace gesso {

/// How `drawParticles` shows each particle.
struct ParticleLook {
  bool additive = false;  ///< Whether their light adds up, as for sparks and fire.
  Image image{};          ///< If set, drawn in place of each circle: as wide as it, and tinted with its colour.
};

/// Draws all the particles through the canvas's bulk calls, under its transform, clip and alpha.
void drawParticles(Canvas& canvas, const Particles& particles, const Frame& frame, const ParticleLook& look = {});

/// A white dot that fades toward its rim, for glows and smoke.
const Image& softDot();

/// How fast `fadeTrails` fades, and to what.
struct TrailLook {
  double rate = 6.32163;  ///< Per second: what was drawn keeps exp(-rate t) of its brightness.
  Color color{0, 0, 0};   ///< What it fades to. Black is reached exactly; others to within about 10 levels.
};

/// Dims the whole picture by the time since the last frame, so that moving things leave trails.
/// Call it first in `draw`, on a canvas that is not cleared between frames.
void fadeTrails(Canvas& canvas, const Frame& frame, const TrailLook& look = {});

}  // namespace gesso
