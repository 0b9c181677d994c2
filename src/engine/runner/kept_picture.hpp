#pragma once

#include <gesso/canvas/context/canvas.hpp>

namespace gesso {

/// Keeps a persistent picture at the largest size and scale that it has had, so that making a window smaller and then
/// larger again loses nothing.
class KeptPicture {
 public:
  /// Takes in what has been drawn on `canvas` since `paintOnto`.
  void takeIn(const Canvas& canvas, Color background);
  /// Replaces the picture of a new canvas, whose background has been filled.
  void paintOnto(Canvas& canvas);

 private:
  Image whole_;
  Vec2 size_;
  Image painted_;
};

}  // namespace gesso
