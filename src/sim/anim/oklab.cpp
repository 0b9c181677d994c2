#include <gesso/sim/anim/oklab.hpp>

#include <gesso/sim/math/scalar.hpp>

#include "sim/css/color_spaces.hpp"

namespace gesso {
namespace {

const css::ColorSpace& oklabSpace() {
  static const css::ColorSpace* const space = css::findColorSpace("oklab");
  return *space;
}

}  // namespace

Oklab::Oklab(Color color) : alpha(color.a / 255.0) {
  const Channels lab = oklabSpace().fromSrgb({color.r / 255.0, color.g / 255.0, color.b / 255.0});
  lightness = lab[0];
  a = lab[1];
  b = lab[2];
}

Color Oklab::color() const { return toColor(oklabSpace().toSrgb({lightness, a, b}), alpha); }

Oklab Oklab::mixedWith(const Oklab& to, double t) const {
  Oklab mixed;
  mixed.alpha = lerp(alpha, to.alpha, t);
  const double share = mixed.alpha > 0 ? t * to.alpha / mixed.alpha : t;
  mixed.lightness = lerp(lightness, to.lightness, share);
  mixed.a = lerp(a, to.a, share);
  mixed.b = lerp(b, to.b, share);
  return mixed;
}

}  // namespace gesso
