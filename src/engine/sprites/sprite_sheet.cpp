#include <gesso/canvas/context/canvas.hpp>
#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <array>

#include "engine/sprites/picture.hpp"
#include "engine/sprites/sheet_data.hpp"

namespace gesso {
namespace {

using sprites::frameOrWarn;
using sprites::Picture;

/// The edges of a nine-slice's three parts along one axis, in the frame and where it is drawn.
struct Cuts {
  std::array<double, 4> from;
  std::array<double, 4> to;

  Cuts(double start, double size, double middleStart, double middleEnd, double boxStart, double boxSize) {
    const double before = std::clamp(middleStart, 0.0, size);
    const double after = size - std::clamp(middleEnd, before, size);
    const double squeeze = before + after > boxSize ? boxSize / (before + after) : 1;
    from = {start, start + before, start + size - after, start + size};
    to = {boxStart, boxStart + before * squeeze, boxStart + boxSize - after * squeeze, boxStart + boxSize};
  }
  double fromSize(int part) const { return from[part + 1] - from[part]; }
  double scale(int part) const { return (to[part + 1] - to[part]) / fromSize(part); }
  double shift(int part) const { return to[part] - from[part] * scale(part); }
  bool shows(int part) const { return fromSize(part) > 0 && scale(part) > 1e-9; }
};

}  // namespace

const SheetFrame* sprites::frameOrWarn(const SpriteSheet& sheet, int index) {
  const std::span<const SheetFrame> frames = sheet.frames();
  if (index >= 0 && index < std::ssize(frames)) return &frames[index];
  warnOnce("SpriteSheet: there is no frame " + std::to_string(index) + " among " + std::to_string(frames.size()));
  return nullptr;
}

SpriteSheet::SpriteSheet() {
  static const auto empty = std::make_shared<const SheetData>();
  data_ = empty;
}

std::span<const SheetFrame> SpriteSheet::frames() const { return data_->frames; }
std::span<const SheetTag> SpriteSheet::tags() const { return data_->tags; }
std::span<const SheetSlice> SpriteSheet::slices() const { return data_->slices; }
double SpriteSheet::scale() const { return data_->scale; }

std::optional<int> SpriteSheet::findFrame(std::string_view name) const {
  const auto found = data_->frameByName.find(name);
  return found == data_->frameByName.end() ? std::nullopt : std::optional(found->second);
}

const SheetTag* SpriteSheet::findTag(std::string_view name) const {
  const auto found = data_->tagByName.find(name);
  return found == data_->tagByName.end() ? nullptr : &data_->tags[found->second];
}

const SheetSlice* SpriteSheet::findSlice(std::string_view name, std::optional<int> frame) const {
  const SheetSlice* latest = nullptr;
  for (const SheetSlice& slice : data_->slices) {
    if (slice.name != name) continue;
    if (!frame) return &slice;
    if (slice.frame <= *frame && (!latest || slice.frame >= latest->frame)) latest = &slice;
  }
  return latest;
}

sprites::PlacedPicture sprites::place(const SpriteSheet& sheet, int frame, Vec2 position, const SheetLook& look) {
  const SheetFrame* shown = frameOrWarn(sheet, frame);
  if (!shown) return {};
  const Picture picture = Picture::of(*shown).cropped({0, 0, shown->size.x, shown->size.y});
  if (!picture.image || picture.source.width <= 0 || picture.source.height <= 0) return {};
  const Vec2 pivot = look.pivot.value_or(shown->pivot);
  Transform placement = Transform::translation(position);
  if (look.rotation != 0) placement = placement * Transform::rotation(look.rotation);
  placement = placement * Transform::scaling(Vec2{look.flipX ? -1.0 : 1.0, look.flipY ? -1.0 : 1.0} * look.scale) *
              Transform::translation({-pivot.x * shown->size.x, -pivot.y * shown->size.y});
  return {picture.image, picture.instance(placement, look.tint), look.flash};
}

void SpriteSheet::draw(Canvas& canvas, int frame, Vec2 position, const SheetLook& look) const {
  sprites::place(*this, frame, position, look).draw(canvas);
}

void SpriteSheet::draw(Canvas& canvas, std::string_view frame, Vec2 position, const SheetLook& look) const {
  const std::optional<int> index = findFrame(frame);
  if (!index) return warnOnce("SpriteSheet: there is no frame \"" + std::string(frame) + '"');
  draw(canvas, *index, position, look);
}

void SpriteSheet::drawSlice(Canvas& canvas, std::string_view name, const Rect& box, std::optional<int> frame,
                            Color tint) const {
  const SheetSlice* slice = findSlice(name, frame);
  if (!slice) return warnOnce("SpriteSheet: there is no slice \"" + std::string(name) + '"');
  const SheetFrame* shown = frameOrWarn(*this, frame.value_or(slice->frame));
  if (!shown || !(box.width > 0 && box.height > 0)) return;
  const Rect& bounds = slice->bounds;
  const Rect middle = slice->center.value_or(Rect{0, 0, bounds.width, bounds.height});
  const Cuts across(bounds.x, bounds.width, middle.x, middle.right(), box.x, box.width);
  const Cuts down(bounds.y, bounds.height, middle.y, middle.bottom(), box.y, box.height);
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      if (!across.shows(column) || !down.shows(row)) continue;
      Picture::of(*shown)
          .cropped({across.from[column], down.from[row], across.fromSize(column), down.fromSize(row)})
          .draw(canvas, {across.scale(column), 0, 0, down.scale(row), across.shift(column), down.shift(row)}, tint);
    }
  }
}

}  // namespace gesso
