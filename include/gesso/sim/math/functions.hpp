#pragma once

// g++ fuses operations when it vectorises for these processors, even when told not to, and that rounds differently.
#if defined(__GNUC__) && !defined(__clang__) && !defined(GESSO_NOT_VECTORIZED) &&                       \
    (defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__) || defined(__ARM_FEATURE_COMPLEX) || \
     defined(__ARM_FEATURE_SVE))
#pragma GCC optimize("no-tree-vectorize", "fp-contract=off")
#endif

namespace gesso {

/// Half a turn, in radians.
inline constexpr double pi = 3.141592653589793;
inline constexpr double tau = 2 * pi;  ///< One full turn, in radians.

/// Functions that give the same bits on every machine, which the C library's do not. Each is within 2 ulp of the true
/// value for every argument, and treats zeros, infinities and NaN as C does.
/// They have a namespace of their own, like JavaScript's `Math`, so that `using namespace gesso` clashes with nothing.
namespace math {

/// The y of a point at this angle on the unit circle, clockwise from the right.
double sin(double radians);
/// The x of that point.
double cos(double radians);
/// Its y over its x.
double tan(double radians);
/// The angle from -pi/2 to pi/2 that has this sine. NaN outside [-1, 1].
double asin(double sine);
/// The angle from 0 to pi that has this cosine. NaN outside [-1, 1].
double acos(double cosine);
/// The angle of (x, y), from -pi to pi.
double atan2(double y, double x);
/// e to the power of `x`.
double exp(double x);
/// To the base e. NaN below 0.
double log(double x);
/// `base` to the power of `exponent`.
double pow(double base, double exponent);
/// Correctly rounded. NaN below 0.
double sqrt(double x);
/// The length of (x, y), without overflow in between.
double hypot(double x, double y);

}  // namespace math
}  // namespace gesso
