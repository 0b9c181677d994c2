#pragma once

#include "canvas/context/canvas_access.hpp"

#include <vector>

namespace gesso {

/// The mean of several pictures of one size, rounded once.
///
/// Most of a picture is the same from one sample to the next, so it is taken in short strips, and a strip is added to
/// the sums only when it changes, times the number of samples that it lasted for.
class Exposure {
 public:
  Exposure(int width, int height);

  /// At most `maxBlurSamples` times before each `develop`.
  void add(const PixelView& sample);
  /// The mean of the samples since the last call, of which there must be one. It lasts until the next `add`.
  PixelView develop();
  /// Whether the samples of any one mean have differed.
  bool hasBlurred() const { return blurred_; }

 private:
  /// In pixels.
  static constexpr int stripWidth = 64;

  struct Strip {
    int since = 0;  ///< The first sample that is not in its sums. At 0, those hold nothing.
  };

  int width_;
  int height_;
  int stripsPerRow_;
  std::vector<Strip> strips_;
  std::vector<std::uint32_t> latest_;  ///< Strip after strip, so each row is padded.
  std::vector<std::uint16_t> sums_;    ///< One for each byte of `latest_`.
  int samples_ = 0;
  bool blurred_ = false;
};

}  // namespace gesso
