#pragma once

// The loops over all the particles of a group. They give the same bits with every instruction set.

#include <gesso/sim/core/ticks.hpp>
#include <gesso/sim/particles/particles.hpp>

namespace gesso::particles {

using Group = detail::ParticleGroup;

/// Births and deaths are stamped on a 32-bit clock of about 3 microseconds a beat. Only differences have meaning.
inline constexpr int stampShift = 11;
inline constexpr double secondsPerStamp = double{1 << stampShift} / detail::ticks::perSecond;
constexpr std::uint32_t stampOf(std::uint64_t clock) { return static_cast<std::uint32_t>(clock >> stampShift); }

inline constexpr double longestLife = 3600;
inline constexpr double radiusUnit = 1.0 / 64;

/// Calls `visit` with each of the group's arrays.
template <typename Visit>
void forEachArray(auto& group, Visit visit) {
  visit(group.x);
  visit(group.y);
  visit(group.velocityX);
  visit(group.velocityY);
  visit(group.birth);
  visit(group.death);
  visit(group.color);
  visit(group.traits);
}

/// A run of births. Each comes `interval` after the one before, and `stride` further on.
struct Births {
  static constexpr std::size_t most = 256;

  std::size_t count = 0;
  std::uint32_t now = 0;
  Vec2 origin{};
  Vec2 stride{};
  double firstAge = 0;
  double interval = 0;
  double firstAngle = 0;
  double turn = 0;                ///< From each to the next.
  double randomAngle = 0;         ///< Each turns further by a random part of this.
  std::uint32_t dice[5][most]{};  ///< Random bits for each.
};

/// Appends the particles to the group, but for those that are dead already.
void launch(Group& group, const ParticleStyle& style, const Births& births);

/// Fills each dead particle's place with the last one. Returns how many are left.
std::size_t removeDead(Group& group, std::uint32_t now);

/// Writes the particles from `first` on, as they are at `now`. The group must have enough to fill `out`.
void place(const Group& group, std::uint32_t now, std::size_t first, std::span<CircleInstance> out);

}  // namespace gesso::particles
