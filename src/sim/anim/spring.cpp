#include <gesso/sim/anim/spring.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>

namespace gesso {

SpringOptions SpringOptions::fromStiffness(double stiffness, double damping, double mass) {
  return {math::sqrt(stiffness / mass) / tau, damping / (2 * math::sqrt(stiffness * mass))};
}

detail::SpringStep detail::solveSpring(const SpringOptions& options, double dt) {
  const double ratio = options.dampingRatio;
  if (!checkStep(dt, "Spring") ||
      !expect(options.frequency > 0 && options.frequency <= 1e6 && ratio >= 0 && ratio <= 1e6,
              "Spring: frequency must be above 0 and dampingRatio not negative, each at most 1e6; it was not moved")) {
    return {};
  }
  const double time = std::min(dt, 1e9);
  const double natural = tau * options.frequency;
  const double decay = ratio * natural;
  const double spread = natural * math::sqrt(ratio < 1 ? 1 - ratio * ratio : ratio * ratio - 1);

  // Every solution is a mix of these two: exp(-decay t) times cos(spread t) and sin(spread t) / spread,
  // or their hyperbolic twins.
  double even = 0;
  double odd = 0;
  if (spread * time < 1e-5) {
    even = math::exp(-decay * time);
    odd = even * time;
  } else if (ratio < 1) {
    const double envelope = math::exp(-decay * time);
    even = envelope * math::cos(spread * time);
    odd = envelope * math::sin(spread * time) / spread;
  } else {
    const double slow = math::exp(-natural * natural / (decay + spread) * time);
    const double fast = math::exp(-(decay + spread) * time);
    even = (slow + fast) / 2;
    odd = (slow - fast) / (2 * spread);
  }
  return {even + decay * odd, odd, -natural * natural * odd, even - decay * odd};
}

}  // namespace gesso
