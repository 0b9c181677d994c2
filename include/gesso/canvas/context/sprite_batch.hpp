#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/math/rect.hpp>
#include <gesso/sim/math/transform.hpp>

#include <memory>
#include <span>

namespace gesso {

namespace detail {
struct SpriteBatchData;
}

/// One sprite of `Canvas::drawSprites`.
struct SpriteInstance {
  Rect source{};              ///< The part of the image to draw. Pixels outside it never bleed in.
  Transform transform{};      ///< Places the rectangle (0, 0, source.width, source.height).
  Color tint{255, 255, 255};  ///< Multiplies the image, alpha included.
};

/// A sprite in a quarter of the memory, for crowds that are too large for the processor's caches.
struct CompactSprite {
  float x = 0;  ///< Of its centre.
  float y = 0;
  std::uint32_t frame = 0;  ///< Which of the call's parts of the image it shows.
  float scale = 1;
  float rotation = 0;  ///< Clockwise.
  Color tint{255, 255, 255};
};

/// Sprites that never change, such as scenery. A GPU keeps them, so drawing a million costs the CPU what one does.
///
///     const SpriteBatch forest(trees, sprites);  // once
///     canvas.drawSprites(forest);                // in each frame, under the camera
class SpriteBatch {
 public:
  /// No sprites.
  SpriteBatch() = default;
  /// Copies the sprites, with their places in single precision. Copies of the batch share them.
  SpriteBatch(const Image& image, std::span<const SpriteInstance> sprites);

  /// Whether it has nothing to draw.
  bool empty() const { return !data_; }

 private:
  friend struct BatchAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<SpriteBatch>);
  std::shared_ptr<const detail::SpriteBatchData> data_;
};

}  // namespace gesso
