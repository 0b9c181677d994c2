#pragma once

#include <cstdint>

namespace gesso {

/// The values of `globalCompositeOperation`: how new drawing is combined with what is there.
enum class CompositeOperation : std::uint8_t {
  SourceOver,
  Lighter,
  SourceIn,
  SourceOut,
  SourceAtop,
  DestinationOver,
  DestinationIn,
  DestinationOut,
  DestinationAtop,
  Copy,
  Xor,
  Clear,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  Hue,
  Saturation,
  Color,
  Luminosity
};

}  // namespace gesso
