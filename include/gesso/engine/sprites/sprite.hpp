#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/sim/anim/animation_machine.hpp>
#include <gesso/sim/physics/object.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// How a cell is flipped and tinted.
struct SpriteLook {
  bool flipX = false;
  bool flipY = false;
  Color tint{255, 255, 255};  ///< Multiplies the image, alpha included.
  Color flash{0, 0, 0, 0};    ///< Covers its shape, as after a hit. The alpha is its strength.
  GESSO_FIELDS(flipX, flipY, tint, flash)
};

/// Draws one cell stretched over `box`. Its neighbours never bleed in, at any scale.
/// An empty image, or a cell outside it, draws nothing and is reported once.
void drawCell(Canvas& canvas, const SpriteGrid& grid, GridCell cell, const Rect& box, const SpriteLook& look = {});

/// Draws the machine's current cell, or during a cross-fade the mix of its cells, which stays opaque where all are.
void drawAnimation(Canvas& canvas, const SpriteGrid& grid, const AnimationMachine<Flipbook>& machine, const Rect& box,
                   const SpriteLook& look = {});

/// The same for a sheet. Each frame is stretched over `box` as it was before it was trimmed.
void drawAnimation(Canvas& canvas, const SpriteSheet& sheet, const AnimationMachine<SheetAnimation>& machine,
                   const Rect& box, const SpriteLook& look = {});

/// An object that shows a frame of a sheet or of a grid, centred and stretched to its size, and plays named clips.
///
///     Sprite knight({.position = {400, 300}, .size = {64, 64}}, sheet);
///     knight.play("run");
///     knight.update(step);
class Sprite : public Object {
 public:
  Sprite() = default;
  /// Plays the first clip. An invalid clip is reported and left out. With none, it shows the top-left cell.
  Sprite(const ObjectOptions& options, SpriteGrid spriteGrid, std::vector<NamedClip> clips = {});
  /// Its clips are the sheet's tags. It plays the first or, with none, every frame.
  template <std::same_as<SpriteSheet> Sheet>  // So that braces make a grid.
  Sprite(const ObjectOptions& options, const Sheet& spriteSheet) : Object(options), sheet(spriteSheet) {
    play(sheet.tags().empty() ? "" : sheet.tags().front().name);
  }

  SpriteSheet sheet;  ///< What it shows, if this has frames.
  SpriteGrid grid;    ///< What it shows otherwise.
  SpriteLook look;

  /// Shows the clip's first frame at once, unless it is the current clip. An unknown name is reported, changes nothing
  /// and returns false.
  bool play(std::string_view name, const TagOptions& options = {});
  /// Rewinds the current clip.
  void restart() { flipbook_.restart(); }
  /// The current clip's name.
  std::string_view playing() const { return playing_; }
  /// Whether its last pass is over. It stays on the last frame.
  bool finished() const { return flipbook_.finished(); }
  /// True from the update that finished it until the next.
  bool justFinished() const { return flipbook_.justFinished(); }
  /// What plays the current clip.
  const Flipbook& flipbook() const { return flipbook_; }

  /// As for an `Object`, and advances the clip.
  void update(double dt);
  Sides update(double dt, const Rect& area);
  Sides update(const detail::StepLike auto& step) { return update(step.dt(), step.bounds()); }

  /// Draws its current cell, between the last two steps.
  void draw(Canvas& canvas, const Frame& frame = {}) const;
  /// How it looks, for drawing many with one `Canvas::drawSprites`. Transparent if it is not visible. It has no flash.
  SpriteInstance instance(const Frame& frame = {}) const;

 private:
  static void migrate(SavedState& saved);

  std::vector<NamedClip> clips_;  // Of the grid.
  std::string playing_;
  Flipbook flipbook_;
  GESSO_FIELDS(GESSO_BASE(Object), sheet, grid, look, clips_, playing_, flipbook_)
};

}  // namespace gesso
