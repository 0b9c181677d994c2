#pragma once

// The control of each kind of tweak: how it looks, and what a drag on it gives. Lengths are in the window's points.

#include "engine/tweaks/known_tweaks.hpp"

#include <gesso/canvas/context/canvas.hpp>

namespace gesso::overlay {

/// A tweak and its value: `text`, or the code's if that is empty or does not fit.
struct TweakControl {
  const KnownTweak& tweak;
  std::string_view text;

  double height() const;
  /// The value in words.
  std::string label() const;
  void draw(Canvas& canvas, const Rect& box) const;
  /// The text of the value that a drag from `from` to `to` makes of this one.
  std::string dragged(const Rect& box, Vec2 from, Vec2 to) const;
};

}  // namespace gesso::overlay
