#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include <cstdint>
#include <optional>

namespace gesso {

/// A second canvas that a game can hold and still be copied, saved and rewound. Its pixels are no part of the game's
/// state: a copy starts without them, and `draw` makes them again.
///
///     OffscreenCanvas fog;                    // a member of the game
///     Canvas& layer = fog.blankLike(canvas);  // in draw
///     canvas.drawImage(layer, 0, 0);
class OffscreenCanvas {
 public:
  OffscreenCanvas() = default;
  OffscreenCanvas(const OffscreenCanvas& /*other*/) {}
  OffscreenCanvas(OffscreenCanvas&&) noexcept = default;
  OffscreenCanvas& operator=(OffscreenCanvas other) noexcept {
    canvas_ = std::move(other.canvas_);
    scale_ = other.scale_;
    version_ = other.version_;
    return *this;
  }
  ~OffscreenCanvas() = default;

  /// A transparent canvas in its first state, for a picture that is drawn anew in each frame. The size is rounded up to
  /// whole canvas pixels, and with `scale` must suit `Canvas`. The reference is good until the next call.
  Canvas& blank(Vec2 size, double scale = 1) const;
  /// The same, with the size and the scale of `like`.
  Canvas& blankLike(const Canvas& like) const {
    return blank({1.0 * like.width(), 1.0 * like.height()}, like.pixelScale());
  }

  /// A picture that seldom changes. `paint(canvas)` is given a blank canvas, unless the picture is already there at
  /// this size, scale and `version`. That is any number that changes with what the picture shows, such as a
  /// `hashState`.
  template <typename Paint>
  const Canvas& cached(Vec2 size, double scale, std::uint64_t version, const Paint& paint) const {
    if (!holds(size, scale, version)) {
      paint(blank(size, scale));
      version_ = version;
    }
    return *canvas_;
  }

 private:
  bool fits(Vec2 size, double scale) const;
  bool holds(Vec2 size, double scale, std::uint64_t version) const;

  mutable std::unique_ptr<Canvas> canvas_;
  mutable double scale_ = 1;
  mutable std::optional<std::uint64_t> version_;
  GESSO_FIELDS()
  GESSO_DETAIL_SCRATCH(canvas_, scale_, version_)
};

}  // namespace gesso
