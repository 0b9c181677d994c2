#pragma once

#include <gesso/sim/physics/shapes.hpp>

namespace gesso {

/// An axis-aligned box grown by a radius. Tests of two of these are quick and exact.
struct Upright {
  Vec2 center;
  Vec2 halfSize{};
  double radius = 0;
};

std::optional<Contact> uprightContact(const Upright& a, const Upright& b);
std::optional<SweepHit> uprightSweep(const Upright& a, Vec2 moveA, const Upright& b, Vec2 moveB = {});

}  // namespace gesso
