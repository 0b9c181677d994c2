#include <gesso/engine/sprites/sprite.hpp>

#include <gesso/sim/math/scalar.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include "engine/sprites/picture.hpp"
#include "engine/sprites/sheet_data.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

using sprites::Picture;

/// From a picture's own pixels to `box`.
Transform stretch(Vec2 cellSize, const Rect& box, const SpriteLook& look) {
  const double scaleX = box.width / cellSize.x;
  const double scaleY = box.height / cellSize.y;
  return {.a = look.flipX ? -scaleX : scaleX,
          .d = look.flipY ? -scaleY : scaleY,
          .e = look.flipX ? box.right() : box.x,
          .f = look.flipY ? box.bottom() : box.y};
}

bool checkCell(const SpriteGrid& grid, GridCell cell) {
  const Rect source = grid.source(cell);
  if (!expect(!grid.image.empty(), "SpriteGrid: it has no image, so nothing was drawn")) return false;
  if (source.width > 0 && source.height > 0 && source.x >= 0 && source.y >= 0 &&
      source.right() <= grid.image.width() + 1e-6 && source.bottom() <= grid.image.height() + 1e-6) {
    return true;
  }
  warnOnce("SpriteGrid: cell (" + std::to_string(cell.column) + ", " + std::to_string(cell.row) +
           ") is not inside its image of " + std::to_string(grid.image.width()) + " x " +
           std::to_string(grid.image.height()) + " pixels; check the cell size");
  return false;
}

/// Each has no image, and is reported, if there is no such picture.
Picture pictureOf(const SpriteGrid& grid, GridCell cell) {
  return checkCell(grid, cell) ? Picture::of(grid, cell) : Picture();
}
Picture pictureOf(const SpriteSheet& sheet, int index) {
  const SheetFrame* const frame = sprites::frameOrWarn(sheet, index);
  return frame ? Picture::of(*frame) : Picture();
}

void drawOver(Canvas& canvas, const Picture& picture, const Rect& box, const SpriteLook& look = {}) {
  if (box.width == 0 || box.height == 0 || !(picture.size.x > 0 && picture.size.y > 0)) return;
  picture.draw(canvas, stretch(picture.size, box, look), look.tint, look.flash);
}

template <typename Animation, typename Shown>
void drawLayers(Canvas& canvas, const AnimationMachine<Animation>& machine, Shown shown, const Rect& box,
                const SpriteLook& look) {
  const Picture current = shown(machine.animation());
  const auto width = static_cast<int>(std::ceil(current.size.x));
  const auto height = static_cast<int>(std::ceil(current.size.y));
  if (machine.layers().size() == 1 || !checkImageSize(width, height)) return drawOver(canvas, current, box, look);

  // Drawn over each other, two half-faded cells would let a quarter of the background through. Their sum does not.
  Canvas mix(width, height, {.threads = 1});
  mix.setGlobalCompositeOperation(CompositeOperation::Lighter);
  for (const auto& layer : machine.layers()) {
    mix.setGlobalAlpha(clamp(layer.weight, 0, 1));
    drawOver(mix, shown(layer.animation), {0, 0, current.size.x, current.size.y});
  }
  drawCell(canvas, {mix.toImage(), current.size}, {}, box, look);
}

Color tintOf(const Sprite& sprite) {
  const Color tint = sprite.look.tint;
  return tint.withAlpha(sprite.visible && sprite.alive ? tint.a / 255.0 * clamp(sprite.alpha, 0, 1) : 0);
}

Transform placementOf(const Sprite& sprite, const Picture& picture, const Frame& frame) {
  return sprite.transform(frame) * stretch(picture.size, Rect::fromCenter({}, sprite.size), sprite.look);
}

}  // namespace

void drawCell(Canvas& canvas, const SpriteGrid& grid, GridCell cell, const Rect& box, const SpriteLook& look) {
  if (box.width != 0 && box.height != 0) drawOver(canvas, pictureOf(grid, cell), box, look);
}

void drawAnimation(Canvas& canvas, const SpriteGrid& grid, const AnimationMachine<Flipbook>& machine, const Rect& box,
                   const SpriteLook& look) {
  drawLayers(canvas, machine, [&](const Flipbook& each) { return pictureOf(grid, each.cell()); }, box, look);
}

void drawAnimation(Canvas& canvas, const SpriteSheet& sheet, const AnimationMachine<SheetAnimation>& machine,
                   const Rect& box, const SpriteLook& look) {
  drawLayers(canvas, machine, [&](const SheetAnimation& each) { return pictureOf(sheet, each.frame()); }, box, look);
}

Sprite::Sprite(const ObjectOptions& options, SpriteGrid spriteGrid, std::vector<NamedClip> clips)
    : Object(options), grid(std::move(spriteGrid)), clips_(std::move(clips)) {
  std::erase_if(clips_, [](const NamedClip& named) {
    if (named.clip.valid()) return false;
    warnOnce("Sprite: the clip \"" + named.name + "\" needs a cell and a frame time above 0; it was left out");
    return true;
  });
  if (clips_.empty()) return;
  playing_ = clips_.front().name;
  flipbook_ = clips_.front().clip;
}

bool Sprite::play(std::string_view name, const TagOptions& options) {
  if (!sheet.frames().empty()) return playTag(sheet, name, options, playing_, flipbook_);
  const auto found = std::ranges::find(clips_, name, &NamedClip::name);
  if (found == clips_.end()) {
    warnOnce("Sprite: there is no clip \"" + std::string(name) + "\"");
    return false;
  }
  if (!options.passes) {
    if (name != playing_) flipbook_ = found->clip;
  } else if (checkPasses(*options.passes)) {
    FlipbookClip clip = found->clip;
    clip.loop = true;
    clip.frameCount = std::max(*options.passes, 0) * std::ssize(clip.cells);
    if (name != playing_ || clip != flipbook_.clip()) flipbook_ = std::move(clip);
  } else {
    return false;
  }
  playing_ = name;
  return true;
}

void Sprite::update(double dt) {
  Object::update(dt);
  if (active) flipbook_.update(dt);
}

Sides Sprite::update(double dt, const Rect& area) {
  if (active) flipbook_.update(dt);
  return Object::update(dt, area);
}

SpriteInstance Sprite::instance(const Frame& frame) const {
  const GridCell cell = flipbook_.cell();
  const Picture picture = sheet.frames().empty() ? Picture::of(grid, cell) : pictureOf(sheet, cell.column);
  return picture.instance(placementOf(*this, picture, frame), tintOf(*this));
}

sprites::PlacedPicture sprites::place(const Sprite& sprite, const Frame& frame) {
  const Color tint = tintOf(sprite);
  if (tint.a == 0 || sprite.scale == 0 || sprite.size.x == 0 || sprite.size.y == 0) return {};
  const GridCell cell = sprite.flipbook().cell();
  const Picture picture =
      sprite.sheet.frames().empty() ? pictureOf(sprite.grid, cell) : pictureOf(sprite.sheet, cell.column);
  if (picture.source.width <= 0 || picture.source.height <= 0) return {};
  return {picture.image, picture.instance(placementOf(sprite, picture, frame), tint), sprite.look.flash};
}

void Sprite::draw(Canvas& canvas, const Frame& frame) const { sprites::place(*this, frame).draw(canvas); }

/// 0.1 kept the number of its clip.
void Sprite::migrate(SavedState& saved) {
  if (!saved.has("current")) return;
  const std::string clip = "clips[" + std::to_string(saved.get<std::uint64_t>("current")) + ']';
  saved.set("playing", saved.get<std::string>(clip + ".name"));
  saved.remove("current");
}

}  // namespace gesso
