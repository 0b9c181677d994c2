#pragma once

#include <gesso/sim/math/functions.hpp>
#include <gesso/sim/math/random.hpp>

#include <cmath>

namespace gesso {

/// Spread evenly over the exponents from `lowest` to `highest`.
inline double anyMagnitude(Random& random, int lowest, int highest) {
  const double mantissa = random.between(1, 2);
  return std::ldexp(mantissa, random.integer(lowest, highest));
}

inline double anySign(Random& random, double x) { return random.chance(0.5) ? x : -x; }

inline double anyAngle(Random& random) {
  switch (random.integer(0, 3)) {
    case 0: return random.between(-10, 10);
    case 1: return random.integer(-2000000, 2000000) * (pi / 2);  // Where nearly all bits cancel.
    case 2: return anySign(random, anyMagnitude(random, -30, 30));
    default: return anySign(random, anyMagnitude(random, -1074, 1023));
  }
}

inline double anyPositive(Random& random) {
  switch (random.integer(0, 2)) {
    case 0: return random.between(0.25, 4);
    case 1: return 1 + anySign(random, anyMagnitude(random, -52, -2));
    default: return anyMagnitude(random, -1074, 1023);
  }
}

}  // namespace gesso
