#include "canvas/context/sprite_recorder.hpp"

#include "sim/core/hints.hpp"

namespace gesso {

SpriteCell makeSpriteCell(DisplayList& list, const Image& image, const Rect& source, std::uint32_t manner) {
  const Surface* surface = hold(list, image).surface;
  const bool smooth = manner & sprite_manner::smooth;
  const bool turned = manner & sprite_manner::turned;
  const Box all{0, 0, surface->width(), surface->height()};
  Box part = pixelsTouched(Bounds::of(source), all);
  double scale = 1;
  for (std::uint32_t left = manner / sprite_manner::oneHalving; left > 0 && part.area() > 1; --left, scale /= 2) {
    part = halvedPart(part, surface->width(), surface->height());
    surface = &surface->halved();
  }
  // Smoothing reads the next texel, and the soft edge of a turned sprite lies further out still.
  const int rim = !(manner & sprite_manner::bleeds) || scale < 1 ? 0 : turned ? 3 : smooth ? 1 : 0;
  const Box texels = intersect(part.inflated(rim), all);
  const auto scaled = [&](double x) { return static_cast<float>(x * scale); };
  const auto isOpaque = [&](const Box& box) { return surface->opaqueIn(box.left, box.top, box.right, box.bottom); };
  const bool opaquePart = isOpaque(part);
  return {surface,
          scaled(source.x),
          scaled(source.y),
          scaled(source.width),
          scaled(source.height),
          texels,
          smooth,
          turned,
          (manner & sprite_manner::adds) != 0,
          opaquePart,
          opaquePart && isOpaque(texels)};
}

Run& SpriteRecorder::startRun(DisplayList& list, const Box& bounds) {
  if (slots_.empty()) slots_.assign((1 << slotBits) + probes, none);
  return list.addRun(Command::Kind::Sprites, bounds);
}

GESSO_NEVER_INLINE bool SpriteRecorder::addCell(DisplayList& list, Run& run, const Image& image, Rect source,
                                                std::uint32_t manner) {
  if (!(source.width > 0x1p-10 && source.height > 0x1p-10 && source.x >= 0 && source.y >= 0 &&
        source.right() <= image.width() && source.bottom() <= image.height()))
    return false;
  const std::uint32_t number = run.firstCell + run.cellCount;
  if (keys_.size() <= number) keys_.resize(2 * number + 16);
  keys_[number] = {ImageAccess::surface(image).get(), source, manner};

  std::uint32_t slot = slotOf(keys_[number]);
  const auto isTaken = [&] {
    return slots_[slot] - run.firstCell < run.cellCount && slot - slotOf(keys_[slots_[slot]]) < probes;
  };
  for (std::uint32_t left = probes; left > 1 && isTaken(); --left) ++slot;
  slots_[slot] = number;
  list.addCell(run, makeSpriteCell(list, image, source, manner));
  return true;
}

}  // namespace gesso
