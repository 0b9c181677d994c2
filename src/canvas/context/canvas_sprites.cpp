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

std::uint64_t bitsOf(double x) { return std::bit_cast<std::uint64_t>(x); }

// Two kinds of sprite in bulk, as `addToRun` reads them.

struct FullSprites {
  std::span<const SpriteInstance> all;

  const Rect* sourceOf(const SpriteInstance& sprite) const { return &sprite.source; }
  SpriteRecorder::Memo* memoOf(const SpriteInstance& /*sprite*/) const { return nullptr; }
  /// Whether two have the same size and angle.
  bool matches(const SpriteInstance& a, const SpriteInstance& b) const {
    const Transform& s = a.transform;
    const Transform& t = b.transform;
    return ((bitsOf(s.a) ^ bitsOf(t.a)) | (bitsOf(s.b) ^ bitsOf(t.b)) | (bitsOf(s.c) ^ bitsOf(t.c)) |
            (bitsOf(s.d) ^ bitsOf(t.d))) == 0;
  }
  /// Places its top-left corner, less `anchorOf`.
  Transform shapeOf(const SpriteInstance& sprite) const {
    const Transform& t = sprite.transform;
    return {t.a, t.b, t.c, t.d, 0, 0};
  }
  Vec2 anchorOf(const SpriteInstance& sprite) const { return {sprite.transform.e, sprite.transform.f}; }
};

struct CompactSprites {
  std::span<const CompactSprite> all;
  std::span<const Rect> frames;
  std::array<SpriteRecorder::Memo, 64> memos{};

  SpriteRecorder::Memo* memoOf(const CompactSprite& sprite) { return &memos[sprite.frame % memos.size()]; }
  const Rect* sourceOf(const CompactSprite& sprite) const {
    return sprite.frame < frames.size() ? &frames[sprite.frame] : nullptr;
  }
  bool matches(const CompactSprite& a, const CompactSprite& b) const {
    const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
    return ((bits(a.scale) ^ bits(b.scale)) | (bits(a.rotation) ^ bits(b.rotation))) == 0;
  }
  Transform shapeOf(const CompactSprite& sprite) const {
    const Vec2 axis = (sprite.rotation == 0 ? Vec2{1, 0} : fromPolar(sprite.rotation)) * double{sprite.scale};
    return Transform{axis.x, axis.y, -axis.y, axis.x, 0, 0} *
           Transform::translation(frames[sprite.frame].size() * -0.5);
  }
  Vec2 anchorOf(const CompactSprite& sprite) const { return {sprite.x, sprite.y}; }
};

}  // namespace

/// Returns where it stopped: at `end`, or at a sprite that needs the painter.
template <typename Sprites>
std::size_t Canvas::Impl::addToRun(const Image& image, Sprites sprites, std::size_t index, std::size_t end) {
  Run& run = spriteRecorder.runFor(list, state.clip);
  RunSprite* const first = list.roomForSprites(end - index);
  RunSprite* next = first;
  for (bool refused = false; index < end && !refused;) {
    // Sprites of one size, angle and tint tend to come together.
    const auto model = sprites.all[index];
    const Rect* source = sprites.sourceOf(model);
    if (!source) break;
    const Vec2 size = source->size();
    const Transform t = state.toDevice * sprites.shapeOf(model);
    const Transform toStart{state.toDevice.a, state.toDevice.b, state.toDevice.c, state.toDevice.d, t.e, t.f};
    const auto pose =
        SpriteRecorder::poseOf(state.clip, Vec2{t.a, t.b} * size.x, Vec2{t.c, t.d} * size.y, size, spriteManner());
    const Pixel tint = state.resolve(model.tint);
    do {
      const auto* sprite = &sprites.all[index];
      detail::prefetch(sprites.all.data() + std::min(index + 2048 / sizeof *sprite, sprites.all.size() - 1));
      const auto outcome =
          spriteRecorder.place(list, run, state.clip, image, *source, toStart.map(sprites.anchorOf(*sprite)), pose,
                               tint, *next, sprites.memoOf(*sprite));
      refused = outcome == SpriteRecorder::Outcome::Refused;
      if (refused) break;
      next += outcome == SpriteRecorder::Outcome::Added;
      if (++index == end) break;
      source = sprites.sourceOf(*++sprite);
      if (!sprites.matches(*sprite, model) ||
          std::bit_cast<std::uint32_t>(sprite->tint) != std::bit_cast<std::uint32_t>(model.tint))
        break;
    } while (source && bitsOf(source->width) == bitsOf(size.x) && bitsOf(source->height) == bitsOf(size.y));
  }
  list.keepSprites(run, next - first);
  return index;
}

template <typename Sprites>
void Canvas::Impl::drawSprites(const Image& image, const Sprites& sprites) {
  constexpr std::size_t betweenChecks = 1024;
  if (image.empty()) return warnOnce("drawSprites: ignored, as the image is empty");
  for (std::size_t index = 0; index < sprites.all.size();) {
    if (list.full()) flush();
    const std::size_t end = std::min(index + betweenChecks, sprites.all.size());
    if (!observer && takesRuns()) index = addToRun(image, sprites, index, end);
    if (index == end) continue;
    const auto& sprite = sprites.all[index++];
    if (const Rect* source = sprites.sourceOf(sprite)) {
      Transform placement = sprites.shapeOf(sprite);
      placement.e += sprites.anchorOf(sprite).x;
      placement.f += sprites.anchorOf(sprite).y;
      paintSprite(image, {*source, placement, sprite.tint});
    } else {
      warnOnce("drawSprites: a sprite is ignored, as there is no frame of its number");
    }
  }
}

void Canvas::drawSprites(const Image& image, std::span<const SpriteInstance> sprites) {
  impl_->drawSprites(image, FullSprites{sprites});
}

void Canvas::drawSprites(const Image& image, std::span<const Rect> frames, std::span<const CompactSprite> sprites) {
  impl_->drawSprites(image, CompactSprites{sprites, frames});
}

void Canvas::Impl::paintSprite(const Image& image, const SpriteInstance& sprite) {
  const Rect& source = sprite.source;
  const Transform toUser = sprite.transform * Transform::translation({-source.x, -source.y});
  if (!accepts("drawSprites", toUser.a, toUser.b, toUser.c, toUser.d, toUser.e, toUser.f, source.width, source.height))
    return;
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

bool CanvasAccess::keepsBatches(const Canvas& canvas) {
  const Canvas::Impl& impl = *canvas.impl_;
  return impl.target && !impl.observer && impl.takesRuns() && impl.state.clip.sharp;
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
  const PlacedBatch placed{list.hold(data),
                           data->sprites.data(),
                           {single(t.a), single(t.b), single(t.c), single(t.d)},
                           origin,
                           {single(shift.x), single(shift.y)},
                           state.resolve(tint)};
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
