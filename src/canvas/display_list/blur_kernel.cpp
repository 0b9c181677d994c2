#include "canvas/display_list/blur_kernel.hpp"

#include "canvas/path/bounds.hpp"

namespace gesso {

BlurKernel BlurKernel::forSigma(double sigma) {
  if (!(sigma > 0.2)) return {};
  sigma = std::min(sigma, maxSigma);
  BlurKernel kernel{.sigma = static_cast<float>(sigma)};
  if (sigma < 2) {
    kernel.radius = ceilToInt(3 * sigma);
    return kernel;
  }
  // A box w wide has variance (w^2 - 1) / 12, and variances add. Three boxes have shorter tails than a Gaussian, so
  // matching its height at the centre (as the SVG filter standard does) takes about 6% less width than its variance.
  const double sumOfSquares = 12 * 0.9 * sigma * sigma + 3;
  const int nearest = floorToInt(std::sqrt(sumOfSquares / 3) + 0.5);
  double bestError = sumOfSquares;
  for (int pair = nearest - 1; pair <= nearest + 1; ++pair) {
    for (int odd = (nearest - 1) | 1; odd <= nearest + 1; odd += 2) {
      const double error = std::abs(2.0 * pair * pair + odd * odd - sumOfSquares);
      if (error >= bestError) continue;
      bestError = error;
      kernel.pairWidth = pair;
      kernel.oddWidth = odd;
    }
  }
  kernel.radius = kernel.pairWidth - 1 + kernel.oddWidth / 2;
  return kernel;
}

}  // namespace gesso
