#pragma once

#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/physics/world.hpp>

#include "sim/physics/soft_step.hpp"

#include <cmath>

namespace gesso {

/// How finely a step is divided, and how stiff that lets its constraints be.
struct Pace {
  static constexpr double mostFirmness = 8;
  static constexpr int mostSubSteps = 4096;
  /// A spring's radians in one sub-step. Beyond about 1.4, tall piles never stop swaying.
  static constexpr double stiffness = 1;

  Pace(const World& world, double firmness, double dt)
      : usualRate(30.0 * world.iterations),
        rate(usualRate * clamp(firmness, 1, mostFirmness)),
        subSteps(static_cast<int>(clamp(std::ceil(dt * rate - 0.25), 1, mostSubSteps))),
        h(dt / subSteps) {}

  soft::Softness ofContacts() const { return soft::Softness::ofSpring(stiffness * std::min(rate, 1.1 / h), 10, h); }
  soft::Softness ofJoints() const { return soft::Softness::ofSpring(stiffness * std::min(rate, 1.1 / h), 2, h); }
  /// What cannot move gives less. With no give at all, a heavy stack on it would rock for ever, unless it cannot turn.
  soft::Softness ofGround() const { return {ofContacts().rate, ofContacts().leak / 4, 0}; }

  /// Takes in a lasting load: the acceleration that it would give, over the radius of the body that bears it.
  void noteStrain(double strain) { mostStrain = std::max(mostStrain, strain); }
  /// The firmness at which nothing gives by more than a small part of its size.
  double neededFirmness() const { return std::sqrt(mostStrain / 0.06) / (stiffness * usualRate); }

  double usualRate;
  double rate;  ///< Sub-steps a second.
  int subSteps;
  double h;
  double mostStrain = 0;
  bool canBeFirmer = true;
};

}  // namespace gesso
