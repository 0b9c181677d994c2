#include <gesso/sim/anim/interpolate.hpp>

#include <cmath>

namespace gesso {

Color lerp(Color from, Color to, double t) {
  const auto byte = [](double value) { return static_cast<std::uint8_t>(std::round(clamp(value, 0, 255))); };
  const double alpha = lerp(from.a, to.a, t);
  const auto channel = [&](double a, double b) {
    return byte(alpha > 0 ? lerp(a * from.a, b * to.a, t) / alpha : lerp(a, b, t));
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), byte(alpha)};
}

}  // namespace gesso
