#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/core/frame.hpp>

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace gesso {

/// How a popup looks and moves.
struct PopupOptions {
  Color color{255, 255, 255};
  double scale = 1;       ///< Of the font. Above 0.
  double duration = 0.7;  ///< In seconds. Above 0.
  Vec2 travel{0, -20};    ///< How far it goes: quickly at first, and then coming to rest.
};

/// A word or a number that floats away.
struct PopupText {
  std::string text{};
  Vec2 start{};  ///< The middle of its baseline.
  PopupOptions options{};
  double age = 0;
};

/// How `drawPopups` shows them.
struct PopupLook {
  Color outline{0, 0, 0};
  double outlineWidth = 1;     ///< 0 for none.
  std::optional<Rect> view{};  ///< The part of the world that shows. Those that start outside it are not drawn.
};

/// Damage numbers, scores and shouts.
///
///     popups.update(step.dt());                             // in update
///     popups.add("120", enemy.position, {.color = "gold"});
///     drawPopups(canvas, popups, frame);                    // in draw
class Popups {
 public:
  /// It holds up to `limit`; for one more, the oldest of those with the least scale gives way.
  explicit Popups(int limit) : limit_(limit) {}
  /// With a limit of 100.
  Popups() = default;

  /// One with a number out of range is reported and left out.
  void add(std::string text, Vec2 start, const PopupOptions& options = {});
  /// Ages them, and removes those whose time is up.
  void update(double dt);
  /// The oldest first.
  std::span<const PopupText> all() const { return popups_; }

 private:
  friend void drawPopups(Canvas& canvas, const Popups& popups, const Frame& frame, const PopupLook& look);

  std::vector<PopupText> popups_;
  int limit_ = 100;
  double latestDt_ = 0;
  GESSO_FIELDS(popups_, limit_, latestDt_)
};

/// Draws them in the canvas's font and under its transform, each fading in its last quarter. It leaves the drawing
/// state as it found it.
void drawPopups(Canvas& canvas, const Popups& popups, const Frame& frame, const PopupLook& look = {});

}  // namespace gesso
