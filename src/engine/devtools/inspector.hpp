#pragma once

#include "engine/devtools/history.hpp"
#include "engine/devtools/overlay_view.hpp"
#include "engine/devtools/state_shapes.hpp"

namespace gesso::overlay {

/// The moment that a frame shows.
struct Subject {
  const Simulation& simulation;
  const History* history;  ///< Null in a match, which keeps none.
  const Frame& frame;
  const StateShapes& found;
  double gameScale;  ///< Points to one of the game's pixels.
};

/// The overlay's view of the game's values. On a desktop it is a tree with search and graphs. A page has to download
/// it, so there it is the lines of a dump.
class Inspector {
 public:
  /// `view` must outlive it, and may be changed at any time.
  explicit Inspector(OverlayView& view);
  ~Inspector();

  /// As in `DebugOverlay`.
  bool handle(const InputEvent& event, Vec2 pointer);
  void noteStep(const Simulation& simulation);
  std::optional<Rect> typing() const;
  void draw(Canvas& canvas, const Subject& subject);

 private:
  class Impl;
  OverlayView& view_;
  std::unique_ptr<Impl> impl_;
};

}  // namespace gesso::overlay
