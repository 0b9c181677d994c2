#include "canvas/context/pixel_sources.hpp"

#include <gesso/sim/math/functions.hpp>

#include <bit>

namespace gesso {
namespace {

/// Keeps sums and squares of a few of them finite in single precision.
float toFloat(double value) { return static_cast<float>(std::max(-1e12, std::min(1e12, value))); }

void setMapping(PixelSource& pixelSource, const Transform& fromTarget, const Box& near) {
  const Vec2 first = fromTarget.map({near.left + 0.5, near.top + 0.5});
  pixelSource.a = toFloat(fromTarget.a);
  pixelSource.b = toFloat(fromTarget.b);
  pixelSource.c = toFloat(fromTarget.c);
  pixelSource.d = toFloat(fromTarget.d);
  pixelSource.e = toFloat(first.x);
  pixelSource.f = toFloat(first.y);
  pixelSource.originX = near.left;
  pixelSource.originY = near.top;
}

Ramp makeRamp(Arena& arena, std::span<const ColorStop> stops, double alpha, const Color* shadow) {
  const std::size_t most = stops.size() + 1;
  auto* starts = arena.allocate<float>(most);
  auto* slopes = arena.allocate<float>(most);
  auto* fromColors = arena.allocate<std::uint32_t>(most);
  auto* toColors = arena.allocate<std::uint32_t>(most);
  Ramp ramp{starts, slopes, fromColors, toColors, 0, true};
  const auto pack = [&](Color color) {
    const double opacity = color.a * alpha * (shadow ? shadow->a / 255.0 : 1);
    if (shadow) color = *shadow;
    color.a = static_cast<std::uint8_t>(floorToInt(opacity + 0.5));
    ramp.opaque = ramp.opaque && color.a == 255;
    return std::bit_cast<std::uint32_t>(color);
  };
  const auto add = [&](const ColorStop& from, const ColorStop& to) {
    starts[ramp.count] = static_cast<float>(from.offset);
    slopes[ramp.count] = to.offset > from.offset ? toFloat(1 / (to.offset - from.offset)) : 0;
    fromColors[ramp.count] = pack(from.color);
    toColors[ramp.count++] = pack(to.color);
  };
  // Segments hold their end colours beyond their ends, so only a hard stop at an end needs one of its own.
  if (stops.size() == 1 || stops[0].offset == stops[1].offset) add(stops.front(), stops.front());
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].offset > stops[i - 1].offset || i + 1 == stops.size())
      add(stops[stops[i].offset > stops[i - 1].offset ? i - 1 : i], stops[i]);
  }
  return ramp;
}

/// The map that takes `origin` to (0, 0) and `origin + axis` to (1, 0), keeping angles.
Transform measuredAlong(Vec2 origin, Vec2 axis) {
  const Vec2 dual = axis / dot(axis, axis);
  return Transform{dual.x, -dual.y, dual.y, dual.x, 0, 0} * Transform::translation(-origin);
}

std::optional<Transform> placeRadial(const GradientData& gradient, GradientSource& pixelSource) {
  const Vec2 shift = gradient.to - gradient.from;
  const double distance = length(shift);
  const double growth = gradient.toRadius - gradient.fromRadius;
  const double unit = std::max(distance, std::abs(growth));
  if (unit == 0) return std::nullopt;
  pixelSource.shift = toFloat(distance / unit);
  pixelSource.radius = toFloat(gradient.fromRadius / unit);
  pixelSource.growth = toFloat(growth / unit);
  pixelSource.kind = distance < 0.99 * std::abs(growth) ? PixelSource::Kind::Radial : PixelSource::Kind::Cone;
  return measuredAlong(gradient.from, (distance > 0 ? shift / distance : Vec2{1, 0}) * unit);
}

bool isWholePixelMove(const Transform& t) {
  const auto whole = [](double x) { return std::abs(x) < 1e9 && std::abs(x - floorToInt(x + 0.5)) < 1.0 / 512; };
  return std::abs(t.a) == 1 && std::abs(t.d) == 1 && t.b == 0 && t.c == 0 && whole(t.e) && whole(t.f);
}

bool shrinksByHalf(const Transform& t) {
  return std::max(t.a * t.a + t.b * t.b, t.c * t.c + t.d * t.d) <= halvingScale;
}

/// Some of the texels of an image, and where the image goes.
struct Texels {
  Bitmap bitmap;
  Box box;
  Transform toTarget;
};

ImageSource* makeTexelSource(DisplayList& list, const Texels& texels, bool smooth, const Box& near);

/// Paints all of a layer, at some multiple of its size, over `box` of another.
void paintScaled(DisplayList& list, Bitmap bitmap, double scale, const Box& box, CompositeOperation operation,
                 Pixel tint) {
  const PixelSource* source =
      makeTexelSource(list, {bitmap, bitmap.box(), Transform::scaling({scale, scale})}, true, box);
  list.addCommand() = {box, Command::Kind::Block, operation, tint, source, nullptr, {}};
}

// These two do for a layer what a surface does for itself.

Bitmap halved(DisplayList& list, Bitmap bitmap) {
  if (bitmap.surface) return {&bitmap.surface->halved()};
  if (const Layer* layer = bitmap.layer; !layer->halved) {
    const std::size_t first = list.openLayer();
    paintScaled(list, bitmap, 0.5, {0, 0, (layer->box.right + 1) / 2, (layer->box.bottom + 1) / 2},
                CompositeOperation::Copy, opaqueWhite);
    layer->halved = list.closeLayer(first);
  }
  return {.layer = bitmap.layer->halved};
}

Bitmap softened(DisplayList& list, Bitmap bitmap, int quarters) {
  if (bitmap.surface) return {&bitmap.surface->softened(quarters)};
  const Bitmap half = halved(list, bitmap);
  const Pixel share = 0x40404040U * quarters;
  const std::size_t first = list.openLayer();
  paintScaled(list, half, 2, bitmap.box(), CompositeOperation::Copy, share);
  paintScaled(list, bitmap, 1, bitmap.box(), CompositeOperation::Lighter, ~share);
  return {.layer = list.closeLayer(first)};
}

/// Moves to smaller copies of the image while those still have a texel for each pixel.
void reduce(DisplayList& list, Texels& texels, bool repeats) {
  while (shrinksByHalf(texels.toTarget) && texels.box.area() > 1) {
    const Box whole = texels.bitmap.box();
    texels.bitmap = halved(list, texels.bitmap);
    texels.box = halvedPart(texels.box, whole.right, whole.bottom);
    // A pattern of odd size is squeezed by half a texel, so that it keeps its period.
    const Box half = texels.bitmap.box();
    const Vec2 period{1.0 * whole.right / half.right, 1.0 * whole.bottom / half.bottom};
    texels.toTarget = texels.toTarget * Transform::scaling(repeats ? period : Vec2{2, 2});
  }
}

/// Above the lowest quality, Chromium blends two sizes of an image, half a size larger than `reduce` would take.
void reduceGradually(DisplayList& list, Texels& texels) {
  const Transform& t = texels.toTarget;
  const double squared = std::max(t.a * t.a + t.b * t.b, t.c * t.c + t.d * t.d);
  int quarters = floorToInt(std::clamp(-2 * math::log(squared) / math::log(2) - 2, 0.0, 64.0) + 0.5);
  for (; quarters >= 4 && texels.box.area() > 1; quarters -= 4) {
    texels.bitmap = halved(list, texels.bitmap);
    texels.box = texels.bitmap.box();
    texels.toTarget = texels.toTarget * Transform::scaling({2, 2});
  }
  if (quarters % 4 > 0) texels.bitmap = softened(list, texels.bitmap, quarters % 4);
}

/// A tile is often opaque though its sheet is not. If it is, `texels` is left with nothing else to sample.
bool narrowToOpaquePart(Texels& texels, const PlacedImage& placed) {
  if (!texels.bitmap.surface) return false;
  const Surface& surface = *texels.bitmap.surface;
  const Pixel corner = *surface.pixels().at(static_cast<int>(placed.part.left), static_cast<int>(placed.part.top));
  if (alphaOf(corner) < 255 || surface.opaque() || !keepsAxes(placed.toTarget)) return false;
  const int reach = placed.smooth && !isWholePixelMove(placed.toTarget) ? 1 : 0;
  const Box sampled = intersect(pixelsTouched(placed.part, texels.box).inflated(reach), texels.box);
  if (sampled.empty() || !surface.opaqueIn(sampled.left, sampled.top, sampled.right, sampled.bottom)) return false;
  texels.box = sampled;
  return true;
}

ImageSource* makeTexelSource(DisplayList& list, const Texels& texels, bool smooth, const Box& near) {
  const auto& [bitmap, box, toTarget] = texels;
  const double reciprocal = 1 / toTarget.determinant();
  if (!allFinite(reciprocal)) return nullptr;
  Transform fromTarget{
      toTarget.d * reciprocal, -toTarget.b * reciprocal, -toTarget.c * reciprocal, toTarget.a * reciprocal, 0, 0};
  const Vec2 offset = fromTarget.mapVector({toTarget.e, toTarget.f});
  fromTarget.e = -offset.x - box.left;
  fromTarget.f = -offset.y - box.top;

  auto* pixelSource = list.arena().allocate<ImageSource>(1);
  setMapping(*pixelSource, fromTarget, near);
  pixelSource->kind = PixelSource::Kind::Image;
  pixelSource->opaque = bitmap.surface && bitmap.surface->opaque();
  pixelSource->texels = {nullptr, 0, box.width(), box.height()};
  if (bitmap.surface) {
    pixelSource->texels.data = bitmap.surface->pixels().at(box.left, box.top);
    pixelSource->texels.stride = bitmap.surface->pixels().stride;
  } else {
    list.noteLayerSource(pixelSource);
  }
  pixelSource->left = static_cast<std::uint16_t>(box.left);
  pixelSource->top = static_cast<std::uint16_t>(box.top);
  pixelSource->surface = bitmap.surface;
  pixelSource->layer = bitmap.layer;
  pixelSource->sampling = smooth && !isWholePixelMove(toTarget) ? Sampling::Linear : Sampling::Nearest;
  pixelSource->tilingX = pixelSource->tilingY = Tiling::Clamp;
  return pixelSource;
}

}  // namespace

Bitmap hold(DisplayList& list, const Image& image) {
  const std::shared_ptr<const Surface>& owner = ImageAccess::surface(image);
  list.keepAlive(owner, sizeof(Pixel) * owner->width() * owner->height());
  return {owner.get()};
}

Box halvedPart(Box part, int width, int height) {
  // A texel that takes in something from outside the part is left out, unless it is all there is.
  const auto halve = [](int& low, int& high, int size) {
    const int end = high == size ? (high + 1) / 2 : high / 2;
    low = std::min((low + 1) / 2, std::max(end - 1, low / 2));
    high = std::max(end, low + 1);
  };
  halve(part.left, part.right, width);
  halve(part.top, part.bottom, height);
  return part;
}

const PixelSource* makeGradientSource(DisplayList& list, const GradientData& gradient, double alpha,
                                      const Color* shadow, const Transform& toTarget, const Box& near) {
  GradientSource pixelSource{};
  std::optional<Transform> fromUser;
  switch (gradient.kind) {
    case GradientData::Kind::Linear:
      pixelSource.kind = PixelSource::Kind::Linear;
      if (gradient.from != gradient.to) fromUser = measuredAlong(gradient.from, gradient.to - gradient.from);
      break;
    case GradientData::Kind::Radial: fromUser = placeRadial(gradient, pixelSource); break;
    case GradientData::Kind::Conic:
      pixelSource.kind = PixelSource::Kind::Conic;
      fromUser = measuredAlong(gradient.from, fromPolar(gradient.startAngle));
      break;
  }
  const std::optional<Transform> toUser = toTarget.inverse();
  if (gradient.stops.empty() || !fromUser || !toUser) return nullptr;
  setMapping(pixelSource, *fromUser * *toUser, near);
  pixelSource.ramp = makeRamp(list.arena(), gradient.stops, alpha, shadow);
  pixelSource.opaque = pixelSource.ramp.opaque && pixelSource.kind != PixelSource::Kind::Cone;
  return list.arena().make(pixelSource);
}

const PixelSource* makeImageSource(DisplayList& list, const PlacedImage& placed, const Box& near) {
  Texels texels{placed.bitmap, placed.bitmap.box(), placed.toTarget};
  if (placed.smooth && placed.quality != ImageSmoothingQuality::Low) [[unlikely]] {
    const Transform& t = placed.toTarget;
    const bool enlarges = std::min(t.a * t.a + t.b * t.b, t.c * t.c + t.d * t.d) > 1 + 1e-9;
    if (enlarges && placed.quality == ImageSmoothingQuality::High) {
      ImageSource* pixelSource = makeTexelSource(list, texels, true, near);
      if (pixelSource) pixelSource->sampling = Sampling::Cubic;
      return pixelSource;
    }
    // The neighbours of a part would seep in.
    if (placed.part == Bounds::of(texels.box)) {
      reduceGradually(list, texels);
      return makeTexelSource(list, texels, true, near);
    }
  }
  const bool reduces = placed.smooth && shrinksByHalf(placed.toTarget);
  if (reduces || !placed.bleeds) texels.box = pixelsTouched(placed.part, texels.box);
  if (reduces) reduce(list, texels, false);
  const bool opaque = !reduces && narrowToOpaquePart(texels, placed);
  ImageSource* pixelSource = makeTexelSource(list, texels, placed.smooth, near);
  if (pixelSource && opaque) pixelSource->opaque = true;
  return pixelSource;
}

const PixelSource* makePatternSource(DisplayList& list, const PatternData& pattern, bool smooth,
                                     const Transform& toTarget, const Box& near) {
  const bool repeatsX = pattern.repetition == Repetition::Repeat || pattern.repetition == Repetition::RepeatX;
  const bool repeatsY = pattern.repetition == Repetition::Repeat || pattern.repetition == Repetition::RepeatY;
  const Box all{0, 0, pattern.image.width(), pattern.image.height()};
  const Transform placed = toTarget * pattern.transform;
  const std::optional<Transform> inverse = placed.inverse();
  if (!inverse) return nullptr;
  // Starting from the nearest repeat keeps the numbers small, however far the view has scrolled.
  const Vec2 corner = inverse->map({1.0 * near.left, 1.0 * near.top});
  const Vec2 nearest{repeatsX ? corner.x - std::fmod(corner.x, all.right) : 0,
                     repeatsY ? corner.y - std::fmod(corner.y, all.bottom) : 0};
  Texels texels{hold(list, pattern.image), all, placed * Transform::translation(nearest)};
  if (smooth) reduce(list, texels, true);
  ImageSource* pixelSource = makeTexelSource(list, texels, smooth, near);
  if (!pixelSource) return nullptr;
  pixelSource->tilingX = repeatsX ? Tiling::Repeat : Tiling::Transparent;
  pixelSource->tilingY = repeatsY ? Tiling::Repeat : Tiling::Transparent;
  pixelSource->opaque = pixelSource->opaque && !pixelSource->fadesOut();
  return pixelSource;
}

const PixelSource* makeBlitSource(DisplayList& list, const Plane<const Pixel>& pixels, const Box& place, double scale) {
  PixelSource mapping{};
  mapping.kind = PixelSource::Kind::Image;
  setMapping(mapping, {1 / scale, 0, 0, 1 / scale, -1.0 * place.left, -1.0 * place.top}, {});
  return list.arena().make(
      ImageSource{mapping, pixels, Sampling::Nearest, Tiling::Clamp, Tiling::Clamp, 0, 0, nullptr, nullptr});
}

}  // namespace gesso
