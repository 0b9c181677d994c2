#pragma once

// What the calls of `tweak` have told about themselves, for the panel.

#include "engine/tweaks/tweak_values.hpp"

#include <gesso/sim/anim/easing.hpp>
#include <gesso/sim/math/color.hpp>
#include <gesso/sim/math/rect.hpp>

#include <variant>

namespace gesso {

/// One kind of tweak each. `read` gives the value of a text, within the range, or else nothing; `expected` says what
/// would have done.
struct NumberTweak {
  double value = 0;
  double low = 0;
  double high = 0;
  bool whole = false;

  std::optional<double> read(std::string_view text) const;
  std::string expected() const;
};
struct SwitchTweak {
  bool value = false;

  static std::optional<bool> read(std::string_view text);
  static std::string expected() { return "true or false"; }
};
struct ColorTweak {
  Color value{};

  static std::optional<Color> read(std::string_view text) { return Color::parse(text); }
  static std::string expected() { return "a colour, such as #4d7cff or tomato"; }
};
struct PointTweak {
  Vec2 value{};
  Rect range{};

  std::optional<Vec2> read(std::string_view text) const;
  std::string expected() const;
};
struct EasingTweak {
  Easing value{};

  static std::optional<Easing> read(std::string_view text);
  static std::string expected() { return "an easing, such as easeOutBack or cubic-bezier(0.2, 0, 0, 1)"; }
};

struct KnownTweak {
  std::variant<NumberTweak, SwitchTweak, ColorTweak, PointTweak, EasingTweak> kind{};
  bool inRules = false;  ///< Whether anything but `draw` has asked for it.
};

using KnownTweaks = std::map<std::string, KnownTweak, std::less<>>;

/// Of this thread.
KnownTweaks& knownTweaks();

/// For warnings: the file that the values came from, if any.
inline std::string tweakFileName;

}  // namespace gesso
