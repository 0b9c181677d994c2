#include <gesso/sim/math/functions.hpp>

#include "sim/math/extended.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gesso::math {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// The high part has 40 bits, so its product with any exponent is exact.
constexpr Extended ln2 = {0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};
/// Beyond this, e^x is infinite or 0 in a double.
constexpr double largestExponent = 750;

double powerOfTwo(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52); }

double exponential(Extended x) {
  static constexpr auto terms = series<12>([](int n) { return 1 / factorial(n + 2); });
  const double doublings = nearestWhole(x.high * (1 / (ln2.high + ln2.low)));
  const Extended r = exactSum(x.high - doublings * ln2.high, x.low - doublings * ln2.low);
  const Extended linear = exactOrderedSum(1, r.high);
  const double value = linear.high + (r.high * r.high * polynomial(terms, r.high) + (linear.low + r.low * linear.high));
  // In two halves, because the whole power of two may be out of range when the result is not.
  const int exponent = static_cast<int>(doublings);
  return value * powerOfTwo(exponent / 2) * powerOfTwo(exponent - exponent / 2);
}

/// A positive number as (1 + fraction) * 2^exponent, with 1 + fraction between the square roots of 1/2 and 2.
struct Decomposed {
  double fraction = 0;
  double exponent = 0;
};

Decomposed decompose(double x) {
  const bool subnormal = x < 0x1p-1022;
  const auto bits = std::bit_cast<std::int64_t>(subnormal ? x * 0x1p54 : x);
  const std::int64_t exponent = (bits - std::bit_cast<std::int64_t>(0.7071067811865476)) >> 52;
  return {std::bit_cast<double>(bits - (exponent << 52)) - 1, static_cast<double>(exponent - (subnormal ? 54 : 0))};
}

/// log(1 + f) = 2s + 2s^3/3 + 2s^5/5 + ..., where s = f / (2 + f). `pow` multiplies the error by up to 750, so the
/// first two terms need extra bits.
Extended preciseLog(double x) {
  static constexpr auto terms = series<12>([](int n) { return 2.0 / (2 * n + 5); });
  constexpr Extended twoThirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
  const auto [fraction, exponent] = decompose(x);
  const Extended s = Extended{fraction, 0} / exactOrderedSum(2, fraction);
  const Extended square = s * s;
  const Extended tail = square * s * (twoThirds + Extended{square.high * polynomial(terms, square.high), 0});
  return exactOrderedSum(exponent * ln2.high, exponent * ln2.low) + (Extended{2 * s.high, 2 * s.low} + tail);
}

double powerOfPositive(double base, double exponent) {
  if (base == 1) return 1;
  if (base == 0 || base == infinity) return (base > 1) == (exponent > 0) ? infinity : 0;
  const Extended logarithm = preciseLog(base);
  const double estimate = logarithm.high * exponent;
  if (std::fabs(estimate) > largestExponent) return estimate > 0 ? infinity : 0;
  return exponential(logarithm * Extended{exponent, 0});
}

}  // namespace

double exp(double x) {
  if (std::isnan(x)) return notANumber;
  if (std::fabs(x) > largestExponent) return x > 0 ? infinity : 0;
  return exponential({x, 0});
}

double log(double x) {
  if (!(x > 0)) return x == 0 ? -infinity : notANumber;
  if (x == infinity) return x;
  static constexpr auto terms = series<10>([](int n) { return 2.0 / (2 * n + 3); });
  const auto [fraction, exponent] = decompose(x);
  const double s = fraction / (2 + fraction);
  // 2s is f - s f, which keeps the exact f as the leading term.
  const double shortfall = s * (fraction - s * s * polynomial(terms, s * s));
  const Extended leading = exactSum(exponent * ln2.high, fraction);
  return leading.high + (leading.low + exponent * ln2.low - shortfall);
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return notANumber;
  if (exponent == 2) return base * base;
  const double magnitude = powerOfPositive(std::fabs(base), exponent);
  if (!std::signbit(base)) return magnitude;
  if (std::floor(exponent) != exponent) return base == 0 || base == -infinity ? magnitude : notANumber;
  const bool odd = std::floor(exponent / 2) != exponent / 2;
  return odd ? -magnitude : magnitude;
}

double sqrt(double x) { return x >= 0 ? std::sqrt(x) : notANumber; }

double hypot(double x, double y) {
  const double square = x * x + y * y;
  if (square > 0x1p-900 && square < infinity) return std::sqrt(square);
  if (std::isinf(x) || std::isinf(y)) return infinity;
  const double scale = square > 1 ? 0x1p-600 : 0x1p600;
  return sqrt((x * scale) * (x * scale) + (y * scale) * (y * scale)) / scale;
}

}  // namespace gesso::math
