#include "canvas/shaders.hpp"

#include <bit>

namespace gesso {
namespace {

/// Keeps sums and squares of a few of them finite in single precision.
float toFloat(double value) { return static_cast<float>(std::max(-1e12, std::min(1e12, value))); }

void setMapping(Shader& shader, const Transform& fromTarget, const Box& near) {
  const Vec2 first = fromTarget.map({near.left + 0.5, near.top + 0.5});
  shader.a = toFloat(fromTarget.a);
  shader.b = toFloat(fromTarget.b);
  shader.c = toFloat(fromTarget.c);
  shader.d = toFloat(fromTarget.d);
  shader.e = toFloat(first.x);
  shader.f = toFloat(first.y);
  shader.originX = near.left;
  shader.originY = near.top;
}

Ramp makeRamp(Arena& arena, std::span<const ColorStop> stops, double alpha) {
  const std::size_t most = stops.size() + 1;
  auto* starts = arena.allocate<float>(most);
  auto* slopes = arena.allocate<float>(most);
  auto* fromColors = arena.allocate<std::uint32_t>(most);
  auto* toColors = arena.allocate<std::uint32_t>(most);
  Ramp ramp{starts, slopes, fromColors, toColors, 0, true};
  const auto pack = [&](Color color) {
    color.a = static_cast<std::uint8_t>(floorToInt(color.a * alpha + 0.5));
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

std::optional<Transform> placeRadial(const GradientData& gradient, GradientShader& shader) {
  const Vec2 shift = gradient.to - gradient.from;
  const double distance = length(shift);
  const double growth = gradient.toRadius - gradient.fromRadius;
  const double unit = std::max(distance, std::abs(growth));
  if (unit == 0) return std::nullopt;
  shader.shift = toFloat(distance / unit);
  shader.radius = toFloat(gradient.fromRadius / unit);
  shader.growth = toFloat(growth / unit);
  shader.kind = distance < 0.99 * std::abs(growth) ? Shader::Kind::Radial : Shader::Kind::Cone;
  return measuredAlong(gradient.from, (distance > 0 ? shift / distance : Vec2{1, 0}) * unit);
}

bool isWholePixelMove(const Transform& t) {
  const auto whole = [](double x) { return std::abs(x) < 1e9 && std::abs(x - floorToInt(x + 0.5)) < 1.0 / 512; };
  return std::abs(t.a) == 1 && std::abs(t.d) == 1 && t.b == 0 && t.c == 0 && whole(t.e) && whole(t.f);
}

/// Moves to smaller copies of the image while those still have a texel for each pixel.
void pickReduction(const Surface*& surface, Box& texels, Transform& toTarget) {
  while (std::min(norm({toTarget.a, toTarget.b}), norm({toTarget.c, toTarget.d})) <= 0.5 && texels.area() > 1) {
    const bool whole = texels == Box{0, 0, surface->width(), surface->height()};
    // Halving an odd edge would mix in texels from outside.
    if (!whole && (texels.left | texels.top | texels.right | texels.bottom) % 2 != 0) return;
    const Surface& half = surface->halved();
    // A whole image of odd size is squeezed by half a texel, so that a pattern keeps its period.
    toTarget = toTarget * Transform::scaling(whole ? Vec2{1.0 * surface->width() / half.width(),
                                                          1.0 * surface->height() / half.height()}
                                                   : Vec2{2, 2});
    texels = {texels.left / 2, texels.top / 2, (texels.right + 1) / 2, (texels.bottom + 1) / 2};
    surface = &half;
  }
}

}  // namespace

const Shader* makeGradientShader(DisplayList& list, const GradientData& gradient, double alpha,
                                 const Transform& toTarget, const Box& near) {
  GradientShader shader{};
  std::optional<Transform> fromUser;
  switch (gradient.kind) {
    case GradientData::Kind::Linear:
      shader.kind = Shader::Kind::Linear;
      if (gradient.from != gradient.to) fromUser = measuredAlong(gradient.from, gradient.to - gradient.from);
      break;
    case GradientData::Kind::Radial: fromUser = placeRadial(gradient, shader); break;
    case GradientData::Kind::Conic:
      shader.kind = Shader::Kind::Conic;
      fromUser = measuredAlong(gradient.from, fromPolar(gradient.startAngle));
      break;
  }
  const std::optional<Transform> toUser = toTarget.inverse();
  if (gradient.stops.empty() || !fromUser || !toUser) return nullptr;
  setMapping(shader, *fromUser * *toUser, near);
  shader.ramp = makeRamp(list.arena(), gradient.stops, alpha);
  return list.arena().make(shader);
}

ImageShader* makeImageShader(DisplayList& list, const Image& image, Box texels, Smoothing smoothing, Transform toTarget,
                             const Box& near) {
  const std::shared_ptr<const Surface>& owner = ImageAccess::surface(image);
  const Surface* surface = owner.get();
  list.keepAlive(owner, sizeof(Pixel) * surface->width() * surface->height());

  Sampling sampling = smoothing != Smoothing::Off && !isWholePixelMove(toTarget) ? Sampling::Linear : Sampling::Nearest;
  if (sampling == Sampling::Linear && smoothing != Smoothing::Low) {
    const bool enlarges = std::min(norm({toTarget.a, toTarget.b}), norm({toTarget.c, toTarget.d})) > 1;
    if (enlarges && smoothing == Smoothing::High) sampling = Sampling::Cubic;
    pickReduction(surface, texels, toTarget);
  }

  const double reciprocal = 1 / toTarget.determinant();
  if (!allFinite(reciprocal)) return nullptr;
  Transform fromTarget{
      toTarget.d * reciprocal, -toTarget.b * reciprocal, -toTarget.c * reciprocal, toTarget.a * reciprocal, 0, 0};
  const Vec2 offset = fromTarget.mapVector({toTarget.e, toTarget.f});
  fromTarget.e = -offset.x - texels.left;
  fromTarget.f = -offset.y - texels.top;

  auto* shader = list.arena().allocate<ImageShader>(1);
  setMapping(*shader, fromTarget, near);
  shader->kind = Shader::Kind::Image;
  shader->texels = {surface->pixels().at(texels.left, texels.top), surface->pixels().stride, texels.width(),
                    texels.height()};
  shader->sampling = sampling;
  shader->tilingX = shader->tilingY = Tiling::Clamp;
  return shader;
}

const Shader* makePatternShader(DisplayList& list, const PatternData& pattern, Smoothing smoothing,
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
  ImageShader* shader =
      makeImageShader(list, pattern.image, all, smoothing, placed * Transform::translation(nearest), near);
  if (!shader) return nullptr;
  shader->tilingX = repeatsX ? Tiling::Repeat : Tiling::Transparent;
  shader->tilingY = repeatsY ? Tiling::Repeat : Tiling::Transparent;
  return shader;
}

const Shader* makeBlitShader(DisplayList& list, const Plane<const Pixel>& pixels, const Box& place, double scale) {
  Shader mapping{};
  mapping.kind = Shader::Kind::Image;
  setMapping(mapping, {1 / scale, 0, 0, 1 / scale, -1.0 * place.left, -1.0 * place.top}, {});
  return list.arena().make(ImageShader{mapping, pixels, Sampling::Nearest, Tiling::Clamp, Tiling::Clamp});
}

}  // namespace gesso
