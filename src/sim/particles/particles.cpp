#include <gesso/sim/particles/particles.hpp>

#include "sim/math/checks.hpp"
#include "sim/math/flight.hpp"
#include "sim/particles/kernels.hpp"

#include <algorithm>

namespace gesso {

GESSO_DETAIL_DEFINE_COPYING(Particles)

void Particles::update(double dt) {
  if (!checkStep(dt, "Particles")) return;
  // The clock tells apart only 6,000 seconds, so a long step is taken in parts. Two outlast any particle.
  constexpr double longestPart = 2000;
  double remaining = std::min(dt, 2 * longestPart);
  do {
    const double part = std::min(remaining, longestPart);
    remaining -= part;
    lastStep_ = ticks::fromSeconds(part);
    ticks_ += lastStep_;
    size_ = 0;
    for (particles::Group& group : groups_) size_ += particles::removeDead(group, particles::stampOf(ticks_));
  } while (remaining > 0);
}

void Particles::clear() {
  for (particles::Group& group : groups_) particles::forEachArray(group, [](auto& array) { array.clear(); });
  size_ = 0;
}

Particle Particles::operator[](int index) const {
  GESSO_ASSERT(index >= 0 && index < size(), "Particles: the index must be from 0 to size() - 1");
  std::size_t slot = index;
  const particles::Group* group = groups_.data();
  for (; slot >= group->x.size(); ++group) slot -= group->x.size();

  const std::uint32_t now = particles::stampOf(ticks_);
  CircleInstance shape;
  particles::place(*group, now, slot, {&shape, 1});
  const auto pick = [&](ParticleRange range, int shift) {
    return range.low + (range.high - range.low) * (group->traits[slot] >> shift & 255) / 255;
  };
  const double age = (now - group->birth[slot]) * particles::secondsPerStamp;
  const Vec2 launch{group->velocityX[slot], group->velocityY[slot]};
  return {.position = {shape.x, shape.y},
          .velocity = Flight(pick(group->drag, 24), age).velocityAfter(launch, group->pull * pick(group->gravity, 16)),
          .radius = shape.radius,
          .color = shape.color,
          .age = age,
          .lifetime = (group->death[slot] - group->birth[slot]) * particles::secondsPerStamp};
}

int Particles::shapes(const Frame& frame, int first, std::span<CircleInstance> out) const {
  const double behind = frame.alpha >= 0 && frame.alpha < 1 ? 1 - frame.alpha : 0;
  const std::uint32_t now = particles::stampOf(ticks_ - static_cast<std::int64_t>(behind * lastStep_));
  std::size_t toSkip = std::max(first, 0);
  std::size_t written = 0;
  for (const particles::Group& group : groups_) {
    const std::size_t skipped = std::min(toSkip, group.x.size());
    const std::size_t count = std::min(group.x.size() - skipped, out.size() - written);
    particles::place(group, now, skipped, out.subspan(written, count));
    toSkip -= skipped;
    written += count;
    if (written == out.size()) break;
  }
  return static_cast<int>(written);
}

bool Particles::gessoFinishLoad() const {
  std::size_t total = 0;
  bool even = true;
  for (const particles::Group& group : groups_) {
    particles::forEachArray(group, [&](const auto& array) { even = even && array.size() == group.x.size(); });
    total += group.x.size();
  }
  return even && total == size_ && ticks::areCounts(lastStep_);
}

}  // namespace gesso
