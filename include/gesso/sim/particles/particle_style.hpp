#pragma once

#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/gravity.hpp>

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

/// A `ParticleRange` that knows whether the style's author left it out.
struct StyleRange : ParticleRange {
  bool leftOut = false;
  GESSO_FIELDS(low, high, leftOut)

  using ParticleRange::ParticleRange;
  /// The same range, given by the author.
  constexpr StyleRange(ParticleRange range) : ParticleRange(range) {}
  /// What a style has until its author says otherwise.
  static constexpr StyleRange byDefault(double constant) {
    StyleRange range(constant);
    range.leftOut = true;
    return range;
  }
};

/// A number for straight down, or a `Vec2`. Two bare numbers, which everywhere else in a style are a range, do not
/// compile.
struct ParticleGravity : Gravity {
  /// Straight down, or up if it is negative.
  constexpr ParticleGravity(double down = 0) : Gravity(down) {}
  /// In any direction.
  constexpr ParticleGravity(Vec2 pull) : Gravity(pull) {}
  /// Says what to write.
  template <typename A, typename B>
  constexpr ParticleGravity(A /*first*/, B /*second*/) {
    static_assert(sizeof(A) == 0,
                  "gesso: write `.gravity = Vec2{x, y}` for a direction, or `.gravity = 1` and, as the style's last "
                  "field, `.gravityScale = {low, high}` for a range");
  }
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
/// A style that names no motion, and would pile its particles on one spot, takes what it leaves out from
/// `radialParticles`.
struct ParticleStyle {
  StyleRange speed = StyleRange::byDefault(0);  ///< Pixels per second, along `direction`.
  ParticleRange direction{0, tau};              ///< Radians, clockwise from the right.
  bool evenlySpaced = false;  ///< Whether a burst divides `direction` equally instead of picking at random.
  ParticleRange velocityX{};  ///< Added to the velocity that `speed` and `direction` give.
  ParticleRange velocityY{};
  ParticleRange offsetX{};  ///< From the point of emission.
  ParticleRange offsetY{};
  StyleRange radius = StyleRange::byDefault(4);    ///< From 0 to 1,000, kept to 1/64 of a pixel.
  StyleRange lifetime = StyleRange::byDefault(1);  ///< From 0 to 3,600 seconds.
  ParticleGravity gravity{};                       ///< Pixels per second squared.
  ParticleRange drag{};  ///< Per second, not negative: velocity is multiplied by exp(-drag t).
  Color color{255, 255, 255};
  std::optional<Color> otherColor{};  ///< If set, each particle picks a mix of this and `color`.
  OverLife overLife{};
  ParticleRange gravityScale = 1;  ///< Multiplies `gravity`, so that some fall faster than others.
  GESSO_FIELDS(speed, direction, evenlySpaced, velocityX, velocityY, offsetX, offsetY, radius, lifetime, gravity, drag,
               color, otherColor, overLife, gravityScale)

  /// Reads the gravity of 0.1, which was a range.
  static void migrate(SavedState& saved);
};

/// Dots of mixed sizes that fly out in every direction and fade.
inline constexpr ParticleStyle radialParticles{.speed = {50, 150}, .radius = {2, 6}, .lifetime = {0.5, 2}};

/// Dots that drift apart, and shrink as they fade.
inline constexpr ParticleStyle shrinkingParticles{
    .velocityX = {-50, 50}, .velocityY = {-50, 50}, .radius = 5, .lifetime = 1 / 1.2, .overLife = {.scale = 0}};

}  // namespace gesso
