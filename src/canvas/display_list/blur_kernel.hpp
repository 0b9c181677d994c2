#pragma once

namespace gesso {

/// How to approximate a Gaussian blur along one axis.
struct BlurKernel {
  /// Larger standard deviations, in device pixels, are drawn as this one.
  static constexpr double maxSigma = 256;

  /// Below a sigma of 2 the Gaussian itself is used, and both widths are 0. From there on it is three box blurs, two
  /// of one width and one of an odd width, which cost the same whatever their size.
  static BlurKernel forSigma(double sigma);

  float sigma = 0;
  int pairWidth = 0;
  int oddWidth = 0;
  int radius = 0;  ///< How far a pixel spreads; 0 if there is nothing to do.
};

}  // namespace gesso
