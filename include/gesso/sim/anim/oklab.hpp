#pragma once

#include <gesso/sim/math/color.hpp>

namespace gesso {

/// A colour in the Oklab space, where a mix keeps its brightness and its steps look even.
///
///     Tween<Oklab> sky({.from = "navy", .to = "gold", .duration = 4});
///     canvas.setFillStyle(sky.at(frame).color());
///     const Color between = lerp(Oklab("red"), Oklab("lime"), 0.5).color();
struct Oklab {
  double lightness = 0;  ///< From 0 to 1.
  double a = 0;          ///< From green to red, within about 0.4 of 0.
  double b = 0;          ///< From blue to yellow, likewise.
  double alpha = 1;
  GESSO_FIELDS(lightness, a, b, alpha)

  Oklab() = default;
  /// The same colour.
  Oklab(Color color);
  /// As `Color` reads it.
  Oklab(const char* css) : Oklab(Color(css)) {}

  /// Clipped to sRGB.
  Color color() const;

  /// With premultiplied alpha, as CSS's `color-mix(in oklab, ...)`.
  friend Oklab lerp(const Oklab& from, const Oklab& to, double t) { return from.mixedWith(to, t); }
  friend bool operator==(const Oklab&, const Oklab&) = default;

 private:
  Oklab mixedWith(const Oklab& to, double t) const;
};

}  // namespace gesso
