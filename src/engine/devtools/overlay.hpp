#pragma once

#include "engine/devtools/inspector.hpp"
#include "engine/devtools/stretch.hpp"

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
  using Page = OverlayView::Page;

  bool visible() const { return view_.visible; }
  /// Whether the game behind it is being studied, and so should not be dimmed.
  bool detailed() const { return view_.visible && view_.page != Page::Summary; }
  void toggle() { view_.visible = !view_.visible; }
  void nextPage();
  /// Whether the event was the overlay's, and so is not for the game. `pointer` is in points, from the picture's
  /// corner.
  bool handle(const InputEvent& event, Vec2 pointer) { return inspector_.handle(event, pointer); }
  /// The field that is being typed in, if any. The window must then send text.
  std::optional<Rect> typing() const { return inspector_.typing(); }
  void countFrame(const FrameTimes& times) { times_[frames_++ % times_.size()] = times; }
  /// Call it after each new step, for the graphs.
  void noteStep(const Simulation& simulation) { inspector_.noteStep(simulation); }

  /// For another run to go on from, even of a game that has changed.
  const OverlayView& save() const { return view_; }
  double& tweakScroll() { return view_.tweakScroll; }
  void restore(OverlayView view) { view_ = std::move(view); }

  /// `history` is the past of `simulation`, or null. `gameScale` is points to one of the game's pixels.
  void draw(Canvas& canvas, const Simulation& simulation, const History* history, const Frame& frame, double gameScale,
            const std::string& renderer);

 private:
  void drawFrameTimes(Canvas& canvas) const;

  OverlayView view_;
  overlay::Inspector inspector_{view_};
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
  std::optional<Stretch> marked{};

  bool contains(Vec2 point) const;
  std::int64_t stepAt(Vec2 point) const;
  void draw(Canvas& canvas, const Simulation& simulation, std::string_view status) const;
};

}  // namespace gesso
