#pragma once

#include <gesso/anim/animation_machine.hpp>
#include <gesso/anim/flipbook.hpp>
#include <gesso/canvas/canvas.hpp>
#include <gesso/physics/object.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gesso {

/// An image divided into equal cells. A strip is a grid of one row.
struct SpriteGrid {
  Image image{};
  Vec2 cellSize{32, 32};
  GESSO_FIELDS(image, cellSize)

  /// Where a cell is in the image.
  constexpr Rect source(GridCell cell) const {
    return {cell.column * cellSize.x, cell.row * cellSize.y, cellSize.x, cellSize.y};
  }
};

/// How a cell is flipped and tinted.
struct SpriteLook {
  bool flipX = false;
  bool flipY = false;
  Color tint{255, 255, 255};  ///< Multiplies the image, alpha included.
  GESSO_FIELDS(flipX, flipY, tint)
};

/// Draws one cell stretched over `box`. Its neighbours never bleed in, at any scale.
/// An empty image, or a cell outside it, draws nothing and is reported once.
void drawCell(Canvas& canvas, const SpriteGrid& grid, GridCell cell, const Rect& box, const SpriteLook& look = {});

/// Draws the machine's current cell, or during a cross-fade the mix of its cells, which stays opaque where all are.
void drawAnimation(Canvas& canvas, const SpriteGrid& grid, const AnimationMachine<Flipbook>& machine, const Rect& box,
                   const SpriteLook& look = {});

/// A clip, and the name that `Sprite::play` knows it by.
struct NamedClip {
  std::string name{};
  FlipbookClip clip{};
  GESSO_FIELDS(name, clip)
};

/// An object that looks like a cell of a grid, centred and stretched to its size, and plays named clips.
class Sprite : public Object {
 public:
  Sprite() = default;
  /// Plays the first clip. An invalid clip is reported and left out. With none, it shows the top-left cell.
  Sprite(const ObjectOptions& options, SpriteGrid spriteGrid, std::vector<NamedClip> clips = {});

  SpriteGrid grid;
  SpriteLook look;

  /// Shows the clip's first frame at once, unless it is the current clip. An unknown name is reported, changes nothing
  /// and returns false.
  bool play(std::string_view name);
  /// Rewinds the current clip.
  void restart() { flipbook_.restart(); }
  /// The current clip's name.
  std::string_view playing() const;
  /// The current clip's frame, and whether it has finished.
  const Flipbook& flipbook() const { return flipbook_; }

  /// As for an `Object`, and advances the clip.
  void update(double dt);
  Sides update(double dt, const Rect& area);

  /// Draws its current cell, between the last two steps.
  void draw(Canvas& canvas, const Frame& frame = {}) const;
  /// How it looks, for drawing many with one `Canvas::drawSprites`. Transparent if it is not visible.
  SpriteInstance instance(const Frame& frame = {}) const;

 private:
  std::vector<NamedClip> clips_;
  std::size_t current_ = 0;
  Flipbook flipbook_;
  GESSO_FIELDS(GESSO_BASE(Object), grid, look, clips_, current_, flipbook_)
};

}  // namespace gesso
