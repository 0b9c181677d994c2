#pragma once

#include <gesso/canvas/context/sprite_batch.hpp>

#include <vector>

#include "canvas/display_list/runs.hpp"

namespace gesso {

using detail::SpriteBatchData;

struct detail::SpriteBatchData {
  /// The sprites of one part of the image, which are all turned or all not.
  struct Kind {
    Rect source;
    bool turned;
    double leastScale;  ///< The squared length of a texel's longer side.
    double mostScale;
  };

  /// The sprite as it was given, but for rounding.
  SpriteInstance instance(std::size_t index) const;

  Image image;
  std::vector<RunSprite> sprites{};  ///< The cell of each is its kind.
  std::vector<Color> tints{};
  std::vector<Kind> kinds{};
  Bounds bounds{};
  double shortestSide = std::numeric_limits<double>::infinity();
  double longestSide = 0;
  bool turned = false;  ///< Whether any sprite is.
  bool skewed = false;
};

struct BatchAccess {
  static const std::shared_ptr<const SpriteBatchData>& data(const SpriteBatch& batch) { return batch.data_; }
};

}  // namespace gesso
