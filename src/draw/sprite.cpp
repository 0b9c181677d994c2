#include <gesso/draw/sprite.hpp>

#include <gesso/math/scalar.hpp>

#include "math/checks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso {
namespace {

/// From a cell's own pixels to `box`.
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

}  // namespace

void drawCell(Canvas& canvas, const SpriteGrid& grid, GridCell cell, const Rect& box, const SpriteLook& look) {
  if (box.width == 0 || box.height == 0 || !checkCell(grid, cell)) return;
  const SpriteInstance sprite{grid.source(cell), stretch(grid.cellSize, box, look), look.tint};
  canvas.drawSprites(grid.image, {&sprite, 1});
}

void drawAnimation(Canvas& canvas, const SpriteGrid& grid, const AnimationMachine<Flipbook>& machine, const Rect& box,
                   const SpriteLook& look) {
  const GridCell current = machine.animation().cell();
  if (machine.layers().size() == 1 || !checkCell(grid, current)) return drawCell(canvas, grid, current, box, look);

  // Drawn over each other, two half-faded cells would let a quarter of the background through. Their sum does not.
  Canvas mix(static_cast<int>(std::ceil(grid.cellSize.x)), static_cast<int>(std::ceil(grid.cellSize.y)),
             {.threads = 1});
  mix.setGlobalCompositeOperation(CompositeOperation::Lighter);
  for (const auto& layer : machine.layers()) {
    mix.setGlobalAlpha(clamp(layer.weight, 0, 1));
    drawCell(mix, grid, layer.animation.cell(), grid.source({}));
  }
  drawCell(canvas, {mix.toImage(), grid.cellSize}, {}, box, look);
}

Sprite::Sprite(const ObjectOptions& options, SpriteGrid spriteGrid, std::vector<NamedClip> clips)
    : Object(options), grid(std::move(spriteGrid)), clips_(std::move(clips)) {
  std::erase_if(clips_, [](const NamedClip& named) {
    if (named.clip.valid()) return false;
    warnOnce("Sprite: the clip \"" + named.name + "\" needs a cell and a frame time above 0; it was left out");
    return true;
  });
  if (!clips_.empty()) flipbook_ = clips_.front().clip;
}

bool Sprite::play(std::string_view name) {
  const auto found = std::ranges::find(clips_, name, &NamedClip::name);
  if (found == clips_.end()) {
    warnOnce("Sprite: there is no clip \"" + std::string(name) + "\"");
    return false;
  }
  if (const std::size_t index = found - clips_.begin(); std::exchange(current_, index) != index) {
    flipbook_ = found->clip;
  }
  return true;
}

std::string_view Sprite::playing() const {
  return current_ < clips_.size() ? clips_[current_].name : std::string_view();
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
  return {grid.source(flipbook_.cell()), transform(frame) * stretch(grid.cellSize, Rect::fromCenter({}, size), look),
          look.tint.withAlpha(visible && alive ? look.tint.a / 255.0 * clamp(alpha, 0, 1) : 0)};
}

void Sprite::draw(Canvas& canvas, const Frame& frame) const {
  const SpriteInstance sprite = instance(frame);
  if (sprite.tint.a > 0 && sprite.transform.determinant() != 0 && checkCell(grid, flipbook_.cell())) {
    canvas.drawSprites(grid.image, {&sprite, 1});
  }
}

}  // namespace gesso
