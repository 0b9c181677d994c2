#pragma once

// The loops over all the particles of a group. They give the same bits with every instruction set.

#include <gesso/particles/particles.hpp>

#include "anim/ticks.hpp"

namespace gesso::particles {

using Group = detail::ParticleGroup;

/// Births and deaths are stamped on a 32-bit clock of about 3 microseconds a beat. Only differences have meaning.
inline constexpr int stampShift = 11;
inline constexpr double secondsPerStamp = double{1 << stampShift} / ticks::perSecond;
constexpr std::uint32_t stampOf(std::uint64_t clock) { return static_cast<std::uint32_t>(clock >> stampShift); }

inline constexpr double radiusUnit = 1.0 / 64;

/// Calls `visit` with each of the group's arrays.
template <typename Visit>
void forEachArray(Group& group, Visit visit) {
  visit(group.x);
  visit(group.y);
  visit(group.velocityX);
  visit(group.velocityY);
  visit(group.birth);
  visit(group.death);
  visit(group.color);
  visit(group.traits);
}

/// Fills each dead particle's place with the last one. Returns how many are left.
std::size_t removeDead(Group& group, std::uint32_t now);

/// Writes the particles from `first` on, as they are at `now`. The group must have enough to fill `out`.
void place(const Group& group, std::uint32_t now, std::size_t first, std::span<ParticleShape> out);

}  // namespace gesso::particles
