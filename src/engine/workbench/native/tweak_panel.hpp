#pragma once

#include "engine/workbench/native/tweak_controls.hpp"
#include "engine/workbench/native/tweak_keeper.hpp"

#include <gesso/sim/input/input_event.hpp>

namespace gesso::overlay {

/// A row for each tweak that the game has asked for, and then for each other that its file names. They go by name,
/// since the order of the calls differs from build to build.
class TweakPanel {
 public:
  static constexpr double width = 260;

  TweakPanel(TweakKeeper& keeper, double& scroll) : keeper_(keeper), scroll_(scroll) {}

  /// `pointer` is in points from the panel's corner. Returns whether the event was the panel's.
  bool handle(const InputEvent& event, Vec2 pointer);
  bool dragging() const { return drag_.has_value(); }
  void endDrag() { drag_.reset(); }
  void draw(Canvas& canvas);

  struct Row {
    std::string name;
    std::string text;                   ///< Empty if it has the code's value.
    const KnownTweak* tweak = nullptr;  ///< Null if the game has not asked for it.
    Rect heading{};
    Rect control{};

    Rect resetButton() const { return {heading.right() - heading.height, heading.y, heading.height, heading.height}; }
  };
  /// As they are placed now.
  std::vector<Row> rows() const;

 private:
  struct Drag {
    Row row;  ///< As it was when the drag began, so that a colour keeps its hue on its way through grey.
    Vec2 from;
  };

  void press(Vec2 pointer);
  void dragTo(Vec2 pointer);

  TweakKeeper& keeper_;
  double& scroll_;
  std::optional<Drag> drag_;
};

}  // namespace gesso::overlay
