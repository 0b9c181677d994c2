#pragma once

#include "sim/physics/manifold.hpp"
#include "sim/physics/scene.hpp"

namespace gesso {

/// The gap below which two things count as touching.
inline double touchingGapOf(const Thing& a, const Thing& b) {
  return std::min((b.movable ? std::min(a.inner, b.inner) : a.inner) / 32.0, 0.25);
}

/// What is deeper than this in a one-way thing is on its way through it.
inline double deepestInOneWay(const Thing& a, const Thing& b) { return 4 * touchingGapOf(a, b); }

/// Where a movable piece meets one of its neighbours within the step. It has no points if they will not meet.
Manifold findTouch(const Scene& scene, int piece, int neighbour, const WorldStep& step, bool wasTouching);

}  // namespace gesso
