#pragma once

// Building blocks of the elementary functions. They use only + - * /, which IEEE 754 defines to the bit.

#include <gesso/sim/core/compiler.hpp>

#include <array>
#include <cstddef>
#include <limits>

namespace gesso::math {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// A number of about 106 bits, as the sum of two doubles.
struct Extended {
  double high = 0;
  double low = 0;

  double rounded() const { return high + low; }
  Extended operator-() const { return {-high, -low}; }
};

/// Knuth's error-free sum.
inline Extended exactSum(double a, double b) {
  const double sum = a + b;
  const double partOfB = sum - a;
  return {sum, (a - (sum - partOfB)) + (b - partOfB)};
}

/// Dekker's error-free sum, for |large| >= |small|.
inline Extended exactOrderedSum(double large, double small) {
  const double sum = large + small;
  return {sum, small - (sum - large)};
}

/// Dekker's error-free product, for factors below 2^995.
inline Extended exactProduct(double a, double b) {
  const auto halves = [](double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return Extended{high, x - high};
  };
  const Extended x = halves(a);
  const Extended y = halves(b);
  const double product = a * b;
  return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

inline Extended operator+(Extended a, Extended b) {
  const Extended sum = exactSum(a.high, b.high);
  return exactOrderedSum(sum.high, sum.low + (a.low + b.low));
}

inline Extended operator*(Extended a, Extended b) {
  const Extended product = exactProduct(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

inline Extended operator/(Extended a, Extended b) {
  const double quotient = a.high / b.high;
  const Extended back = exactProduct(quotient, b.high);
  return {quotient, ((a.high - back.high) - back.low + a.low - quotient * b.low) / b.high};
}

/// Rounds to the nearest whole number, for |x| below 2^51.
inline double nearestWhole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// The coefficients term(0), term(1) and so on of a power series.
template <std::size_t Count, typename Term>
consteval std::array<double, Count> series(Term term) {
  std::array<double, Count> coefficients{};
  for (std::size_t i = 0; i < Count; ++i) coefficients[i] = term(static_cast<int>(i));
  return coefficients;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int n) { return n % 2 == 0 ? 1 : -1; }

/// Horner's rule over pairs of terms, which halves the chain of dependent operations.
template <std::size_t First = 0, std::size_t Count>
GESSO_ALWAYS_INLINE inline double polynomial(const std::array<double, Count>& coefficients, double x) {
  static_assert(Count % 2 == 0);
  const double pair = coefficients[First] + coefficients[First + 1] * x;
  if constexpr (First + 2 == Count) {
    return pair;
  } else {
    return pair + (x * x) * polynomial<First + 2>(coefficients, x);
  }
}

}  // namespace gesso::math
