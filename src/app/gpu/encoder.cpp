#include "app/gpu/encoder.hpp"

#include <bit>

namespace gesso::gpu {
namespace {

/// A command with more pixels goes in stripes, so that its own mask and its clip's always fit in a submission.
constexpr std::int64_t maxStripePixels = Submission::maxMaskBytes / 4;
/// A larger clip mask is not sent whole, but as each command needs it.
constexpr std::int64_t maxWholeClipMask = Submission::maxMaskBytes / 2 + Submission::maxMaskBytes / 8;
constexpr std::size_t tileBytes = std::size_t{raster::tileSize} * raster::tileSize;

std::array<std::uint16_t, 4> packed(int a, int b, int c, int d) {
  return {static_cast<std::uint16_t>(a), static_cast<std::uint16_t>(b), static_cast<std::uint16_t>(c),
          static_cast<std::uint16_t>(d)};
}

/// Counts from a pixel that is `x` and `y` further on.
void moveOrigin(std::array<float, 6>& mapping, int x, int y) {
  mapping[4] += mapping[0] * static_cast<float>(x) + mapping[2] * static_cast<float>(y);
  mapping[5] += mapping[1] * static_cast<float>(x) + mapping[3] * static_cast<float>(y);
}

void setMapping(Instance& instance, const PixelSource& pixelSource, const Box& box) {
  instance.mapping = {pixelSource.a, pixelSource.b, pixelSource.c, pixelSource.d, pixelSource.e, pixelSource.f};
  if (box.left != pixelSource.originX || box.top != pixelSource.originY)
    moveOrigin(instance.mapping, box.left - pixelSource.originX, box.top - pixelSource.originY);
}

/// Whether an opaque pixel stays so, whatever is blended into it.
bool keepsOpaque(CompositeOperation operation) {
  using enum CompositeOperation;
  return operation <= Lighter || operation == SourceAtop || operation == DestinationOver || operation >= Multiply;
}

}  // namespace

Encoder::Encoder(Driver& driver, std::int64_t imageBudgetBytes, int maxImageSide)
    : driver_(driver), images_(driver, imageBudgetBytes), submission_(driver), maxImageSide_(maxImageSide) {}

void Encoder::startList(const DisplayList& list, raster::Renderer& frontEnd) {
  list_ = &list;
  frontEnd_ = &frontEnd;
  std::erase_if(batches_, [](const KeptBatch& batch) { return batch.owner.expired(); });
}

void Encoder::startTarget(Target& target, bool clear) {
  target_ = &target;
  untouched_ = !clear;
  if (clear) submission_.clearTo(0);
}

void Encoder::moveBy(int x, int y) {
  shiftX_ = x;
  shiftY_ = y;
}

std::array<std::uint16_t, 4> Encoder::placed(const Box& box) const {
  return packed(box.left + shiftX_, box.top + shiftY_, box.right + shiftX_, box.bottom + shiftY_);
}

std::array<float, 4> Encoder::placed(const Edges& edges) const {
  const auto x = static_cast<float>(shiftX_);
  const auto y = static_cast<float>(shiftY_);
  return {edges.left + x, edges.top + y, edges.right + x, edges.bottom + y};
}

void Encoder::draw(std::span<const Command> commands) {
  const Box all = target_->box().moved(-shiftX_, -shiftY_);
  for (const Command& command : commands) {
    if (driver_.failed()) return;
    const bool replacesAll =
        command.kind == Command::Kind::Block && command.bounds == all && !command.clip && command.replaces();
    if (replacesAll && untouched_ && !command.pixelSource) {
      submission_.clearTo(command.color);
    } else {
      untouched_ = false;
      command.isRun() ? drawRun(command) : drawOne(command);
    }
    const bool paintsOpaque = alphaOf(command.color) == 255 && (!command.pixelSource || command.pixelSource->opaque);
    target_->opaque = replacesAll ? paintsOpaque : target_->opaque && keepsOpaque(command.operation);
  }
}

void Encoder::drawOne(const Command& command) {
  const Box& bounds = command.bounds;
  if (bounds.empty() || trySprite(command)) return;
  const int rows =
      bounds.area() <= maxStripePixels ? bounds.height() : static_cast<int>(maxStripePixels / bounds.width());
  for (int top = bounds.top; top < bounds.bottom && !driver_.failed(); top += rows)
    encode(command, {bounds.left, top, bounds.right, std::min(top + rows, bounds.bottom)});
}

void Encoder::drawPass(const Layer& layer) {
  const std::size_t count = layer.numbers.size() / 4;
  if (!submission_.hasRoom(0, count)) send();
  std::uint32_t first = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const float* numbers = &layer.numbers[4 * i];
    const std::uint32_t address = submission_.addParameter(parameterOf(numbers[0], numbers[1], numbers[2], numbers[3]));
    if (i == 0) first = address;
  }
  const Box& input = layer.input->box;
  const LayerPlace& place = layers_[layer.input->index];
  const int step = layer.pass->step;
  submission_.usePass(*layer.pass, place.target->texture);
  submission_.addInstance() = {
      placed(layer.box),
      0,
      0,
      floats(first),
      {static_cast<float>(step), 0, 0, 0, static_cast<float>(layer.box.left * step - input.left),
       static_cast<float>(layer.box.top * step - input.top)},
      packed(place.x, place.y, input.width(), input.height())};
}

void Encoder::send() {
  submission_.send(*target_, list_->glyphs());
  images_.startSubmission();
  clipMasks_ = {};
}

/// Sets GL's own blending, and gives the instance's colour. Over what is opaque, adding is the same as covering with
/// no alpha, so switching between the two costs no draw call.
Pixel Encoder::blendPlainly(const Command& command) {
  const bool addsByCovering = command.operation == CompositeOperation::Lighter && target_->opaque;
  submission_.blendBy(addsByCovering ? CompositeOperation::SourceOver : command.operation);
  return addsByCovering ? command.color & 0xffffff : command.color;
}

/// A short cut for an upright image.
bool Encoder::trySprite(const Command& command) {
  if (command.clip || command.operation > CompositeOperation::Lighter || !submission_.hasRoom(0, 0)) return false;
  const Box& box = command.bounds;
  const ImageSource* image = command.kind == Command::Kind::Block ? command.image() : nullptr;
  if (!image || !image->surface || std::max(image->surface->width(), image->surface->height()) > maxImageSide_)
    return false;
  const ImageCache::Place place = images_.find(*image->surface);
  if (!place.texture) return false;
  const Pixel color = blendPlainly(command);
  const std::uint32_t slot = inField(submission_.slotOf(*place.texture), field::slot);
  Instance& instance = submission_.addInstance();
  instance.box = placed(box);
  instance.color = color;
  instance.mode = slot;
  instance.figure = {};
  setMapping(instance, *image, box);
  setImage(instance, *image, place);
  return true;
}

void Encoder::encode(const Command& command, const Box& box) {
  command_ = &command;
  box_ = box;
  const std::span<const std::uint8_t> glyphs = list_->glyphs().bytes;
  const bool isMask = command.kind == Command::Kind::Mask;
  const bool isGlyph = isMask && !std::less()(command.mask.data, glyphs.data()) &&
                       std::less()(command.mask.data, glyphs.data() + glyphs.size());
  prepare(isMask && !isGlyph ? box.area() : tileBytes);
  if (driver_.failed()) return;

  switch (command.kind) {
    case Command::Kind::Wash:
    case Command::Kind::Block: emit(box, Figure::Block); break;
    case Command::Kind::Rect: emit(box, Figure::Rect).figure = placed(command.edges); break;
    case Command::Kind::Circle: {
      const auto& [x, y, radius, hole] = command.circle;
      emit(box, Figure::Circle).figure = {x + static_cast<float>(shiftX_), y + static_cast<float>(shiftY_), radius,
                                          hole};
      break;
    }
    case Command::Kind::Quad: {
      const auto& [first, second] = command.quad->slabs;
      const std::uint32_t slabs = submission_.addParameter(parameterOf(first.normalX, first.normalY, first.half));
      submission_.addParameter(parameterOf(second.normalX, second.normalY, second.half));
      emit(box, Figure::Quad).figure =
          floats(command.quad->x + static_cast<float>(shiftX_), command.quad->y + static_cast<float>(shiftY_), slabs);
      break;
    }
    case Command::Kind::Mask: {
      const std::ptrdiff_t stride = command.mask.stride;
      const std::uint8_t* first = command.mask.data + (box.top - command.bounds.top) * stride;
      emit(box, isGlyph ? Figure::Glyph : Figure::Mask).figure =
          isGlyph ? floats(first - glyphs.data(), stride)
                  : floats(submission_.addMask(first, stride, box.width(), box.height()), box.width());
      break;
    }
    case Command::Kind::Shape:
      raster::scanOutline(frontEnd_->outline(command.shape), box.top, box.bottom, *this, frontEnd_->scratch());
      break;
    case Command::Kind::Discs:
    case Command::Kind::Sprites: break;
  }
}

void Encoder::cover(const Box& box, const std::uint8_t* tile) {
  const Box inside = intersect(box, box_);
  if (!submission_.hasRoom(tileBytes, 0)) prepare(tileBytes);
  if (inside.empty() || driver_.failed()) return;
  Instance& instance = emit(inside, tile ? Figure::Mask : Figure::Block);
  if (!tile) return;
  const std::uint32_t address = submission_.addMask(tile, raster::tileSize, raster::tileSize, box.height());
  instance.figure = floats(address + (inside.left - box.left), raster::tileSize);
}

Instance& Encoder::emit(const Box& box, Figure figure) {
  constexpr Features needs[] = {0, feature::rect, feature::circle, feature::quad, feature::masks, feature::masks};
  submission_.require(needs[static_cast<int>(figure)]);
  Instance& instance = submission_.addInstance() = model_;
  instance.box = placed(box);
  instance.mode |= inField(figure, field::figure);
  if (command_->pixelSource) moveOrigin(instance.mapping, box.left - box_.left, box.top - box_.top);
  return instance;
}

/// A faint fill of much of the canvas is how trails fade. GL's blending rounds to nearest, which would leave ghosts.
bool Encoder::isWash(const Command& command) const {
  return command.kind <= Command::Kind::Rect && !command.pixelSource && alphaOf(command.color) < 255 &&
         (command.operation == CompositeOperation::SourceOver ||
          command.operation == CompositeOperation::DestinationOut) &&
         16 * command.bounds.area() >= std::int64_t{target_->texture.width()} * target_->texture.height();
}

/// Sets up the draw call and the model for the current command, and makes room for its first instance.
void Encoder::prepare(std::size_t maskBytes) {
  const Command& command = *command_;
  const ImageSource* image = command.image();
  const auto* gradient = image ? nullptr : static_cast<const GradientSource*>(command.pixelSource);
  if (command.clip && command.clip->mask.data) {
    const std::int64_t whole = std::int64_t{command.clip->mask.width} * command.clip->mask.height;
    const bool stored = std::ranges::count(clipMasks_, command.clip->mask.data, &StoredMask::bytes) > 0;
    maskBytes += stored ? 0 : whole <= maxWholeClipMask ? whole : box_.area();
  }
  constexpr std::size_t mostOtherParameters = 5;
  if (!submission_.hasRoom(maskBytes, mostOtherParameters + (gradient ? gradient->ramp.count : 0))) send();

  ImageSource sampled;
  ImageCache::Place place;
  if (image && image->layer) {
    const LayerPlace& found = layers_[image->layer->index];
    place = {&found.target->texture, found.x, found.y};
  } else if (image) {
    const Plane<const Pixel> all = image->surface ? image->surface->pixels() : image->texels;
    if (std::max(all.width, all.height) > maxImageSide_) image = &(sampled = sampleOnCpu(*image));
    place = placeTexels(*image);
    if (!place.texture) return driver_.fail("is out of memory");
  }

  const bool wholeCopy =
      command.operation == CompositeOperation::Copy && command.kind == Command::Kind::Block && !command.clip;
  if (wholeCopy || (Submission::blends(command.operation, target_->opaque) && !isWash(command))) {
    model_.color = blendPlainly(command);
  } else {
    submission_.blendOverCopy(command.operation, box_.moved(shiftX_, shiftY_));
    model_.color = command.color;
  }
  if (isWash(command)) {
    // Its shader takes the colour straight.
    const Pixel goal =
        command.kind == Command::Kind::Wash ? command.goal : premultiply(unpremultiply(command.color), 255);
    model_.color = (goal & 0xffffff) | (command.color & 0xff000000);
  }
  model_.mode = 0;
  if (command.pixelSource) setMapping(model_, image ? *image : *command.pixelSource, box_);
  if (image) {
    model_.mode = inField(submission_.slotOf(*place.texture), field::slot);
    setImage(model_, *image, place);
  }
  if (!command.pixelSource) submission_.require(feature::solid);
  if (gradient) setRamp(*gradient);
  if (command.clip) setClip(*command.clip);
}

ImageCache::Place Encoder::placeTexels(const ImageSource& pixelSource) {
  const auto place = [&] {
    return pixelSource.surface ? images_.find(*pixelSource.surface) : images_.addPassing(pixelSource.texels);
  };
  const ImageCache::Place first = place();
  if (first.texture) return first;
  send();
  return place();
}

/// Gives a pixel source that shows the same in the current box, from pixels of just that size.
ImageSource Encoder::sampleOnCpu(const ImageSource& pixelSource) {
  const std::ptrdiff_t stride = paddedStride(box_.width());
  sampled_.resize(stride * box_.height());
  const Plane<Pixel> pixels{sampled_.data(), stride, box_.width(), box_.height()};
  ImageSource moved = pixelSource;
  moved.originX -= box_.left;
  moved.originY -= box_.top;
  samplerList_.addCommand() = {box_.moved(-box_.left, -box_.top),
                               Command::Kind::Block,
                               CompositeOperation::Copy,
                               opaqueWhite,
                               &moved,
                               nullptr,
                               {}};
  sampler_.draw(samplerList_, samplerList_.commands(), PlacedPixels::of(pixels));
  samplerList_.clear();
  const PixelSource oneForOne{1, 0, 0, 1, 0.5, 0.5, box_.left, box_.top, PixelSource::Kind::Image, false};
  return {oneForOne, pixels, Sampling::Nearest, Tiling::Clamp, Tiling::Clamp, 0, 0, nullptr, nullptr};
}

inline void Encoder::setImage(Instance& instance, const ImageSource& pixelSource, const ImageCache::Place& place) {
  const bool smooth = pixelSource.sampling != Sampling::Nearest;
  instance.source = packed(place.x + pixelSource.left, place.y + pixelSource.top, pixelSource.texels.width,
                           pixelSource.texels.height);
  if (pixelSource.sampling == Sampling::Cubic) {
    instance.mode |= inField(Fill::Linear, field::fill) | inField(true, field::smooth);
    return submission_.require(feature::linear | feature::pattern);
  }
  if (pixelSource.tilingX == Tiling::Clamp) {
    instance.mode |= inField(smooth ? Fill::Linear : Fill::Nearest, field::fill);
    return submission_.require(smooth ? feature::linear : feature::nearest);
  }
  instance.mode |= inField(Fill::Pattern, field::fill) | inField(smooth, field::smooth) |
                   inField(pixelSource.tilingX == Tiling::Repeat, field::repeatsX) |
                   inField(pixelSource.tilingY == Tiling::Repeat, field::repeatsY);
  submission_.require(feature::pattern);
}

void Encoder::setRamp(const GradientSource& pixelSource) {
  const Ramp& ramp = pixelSource.ramp;
  const auto address = static_cast<int>(
      submission_.addParameter(parameterOf(pixelSource.shift, pixelSource.radius, pixelSource.growth, ramp.count)));
  for (int i = 0; i < ramp.count; ++i) {
    submission_.addParameter({std::bit_cast<std::uint32_t>(ramp.starts[i]),
                              std::bit_cast<std::uint32_t>(ramp.slopes[i]), ramp.fromColors[i], ramp.toColors[i]});
  }
  model_.source = packed(address & 0xffff, address >> 16, 0, 0);
  model_.mode |= inField(static_cast<int>(Fill::LinearRamp) + static_cast<int>(pixelSource.kind), field::fill);
  submission_.require(feature::ramp);
}

void Encoder::setClip(const StoredClip& clip) {
  const Mask& mask = clip.mask;
  Parameter maskLayout{};
  if (mask.data && std::int64_t{mask.width} * mask.height > maxWholeClipMask) {
    const std::uint8_t* first = mask.at(box_.left - clip.maskLeft, box_.top - clip.maskTop);
    maskLayout = parameterOf(submission_.addMask(first, mask.stride, box_.width(), box_.height()), box_.width(),
                             box_.left + shiftX_, box_.top + shiftY_);
  } else if (mask.data) {
    auto stored = std::ranges::find(clipMasks_, mask.data, &StoredMask::bytes);
    if (stored == clipMasks_.end()) {
      stored = clipMasks_.begin() + clipMaskCount_++ % clipMasks_.size();
      *stored = {mask.data, submission_.addMask(mask.data, mask.stride, mask.width, mask.height)};
    }
    maskLayout = parameterOf(stored->address, mask.width, clip.maskLeft + shiftX_, clip.maskTop + shiftY_);
  }
  model_.mode |= inField(submission_.addParameter(std::bit_cast<Parameter>(placed(clip.edges))), field::clip);
  submission_.addParameter(maskLayout);
  submission_.require(feature::clip);
}

}  // namespace gesso::gpu
