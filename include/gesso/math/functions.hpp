#pragma once

namespace gesso {

inline constexpr double pi = 3.141592653589793;
inline constexpr double tau = 2 * pi;  ///< One full turn, in radians.

/// Functions that give the same bits on every machine, which those of <cmath> do not. Each is within 2 ulp of the true
/// value for every argument, and treats zeros, infinities and NaN as C does.
/// They have a namespace of their own, like JavaScript's `Math`, so that `using namespace gesso` clashes with nothing.
namespace math {

double sin(double radians);
double cos(double radians);
double tan(double radians);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);
double sqrt(double x);
/// The length of (x, y), without overflow in between.
double hypot(double x, double y);

}  // namespace math
}  // namespace gesso
