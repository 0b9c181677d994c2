#pragma once

#include <gesso/base/fields.hpp>

#include <cstdint>
#include <vector>

namespace gesso {

/// A place in a sheet's grid, from its top-left corner.
struct GridCell {
  int column = 0;
  int row = 0;
  GESSO_FIELDS(column, row)

  friend constexpr bool operator==(GridCell, GridCell) = default;
};

/// The frames of one animation.
struct FlipbookClip {
  std::vector<GridCell> cells{};  ///< At least one.
  double frameTime = 0.1;         ///< Seconds; above 0.
  bool loop = true;
  GESSO_FIELDS(cells, frameTime, loop)

  /// The first `count` cells of a row, up to 32,767 of them, in a loop.
  static FlipbookClip strip(int count, double framesPerSecond = 10, int row = 0);
  /// Whether it has cells and a frame time above 0.
  bool valid() const;
};

/// Plays a clip. Its frame is the time played divided by the frame time, so a long step skips frames.
class Flipbook {
 public:
  /// Stays on cell (0, 0).
  Flipbook() = default;
  /// An invalid clip is reported, and gives the same as no clip.
  Flipbook(FlipbookClip clip);

  /// Plays on by `dt` seconds.
  void update(double dt);
  /// Goes back to the first frame.
  void restart();

  /// An index into the clip's cells.
  int frame() const;
  /// The cell to draw.
  GridCell cell() const;
  /// Whether a clip that does not loop has shown its last frame for its full time. It stays on that frame.
  bool finished() const;
  /// True from the update that finished it until the next.
  bool justFinished() const { return justFinished_; }

 private:
  bool gessoSound() const;
  std::int64_t framesPlayed() const;

  FlipbookClip clip_;
  std::int64_t elapsed_ = 0;
  bool justFinished_ = false;
  GESSO_FIELDS(clip_, elapsed_, justFinished_)
};

}  // namespace gesso
