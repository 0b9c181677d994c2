#pragma once

#include <gesso/math/color.hpp>
#include <gesso/math/vec2.hpp>

#include <optional>

namespace gesso {

/// A constant, or `{low, high}` for a number that each particle picks evenly from that range.
struct ParticleRange {
  double low = 0;
  double high = 0;
  GESSO_FIELDS(low, high)

  /// The same for every particle.
  constexpr ParticleRange(double constant = 0) : low(constant), high(constant) {}
  /// Picked evenly between the two.
  constexpr ParticleRange(double from, double to) : low(from), high(to) {}

  friend constexpr bool operator==(ParticleRange, ParticleRange) = default;
};

/// How a particle changes from its birth to its death.
struct OverLife {
  double scale = 1;                    ///< Its last radius, as a multiple of its first.
  double alpha = 0;                    ///< Its last alpha, as a part of its first: 0 fades out and 1 does not.
  std::optional<Color> middleColor{};  ///< A colour to pass through at half its life.
  std::optional<Color> endColor{};     ///< A colour to end in.
  GESSO_FIELDS(scale, alpha, middleColor, endColor)

  friend constexpr bool operator==(const OverLife&, const OverLife&) = default;
};

/// What new particles are like. No number may be beyond 1e9 either way.
struct ParticleStyle {
  ParticleRange speed{};            ///< Pixels per second, along `direction`.
  ParticleRange direction{0, tau};  ///< Radians, clockwise from the right.
  bool evenlySpaced = false;        ///< Whether a burst divides `direction` equally instead of picking at random.
  ParticleRange velocityX{};        ///< Added to the velocity that `speed` and `direction` give.
  ParticleRange velocityY{};
  ParticleRange offsetX{};  ///< From the point of emission.
  ParticleRange offsetY{};
  ParticleRange radius = 4;    ///< From 0 to 1,000, kept to 1/64 of a pixel.
  ParticleRange lifetime = 1;  ///< From 0 to 3,600 seconds.
  ParticleRange gravity{};     ///< Downward, in pixels per second squared.
  ParticleRange drag{};        ///< Per second, not negative: velocity is multiplied by exp(-drag t).
  Color color{255, 255, 255};
  std::optional<Color> otherColor{};  ///< If set, each particle picks a mix of this and `color`.
  OverLife overLife{};
  GESSO_FIELDS(speed, direction, evenlySpaced, velocityX, velocityY, offsetX, offsetY, radius, lifetime, gravity, drag,
               color, otherColor, overLife)
};

/// Dots of mixed sizes that fly out in every direction and fade.
inline constexpr ParticleStyle radialParticles{.speed = {50, 150}, .radius = {2, 6}, .lifetime = {0.5, 2}};

/// Dots that drift apart, and shrink as they fade.
inline constexpr ParticleStyle shrinkingParticles{
    .velocityX = {-50, 50}, .velocityY = {-50, 50}, .radius = 5, .lifetime = 1 / 1.2, .overLife = {.scale = 0}};

}  // namespace gesso
