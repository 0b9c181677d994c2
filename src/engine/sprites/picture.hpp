#pragma once

// A cell of a grid or a frame of a sheet, and how either is placed.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/sim/core/frame.hpp>

#include "canvas/image/surface.hpp"
#include "canvas/path/bounds.hpp"

namespace gesso {
class Sprite;
}

namespace gesso::sprites {

/// What one draw of a picture comes to.
struct PlacedPicture {
  const Image* image = nullptr;  ///< Null if nothing shows.
  SpriteInstance instance{};
  Color flash{0, 0, 0, 0};

  /// What covers it with its `flash`.
  PlacedPicture cover() const {
    if (!image || image->empty() || flash.a == 0) return {};
    const Color tint = flash.withAlpha(flash.a / 255.0 * (instance.tint.a / 255.0));
    return {&ImageAccess::surface(*image)->silhouette(), {instance.source, instance.transform, tint}};
  }

  void draw(Canvas& canvas) const {
    for (const PlacedPicture& each : {*this, cover()}) {
      if (each.image) canvas.drawSprites(*each.image, {&each.instance, 1});
    }
  }
};

struct Picture {
  const Image* image = nullptr;
  Rect source{};
  bool rotated = false;
  Vec2 size{};
  Rect trimmed{};

  static Picture of(const SheetFrame& frame) {
    return {&frame.image, frame.source, frame.rotated, frame.size, frame.trimmed};
  }
  static Picture of(const SpriteGrid& grid, GridCell cell) {
    return {&grid.image, grid.source(cell), false, grid.cellSize, grid.source({})};
  }

  /// Only what lies within `part` of the untrimmed picture.
  Picture cropped(const Rect& part) const {
    const Bounds shown = intersect(Bounds::of(part), Bounds::of(trimmed));
    if (shown.empty()) return {};
    const Vec2 skipped{shown.left - trimmed.x, shown.top - trimmed.y};
    const Rect stored =
        rotated ? Rect{source.right() - skipped.y - shown.height(), source.y + skipped.x, shown.height(), shown.width()}
                : Rect{source.x + skipped.x, source.y + skipped.y, shown.width(), shown.height()};
    return {image, stored, rotated, size, {shown.left, shown.top, shown.width(), shown.height()}};
  }

  /// `placement` places the pixels of the untrimmed picture.
  SpriteInstance instance(const Transform& placement, Color tint) const {
    if (rotated) return {source, placement * Transform{0, -1, 1, 0, trimmed.x, trimmed.bottom()}, tint};
    if (trimmed.x == 0 && trimmed.y == 0) return {source, placement, tint};
    return {source, placement * Transform::translation({trimmed.x, trimmed.y}), tint};
  }

  void draw(Canvas& canvas, const Transform& placement, Color tint, Color flash = {0, 0, 0, 0}) const {
    if (image && source.width > 0 && source.height > 0)
      PlacedPicture{image, instance(placement, tint), flash}.draw(canvas);
  }
};

PlacedPicture place(const Sprite& sprite, const Frame& frame);
PlacedPicture place(const SpriteSheet& sheet, int frame, Vec2 position, const SheetLook& look);

/// Null, and reported, if the sheet has no such frame.
const SheetFrame* frameOrWarn(const SpriteSheet& sheet, int index);

}  // namespace gesso::sprites
