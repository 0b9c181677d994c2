// Drawing sprites in bulk.

#include <bit>

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/sprite_batch_data.hpp"

namespace gesso {
namespace {

Color tinted(Color color, Color tint) {
  const auto scaled = [](int channel, int factor) { return static_cast<std::uint8_t>((channel * factor + 127) / 255); };
  return {scaled(color.r, tint.r), scaled(color.g, tint.g), scaled(color.b, tint.b), scaled(color.a, tint.a)};
}

Image cutOut(const Image& image, const Box& texels, Color tint) {
  const Plane<const Pixel> pixels = ImageAccess::surface(image)->pixels();
  ImageData part(texels.width(), texels.height());
  for (int y = 0; y < part.height(); ++y) {
    for (int x = 0; x < part.width(); ++x)
      part.setPixel(x, y, tinted(unpremultiply(*pixels.at(texels.left + x, texels.top + y)), tint));
  }
  return Image(part);
}

}  // namespace

void Canvas::drawSprites(const Image& image, std::span<const SpriteInstance> sprites) {
  if (image.empty()) return warnOnce("drawSprites: ignored, as the image is empty");
  Impl& impl = *impl_;
  while (!sprites.empty()) {
    if (!impl.observer && impl.takesRuns()) sprites = sprites.subspan(impl.addToRun(image, sprites));
    if (sprites.empty()) return;
    if (impl.list.full()) {
      impl.flush();
      continue;
    }
    impl.paintSprite(image, sprites.front());
    sprites = sprites.subspan(1);
  }
}

/// Returns how many it took before one needed the painter, or the list was full.
std::size_t Canvas::Impl::addToRun(const Image& image, std::span<const SpriteInstance> sprites) {
  constexpr std::size_t betweenChecks = 256;
  const Transform toDevice = state.toDevice;
  const std::uint32_t manner = spriteManner();
  Color tint = sprites.front().tint;
  Pixel resolved = state.resolve(tint);
  std::size_t count = 0;
  for (; count < sprites.size() && (count % betweenChecks != 0 || !list.full()); ++count) {
    const SpriteInstance& sprite = sprites[count];
    detail::prefetch(&sprites[std::min(count + 24, sprites.size() - 1)]);
    if (std::bit_cast<std::uint32_t>(sprite.tint) != std::bit_cast<std::uint32_t>(tint)) resolved = state.resolve(tint = sprite.tint);
    const Transform t = toDevice * sprite.transform;
    const SpriteRecorder::Place place{{t.e, t.f}, Vec2{t.a, t.b} * sprite.source.width, Vec2{t.c, t.d} * sprite.source.height};
    if (!spriteRecorder.add(list, state.clip, image, sprite.source, place, resolved, manner)) break;
  }
  return count;
}

void Canvas::Impl::paintSprite(const Image& image, const SpriteInstance& sprite) {
  const Rect& source = sprite.source;
  const Transform toUser = sprite.transform * Transform::translation({-source.x, -source.y});
  if (!accepts("drawSprites", toUser.a, toUser.b, toUser.c, toUser.d, toUser.e, toUser.f, source.width, source.height)) return;
  const Box all{0, 0, image.width(), image.height()};
  const Bounds part = intersect(Bounds::of(source), Bounds::of(all));
  if (part.empty()) return;
  if (observer) noteSprite(image, sprite, pixelsTouched(part, all));
  draw(Content::Image, [&](Painter& painter) {
    painter.drawImage(recolored({hold(list, image), part, painter.toTarget() * toUser, state.smoothing}),
                      painter.resolve(sprite.tint).color);
  });
}

/// Standard calls can neither tint nor keep a sprite's neighbours out, so observers get a picture of the sprite alone.
void Canvas::Impl::noteSprite(const Image& image, const SpriteInstance& sprite, const Box& texels) {
  constexpr std::size_t maxCutSprites = 4096;
  if (cutSprites.size() >= maxCutSprites) cutSprites.clear();
  const Color tint{sprite.tint.r, sprite.tint.g, sprite.tint.b};
  // The entry holds the sheet too, so that its address cannot be reused.
  auto& [sheet, cut] = cutSprites[{ImageAccess::surface(image).get(), texels.left, texels.top, texels.right,
                                   texels.bottom, std::bit_cast<std::uint32_t>(tint)}];
  if (cut.empty()) {
    sheet = image;
    cut = cutOut(image, texels, tint);
  }
  const Rect& source = sprite.source;
  const Transform& t = sprite.transform;
  note("save");
  note("transform", t.a, t.b, t.c, t.d, t.e, t.f);
  if (sprite.tint.a != 255) note("globalAlpha=", state.alpha * sprite.tint.a / 255);
  note("drawImage", static_cast<const Image*>(&cut), source.x - texels.left, source.y - texels.top, source.width,
       source.height, 0.0, 0.0, source.width, source.height);
  note("restore");
}

void Canvas::drawSprites(const SpriteBatch& batch, Color tint) {
  const std::shared_ptr<const SpriteBatchData>& data = BatchAccess::data(batch);
  if (!data || (!impl_->observer && impl_->tryAddBatch(data, tint))) return;
  std::array<SpriteInstance, 64> some;
  for (std::size_t first = 0; first < data->sprites.size(); first += some.size()) {
    const std::size_t count = std::min(some.size(), data->sprites.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      some[i] = data->instance(first + i);
      some[i].tint = tinted(some[i].tint, tint);
    }
    drawSprites(data->image, std::span(some).first(count));
  }
}

/// Returns false, having drawn nothing, unless every sprite suits a run under this transform.
bool Canvas::Impl::tryAddBatch(const std::shared_ptr<const SpriteBatchData>& data, Color tint) {
  if (!beginDrawing()) return true;
  if (!takesRuns() || !state.clip.sharp || data->skewed) return false;
  const Transform& t = state.toDevice;
  if (!data->bounds.mapped(t).touches(state.clip.edges)) return true;
  const bool turns = !keepsAxes(t);
  const double least = std::min(norm({t.a, t.b}), norm({t.c, t.d}));
  const double most = std::max(norm({t.a, t.b}), norm({t.c, t.d}));
  const bool soft = turns || data->turned;
  if ((soft && !commonScale({t.a, t.b}, {t.c, t.d})) || !(data->shortestSide * least >= (soft ? 3 : 1)) ||
      !(data->longestSide * most < largestFigure / 2))
    return false;
  const auto halvings = [&](double squaredScale) { return state.smoothing ? halvingsFor(squaredScale) : 0; };
  for (const SpriteBatchData::Kind& kind : data->kinds) {
    if (halvings(kind.leastScale * least * least) != halvings(kind.mostScale * most * most)) return false;
  }

  // Counting from a whole point near the canvas keeps the digits of whole coordinates, however far the view has moved.
  const Vec2 corner = t.inverse().value_or(Transform{}).map({});
  if (!(norm(corner) < 1e30)) return false;
  const std::array origin{static_cast<float>(std::floor(corner.x)), static_cast<float>(std::floor(corner.y))};
  const Vec2 shift = t.map({origin[0], origin[1]});
  const auto single = [](double x) { return static_cast<float>(x); };
  const PlacedBatch placed{list.hold(data), data->sprites.data(), {single(t.a), single(t.b), single(t.c), single(t.d)}, origin,
                           {single(shift.x), single(shift.y)}, state.resolve(tint)};
  Run& run = list.addRun(Command::Kind::Sprites, state.clip.box, list.arena().make(placed));
  run.count = static_cast<std::uint32_t>(data->sprites.size());
  for (const SpriteBatchData::Kind& kind : data->kinds) {
    const std::uint32_t manner = spriteManner() + (turns || kind.turned ? sprite_manner::turned : 0) +
                                 sprite_manner::oneHalving * halvings(kind.mostScale * most * most);
    list.addCell(run, makeSpriteCell(list, data->image, kind.source, manner));
  }
  return true;
}

}  // namespace gesso
