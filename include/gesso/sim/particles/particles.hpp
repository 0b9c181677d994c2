#pragma once

#include <gesso/sim/core/frame.hpp>
#include <gesso/sim/math/circle_instance.hpp>
#include <gesso/sim/math/random.hpp>
#include <gesso/sim/particles/particle_style.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace gesso {

/// One particle after the latest update.
struct Particle {
  Vec2 position{};
  Vec2 velocity{};
  double radius = 0;
  Color color{};
  double age = 0;
  double lifetime = 0;
};

namespace detail {

/// Particles that obey the same laws. Each is stored as it was born, and any later moment follows by formula.
struct ParticleGroup {
  Vec2 pull{0, 1};
  ParticleRange gravity;  // Multiplies `pull`.
  ParticleRange drag;
  OverLife overLife;
  std::vector<float> x, y, velocityX, velocityY;
  std::vector<std::uint32_t> birth, death;  // On a clock that wraps.
  std::vector<std::uint32_t> color;         // Red in the lowest byte.
  std::vector<std::uint32_t> traits;        // 16 bits of radius, then 8 of place in each range above.
  GESSO_FIELDS(pull, gravity, drag, overLife, x, y, velocityX, velocityY, birth, death, color, traits)

  bool gessoIsLive() const { return !x.empty(); }
};

}  // namespace detail

/// Any number of particles, of any mix of styles. Their paths are exact, whatever the length of a step.
/// Once it has held its largest load, it no longer allocates.
class Particles {
 public:
  static constexpr int maxCount = 10'000'000;  ///< More are reported and not made.

  Particles() = default;
  GESSO_DETAIL_COPIED_IN_LIBRARY(Particles)

  /// Makes `count` particles at once. A style with a number out of range is reported and makes none.
  void burst(Random& random, Vec2 at, int count, const ParticleStyle& style = radialParticles);
  /// Ages the particles and removes the dead. Call it before this step's bursts and emitters.
  void update(double dt);
  /// Removes them all.
  void clear();

  /// How many are alive.
  int size() const { return static_cast<int>(size_); }
  /// Whether none is alive.
  bool empty() const { return size_ == 0; }
  /// `index` must be below `size()`. An update that removes particles reorders the rest.
  Particle operator[](int index) const;

  /// Fills `out` with the particles from `first` on, as they are at `frame`, and returns how many it wrote.
  /// One that was born after that moment has radius 0. `drawParticles` is the usual way to call this.
  int shapes(const Frame& frame, int first, std::span<CircleInstance> out) const;

 private:
  friend class Emitter;
  struct Emission;

  void emit(Random& random, const Emission& emission, const ParticleStyle& style);
  bool gessoFinishLoad() const;
  detail::ParticleGroup& groupFor(const ParticleStyle& style);

  std::vector<detail::ParticleGroup> groups_;  // Emptied groups are kept for their memory.
  std::uint32_t size_ = 0;
  std::uint64_t ticks_ = 0;
  std::int64_t lastStep_ = 0;
  GESSO_FIELDS(groups_, size_, ticks_, lastStep_)
};

/// An `Emitter`'s place and settings.
struct EmitterOptions {
  Vec2 position{};
  double rate = 50;  ///< Particles per second, up to 1e9.
  ParticleStyle style = radialParticles;
  bool emitting = true;
  GESSO_FIELDS(position, rate, style, emitting)
};

/// A steady source of particles. Its options are its fields, and may be changed at any time.
/// Each particle starts at its own moment within the step, on the line along which the emitter moved.
class Emitter : public EmitterOptions {
 public:
  Emitter() = default;
  /// Starts at `options.position`.
  Emitter(const EmitterOptions& options) : EmitterOptions(options), previous_(position) {}

  /// Adds what falls due in `dt` to `particles`, which has already had its own update. Returns how many that is.
  int update(double dt, Particles& particles, Random& random);
  /// Moves it without leaving particles along the way.
  void teleport(Vec2 to) {
    moved_ = moved_ || (begun_ && to != previous_);
    position = previous_ = to;
  }

 private:
  using GessoWhole = Emitter;
  Vec2 previous_;
  double owed_ = 0;  // The part of a particle carried over, times the ticks in a second.
  bool begun_ = false;
  bool moved_ = false;  // Since its first update.
  GESSO_FIELDS(position, rate, style, emitting, previous_, owed_, begun_, moved_)
};

}  // namespace gesso
