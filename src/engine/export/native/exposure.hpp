#pragma once

#include "canvas/context/canvas_access.hpp"

#include <vector>

namespace gesso {

/// The mean of several pictures of one size, rounded once.
///
/// Memory is what takes the time, and most of a picture is the same from one sample to the next. So it is taken in
/// short strips, and a strip is added to the sums only when it changes, times the number of samples that it lasted for.
class Exposure {
 public:
  /// In pixels.
  static constexpr int stripWidth = 32;

  struct Strip {
    std::uint32_t color = 0;
    std::uint16_t since = 0;  ///< The first sample that is not in its sums. At 0, those hold nothing.
    bool flat = true;         ///< Whether its latest pixels all have that colour, and so need not be read.
  };

  /// Strip after strip, so each row is padded.
  struct Store {
    std::vector<Strip> strips;
    std::vector<std::uint32_t> latest;
    std::vector<std::uint16_t> sums;  ///< One for each byte of `latest`.
    int samples = 0;
  };

  Exposure(int width, int height);

  /// At most `maxBlurSamples` times before each `develop`.
  void add(const PixelView& sample);
  /// The mean of the samples since the last call, of which there must be one. It lasts until the next `add`.
  PixelView develop();
  /// Whether the samples of any one mean have differed.
  bool hasBlurred() const { return blurred_; }

 private:
  PixelView view_;
  Store store_;
  bool blurred_ = false;
};

}  // namespace gesso
