#pragma once

#include <gesso/sim/math/vec2.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gesso {

/// The curves of easings.net. Each is exactly 0 at 0 and exactly 1 at 1; Back and Elastic overshoot in between.
// clang-format off
enum class Ease : std::uint8_t {
  Linear,
  InSine, OutSine, InOutSine,
  InQuad, OutQuad, InOutQuad,
  InCubic, OutCubic, InOutCubic,
  InQuart, OutQuart, InOutQuart,
  InQuint, OutQuint, InOutQuint,
  InExpo, OutExpo, InOutExpo,
  InCirc, OutCirc, InOutCirc,
  InBack, OutBack, InOutBack,
  InElastic, OutElastic, InOutElastic,
  InBounce, OutBounce, InOutBounce
};
// clang-format on

/// The curves' names, "linear" to "easeInOutBounce", in the order of `Ease`.
std::span<const std::string_view> easeNames();

/// A curve from progress in time to progress in value: an `Ease`, a CSS timing function, or a function of your own.
class Easing {
 public:
  /// One of the named curves.
  Easing(Ease curve = Ease::Linear) : curve_(curve) {}
  /// As `parse`. Text that is neither is reported and gives the linear curve.
  Easing(const char* text);
  /// A function, or a lambda that captures nothing. It is code, so only a fallback can bring it back from a save.
  template <typename Function>
    requires std::is_convertible_v<Function, double (*)(double)>
  Easing(Function function) : function_(function) {}

  /// One of the three Back curves, with an `overshoot` from 0 to 100. The usual 1.70158 goes a tenth too far.
  /// Anything else is reported, and gives `curve` as it is.
  static Easing back(Ease curve, double overshoot);
  /// One of the three Elastic curves, likewise. `amplitude`, from 1 to 100, widens the swings. `period` is the time of
  /// one, as a share of the whole from 0.01 to 10.
  static Easing elastic(Ease curve, double amplitude, double period = 0.3);

  /// One of `easeNames()`, or else a CSS timing function.
  static std::optional<Easing> parse(std::string_view text);
  /// A CSS keyword such as "ease-in", or `cubic-bezier()`, `steps()` or `linear()` with up to 10,000 stops.
  static std::optional<Easing> parseCss(std::string_view text);

  /// `progress` is clamped to [0, 1]. The result is not.
  double operator()(double progress) const;

 private:
  friend struct EasingAccess;
  enum class Kind : std::uint8_t { Named, Bezier, Steps, Stops };

  Kind kind_ = Kind::Named;
  Ease curve_ = Ease::Linear;
  std::vector<Vec2> points_;  // For a named curve, none or its two parameters.
  double (*function_)(double) = nullptr;
  GESSO_FIELDS(kind_, curve_, points_, function_)
};

}  // namespace gesso
