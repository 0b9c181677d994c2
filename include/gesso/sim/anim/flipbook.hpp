#pragma once

#include <gesso/sim/math/grid_cell.hpp>
#include <gesso/sim/time/tick_clock.hpp>

#include <cstdint>
#include <vector>

namespace gesso {

/// The frames of one animation.
struct FlipbookClip {
  std::vector<GridCell> cells{};  ///< At least one.
  double frameTime = 0.1;         ///< Seconds; above 0.
  bool loop = true;
  std::vector<double> frameTimes{};  ///< Seconds for each cell, if they differ. It replaces `frameTime`.
  std::int64_t frameCount = 0;       ///< If above 0, it ends after that many frames, and goes round until then.
  GESSO_FIELDS(cells, frameTime, loop, frameTimes, frameCount)

  friend bool operator==(const FlipbookClip&, const FlipbookClip&) = default;

  /// The first `count` cells of a row, up to 32,767 of them, in a loop.
  static FlipbookClip strip(int count, double framesPerSecond = 10, int row = 0);
  /// Whether it has cells, and a frame time above 0 or a time of 0 or more for each.
  bool valid() const;
};

/// Plays a clip, of a grid or of a packed sheet. Its frame follows from the time played, so a long step skips frames.
///
///     Flipbook walk = FlipbookClip::strip(4, 12);
///     walk.update(step.dt());                      // in update
///     drawCell(canvas, grid, walk.cell(), box);    // in draw
class Flipbook {
 public:
  /// Stays on cell (0, 0).
  Flipbook() = default;
  /// An invalid clip is reported, and gives the same as no clip.
  Flipbook(FlipbookClip clip);

  /// Plays on by `dt` seconds.
  void update(double dt);
  /// Goes back to the first frame.
  void restart() { clock_ = {}; }
  /// Goes on at the same time in another clip.
  void setClip(FlipbookClip clip);
  const FlipbookClip& clip() const { return clip_; }

  /// An index into the clip's cells.
  int frame() const;
  /// The cell to draw.
  GridCell cell() const;
  /// Whether a clip that ends has shown its last frame for its full time. It stays on that frame.
  bool finished() const { return length_ > 0 && clock_.now >= length_; }
  /// True from the update that finished it until the next.
  bool justFinished() const { return finished() && clock_.before < length_; }

 private:
  static void migrate(SavedState& saved);
  bool gessoFinishLoad();
  void measure();

  FlipbookClip clip_;
  detail::TickClock clock_;
  std::vector<std::int64_t> ends_;  // Of each cell, in ticks.
  std::int64_t length_ = 0;         // 0 if it is endless.
  GESSO_FIELDS(clip_, clock_)
  GESSO_DETAIL_SCRATCH(ends_, length_)
};

}  // namespace gesso
