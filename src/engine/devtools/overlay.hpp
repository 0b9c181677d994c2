#pragma once

#include "engine/devtools/history.hpp"

#include <array>

namespace gesso {

/// The seconds that one frame spent.
struct FrameTimes {
  double total = 0;  ///< Since the frame before, waiting included.
  double update = 0;
  double draw = 0;
};

/// The F3 overlay. It draws in the window's points, on a layer above the game's.
class DebugOverlay {
 public:
  enum class Page { Summary, FrameTimes, Shapes, State };

  bool visible() const { return visible_; }
  /// Whether the game behind it is being studied, and so should not be dimmed.
  bool detailed() const { return visible_ && page_ != Page::Summary; }
  void toggle() { visible_ = !visible_; }
  void nextPage();
  /// Whether the event was the overlay's, and so is not for the game. `pointer` is in points, from the picture's
  /// corner.
  bool handle(const InputEvent& event, Vec2 pointer);
  void countFrame(const FrameTimes& times) { times_[frames_++ % times_.size()] = times; }

  /// `gameScale` is points to one of the game's pixels.
  void draw(Canvas& canvas, const Simulation& simulation, const Frame& frame, double gameScale,
            const std::string& renderer);

 private:
  void drawFrameTimes(Canvas& canvas) const;
  void drawState(Canvas& canvas, const Simulation& simulation);

  bool visible_ = false;
  Page page_ = Page::Summary;
  double firstLine_ = 0;
  std::array<FrameTimes, 120> times_{};
  std::size_t frames_ = 0;
};

void drawPauseScreen(Canvas& canvas);
/// An input method's text, underlined, from the left of `box`. It moves left as far as it needs to stay in sight.
void drawComposition(Canvas& canvas, std::string_view text, const Rect& box);

/// The bar along the bottom that shows where in its past a run is.
struct Scrubber {
  std::int64_t first = 0;
  std::int64_t last = 0;
  Vec2 screen{};  ///< The size of the canvas that it is on.

  bool contains(Vec2 point) const;
  std::int64_t stepAt(Vec2 point) const;
  void draw(Canvas& canvas, const Simulation& simulation, std::string_view status) const;
};

}  // namespace gesso
