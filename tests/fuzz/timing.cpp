#include <gesso/sim/anim/easing.hpp>

#include <cmath>

#include "fuzz.hpp"

void fuzz(std::string_view input) {
  const std::optional<gesso::Easing> easing = gesso::Easing::parse(input);
  if (!easing) return;
  for (const double progress : {0.0, 1e-9, 0.3, 0.5, 0.999, 1.0})
    GESSO_ASSERT(std::isfinite((*easing)(progress)), "a curve gave a value that is not finite");
}
