#include <gesso/sim/anim/easing.hpp>

#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace gesso {
namespace {

// clang-format off
constexpr std::string_view names[] = {
    "linear",
    "easeInSine", "easeOutSine", "easeInOutSine",
    "easeInQuad", "easeOutQuad", "easeInOutQuad",
    "easeInCubic", "easeOutCubic", "easeInOutCubic",
    "easeInQuart", "easeOutQuart", "easeInOutQuart",
    "easeInQuint", "easeOutQuint", "easeInOutQuint",
    "easeInExpo", "easeOutExpo", "easeInOutExpo",
    "easeInCirc", "easeOutCirc", "easeInOutCirc",
    "easeInBack", "easeOutBack", "easeInOutBack",
    "easeInElastic", "easeOutElastic", "easeInOutElastic",
    "easeInBounce", "easeOutBounce", "easeInOutBounce"};
// clang-format on

double bounceOut(double t) {
  const auto hop = [t](double middle, double height) { return 7.5625 * (t - middle) * (t - middle) + height; };
  if (t < 4.0 / 11) return hop(0, 0);
  if (t < 8.0 / 11) return hop(6.0 / 11, 3.0 / 4);
  return t < 10.0 / 11 ? hop(9.0 / 11, 15.0 / 16) : hop(21.0 / 22, 63.0 / 64);
}

double exponentialRise(double t) { return math::exp(6.931471805599453 * (t - 1)); }  // 2^(10t - 10)

/// A family's In curve. As half of an InOut curve, Back and Elastic are stretched to look the same.
double easeIn(Ease family, double t, bool asHalf) {
  switch (family) {
    case Ease::InSine: return 1 - math::cos(t * pi / 2);
    case Ease::InQuad: return t * t;
    case Ease::InCubic: return t * t * t;
    case Ease::InQuart: return (t * t) * (t * t);
    case Ease::InQuint: return (t * t) * (t * t) * t;
    case Ease::InExpo: return exponentialRise(t);
    case Ease::InCirc: return 1 - math::sqrt(1 - t * t);
    case Ease::InBack: {
      const double overshoot = asHalf ? 1.70158 * 1.525 : 1.70158;
      return t * t * ((overshoot + 1) * t - overshoot);
    }
    case Ease::InElastic: return exponentialRise(t) * math::cos(tau * (t - 1) / (asHalf ? 0.45 : 0.3));
    case Ease::InBounce: return 1 - bounceOut(1 - t);
    default: return t;
  }
}

/// The same with Penner's parameters: the overshoot, or the amplitude and the period. Elastic mirrors his Out curve.
double tunedEaseIn(Ease family, double t, bool asHalf, Vec2 parameters) {
  if (family == Ease::InBack) {
    const double overshoot = parameters.x * (asHalf ? 1.525 : 1);
    return t * t * ((overshoot + 1) * t - overshoot);
  }
  const double phase = tau * (t - 1) / (parameters.y * (asHalf ? 1.5 : 1));
  return exponentialRise(t) * (math::cos(phase) + math::sqrt(parameters.x * parameters.x - 1) * math::sin(phase));
}

double named(Ease curve, double t, std::span<const Vec2> parameters) {
  if (curve == Ease::Linear || t == 0 || t == 1) return t;
  const int variant = (static_cast<int>(curve) - 1) % 3;
  const auto family = static_cast<Ease>(static_cast<int>(curve) - variant);
  const auto rise = [&](double x, bool asHalf) {
    return parameters.empty() ? easeIn(family, x, asHalf) : tunedEaseIn(family, x, asHalf, parameters.front());
  };
  if (variant == 0) return rise(t, false);
  if (variant == 1) return 1 - rise(1 - t, false);
  return t < 0.5 ? rise(2 * t, true) / 2 : 1 - rise(2 - 2 * t, true) / 2;
}

double bezier(Vec2 first, Vec2 second, double x) {
  if (x == 0 || x == 1) return x;
  const auto along = [](double a, double b, double t) { return t * (3 * (1 - t) * (a * (1 - t) + b * t) + t * t); };
  // Newton's method, kept inside a bracket because the slope can vanish.
  double low = 0;
  double high = 1;
  double t = x;
  for (int attempt = 0; attempt < 60; ++attempt) {
    const double error = along(first.x, second.x, t) - x;
    if (std::abs(error) < 1e-14) break;
    (error > 0 ? high : low) = t;
    const double slope = 3 * ((1 - t) * ((1 - t) * first.x + 2 * t * (second.x - first.x)) + t * t * (1 - second.x));
    const double guess = slope > 0 ? t - error / slope : low;
    t = guess > low && guess < high ? guess : (low + high) / 2;
  }
  return along(first.y, second.y, t);
}

/// `counts` holds the number of intervals and of jumps; `lead` is the number of jumps made at the very start.
double steps(Vec2 counts, double lead, double t) {
  return std::min(std::floor(t * counts.x) + lead, counts.y) / counts.y;
}

double throughStops(std::span<const Vec2> stops, double t) {
  const auto after = std::upper_bound(stops.begin() + 1, stops.end() - 1, t, [](double x, Vec2 p) { return x < p.x; });
  const Vec2 from = after[-1];
  return from.x == after->x ? after->y : lerp(from.y, after->y, (t - from.x) / (after->x - from.x));
}

}  // namespace

std::span<const std::string_view> easeNames() { return names; }

Easing::Easing(const char* text) {
  const std::string_view written = text ? text : "";
  if (std::optional<Easing> parsed = parse(written)) {
    *this = std::move(*parsed);
  } else {
    warnOnce("Easing: \"" + std::string(written) + "\" is neither a curve's name nor a CSS timing function");
  }
}

Easing Easing::back(Ease curve, double overshoot) {
  Easing easing(curve);
  const bool valid = curve >= Ease::InBack && curve <= Ease::InOutBack && overshoot >= 0 && overshoot <= 100;
  if (expect(valid, "Easing::back: needs a Back curve, and an overshoot from 0 to 100"))
    easing.points_ = {{overshoot, 0}};
  return easing;
}

Easing Easing::elastic(Ease curve, double amplitude, double period) {
  Easing easing(curve);
  const bool valid = curve >= Ease::InElastic && curve <= Ease::InOutElastic && amplitude >= 1 && amplitude <= 100 &&
                     period >= 0.01 && period <= 10;
  if (expect(valid,
             "Easing::elastic: needs an Elastic curve, an amplitude from 1 to 100, and a period from 0.01 to 10"))
    easing.points_ = {{amplitude, period}};
  return easing;
}

std::optional<Easing> Easing::parse(std::string_view text) {
  const auto* found = std::ranges::find(names, text);
  return found != std::end(names) ? Easing(static_cast<Ease>(found - names)) : parseCss(text);
}

double Easing::operator()(double progress) const {
  const double t = clamp(progress, 0, 1);
  if (function_) return function_(t);
  if (kind_ == Kind::Named || points_.size() < 2) return named(curve_, t, points_);
  if (kind_ == Kind::Bezier) return bezier(points_[0], points_[1], t);
  return kind_ == Kind::Steps ? steps(points_[0], points_[1].x, t) : throughStops(points_, t);
}

}  // namespace gesso
