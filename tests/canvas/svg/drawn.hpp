#pragma once

#include <gmock/gmock.h>
#include <gesso/canvas/svg/svg.hpp>

#include "support/picture.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {

/// A file of 100 by 100 pixels.
inline std::string svgAround(std::string_view body) {
  return R"(<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">)" + std::string(body) + "</svg>";
}

inline Svg svgOf(std::string_view body) { return *decodeSvg(svgAround(body), "test.svg"); }

inline Canvas drawnFrom(std::string_view body) {
  Canvas canvas(100, 100);
  svgOf(body).draw(canvas);
  return canvas;
}

}  // namespace gesso::test
