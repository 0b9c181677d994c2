#pragma once

#include "support/picture.hpp"

namespace gesso::test {

/// Seeded sprites from a sheet of ragged blobs, over a canvas and past its edges.
class SpriteCrowd {
 public:
  enum class Pose { Moved, Scaled, Turned };

  /// Cells are `side` square, and each has an opaque middle and a clear rim. The last is opaque all over.
  SpriteCrowd(std::uint64_t seed, int side) : random_(seed), side_(side) {
    sheet = imageOf(4 * side, side, [&](int x, int y) {
      const int cell = x / side;
      const double out = length(Vec2{x % side + 0.5, y + 0.5} / side - Vec2{0.5, 0.5}) * (2.2 + cell * 0.3);
      const auto level = [&](int at) { return static_cast<std::uint8_t>(40 + at * 170 / side); };
      const Color color{level(x % side), level(y), static_cast<std::uint8_t>(x / side * 70)};
      return x >= 3 * side ? color : color.withAlpha(std::clamp(4 * (1 - out), 0.0, 1.0));
    });
  }

  std::vector<SpriteInstance> make(int count, Pose pose, Vec2 area) {
    std::vector<SpriteInstance> sprites;
    for (int i = 0; i < count; ++i) {
      // Sixty-fourths, which single precision holds exactly, but for halves, where edges and samples are ties.
      const Vec2 at = random_.inside({-1.0 * side_, -1.0 * side_, area.x + side_, area.y + side_});
      Transform transform =
          Transform::translation({std::floor(at.x * 32) / 32 + 1.0 / 64, std::floor(at.y * 32) / 32 + 1.0 / 64});
      if (pose == Pose::Turned) transform = transform * Transform::rotation(random_.between(0, tau));
      const double scale = pose == Pose::Moved ? 1 : random_.pick(scales);
      if (pose == Pose::Scaled && random_.chance(0.2)) transform = transform * Transform{0, 1, 1, 0, 0, 0};
      transform = transform * Transform::scaling({pose != Pose::Moved && random_.chance(0.3) ? -scale : scale, scale});
      const Color tint = random_.chance(0.2) ? randomColor(random_) : Color(255, 255, 255);
      sprites.push_back({{1.0 * side_ * random_.integer(0, 3), 0, 1.0 * side_, 1.0 * side_}, transform, tint});
    }
    return sprites;
  }

  Image sheet;

 private:
  static constexpr double scales[] = {0.25, 0.5, 1, 2};

  Random random_;
  int side_;
};

}  // namespace gesso::test
