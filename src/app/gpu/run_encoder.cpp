// Runs of sprites and discs. A long one goes to GL as it lies in the list, and the vertex shader does the rest.

#include "app/gpu/encoder.hpp"

namespace gesso::gpu {
namespace {

/// A shorter run does not earn a draw call of its own, and goes among the other instances.
constexpr std::uint32_t leastWholeRun = 512;

}  // namespace

void Encoder::drawRun(const Command& command) {
  const Run& run = *command.run;
  if ((run.batch || run.count >= leastWholeRun) && tryWholeRun(command)) return;
  if (command.kind == Command::Kind::Discs) {
    for (const RunDisc& disc : list_->discsOf(run)) drawOne(commandOf(disc, intersect(boundsOf(disc), command.bounds)));
    return;
  }
  for (std::uint32_t index = 0; index < run.count; ++index) {
    const RunSprite sprite = list_->spriteAt(run, index);
    const SpriteCell& cell = list_->cellsOf(run)[sprite.cell];
    const Box bounds = intersect(boundsOf(sprite, cell), command.bounds);
    if (!bounds.empty()) drawOne(SpriteCommand(sprite, cell, bounds).command);
  }
}

/// The one operation that GL is to blend a whole run by, if there is one.
std::optional<CompositeOperation> Encoder::operationOfRun(const Command& command) const {
  if (target_->opaque) return CompositeOperation::SourceOver;
  const Run& run = *command.run;
  const bool discs = command.kind == Command::Kind::Discs;
  const std::ptrdiff_t adding =
      discs ? std::ranges::count_if(list_->discsOf(run), [](const RunDisc& disc) { return disc.radius < 0; })
            : std::ranges::count(list_->cellsOf(run), true, &SpriteCell::adds);
  if (adding == 0) return CompositeOperation::SourceOver;
  if (std::cmp_equal(adding, discs ? run.count : run.cellCount)) return CompositeOperation::Lighter;
  return std::nullopt;
}

/// Gives each cell two parameters: its part; and its texels, its mode and whether it adds. Returns the first address.
std::optional<std::uint32_t> Encoder::addCells(std::span<const SpriteCell> cells, Submission::Draw& draw) {
  if (2 * cells.size() >= Submission::maxParameters) return std::nullopt;
  if (!submission_.hasRoom(0, 2 * cells.size())) send();
  std::optional<std::uint32_t> first;
  for (const SpriteCell& cell : cells) {
    if (std::max(cell.surface->width(), cell.surface->height()) > maxImageSide_) return std::nullopt;
    const ImageCache::Place place = images_.find(*cell.surface);
    const std::optional<int> slot = place.texture ? draw.slotOf(*place.texture) : std::nullopt;
    if (!slot) return std::nullopt;
    draw.features |= (cell.smooth ? feature::linear : feature::nearest) | (cell.turned ? feature::quad : 0);
    const Box& texels = cell.texels;
    const std::uint32_t address =
        submission_.addParameter(parameterOf(cell.left - static_cast<float>(texels.left),
                                             cell.top - static_cast<float>(texels.top), cell.width, cell.height));
    if (!first) first = address;
    const std::uint32_t mode = inField(cell.turned ? Figure::Quad : Figure::Block, field::figure) |
                               inField(cell.smooth ? Fill::Linear : Fill::Nearest, field::fill) |
                               inField(*slot, field::slot);
    submission_.addParameter({inField(place.x + texels.left, 0) | inField(place.y + texels.top, 16),
                              inField(texels.width(), 0) | inField(texels.height(), 16), mode, cell.adds});
  }
  return first;
}

bool Encoder::tryWholeRun(const Command& command) {
  const std::optional<CompositeOperation> operation = operationOfRun(command);
  if (!operation) return false;
  const Run& run = *command.run;
  const bool discs = command.kind == Command::Kind::Discs;
  Submission::Draw draw{.operation = *operation, .features = discs ? feature::discs : feature::sprites};
  const std::optional<std::uint32_t> cells = discs ? 0 : addCells(list_->cellsOf(run), draw);
  if (!cells) return false;

  Submission::WholeRun& whole = draw.run;
  whole.instances = discs ? std::as_bytes(list_->discsOf(run)) : std::as_bytes(list_->spritesOf(run));
  whole.count = run.count;
  const PlacedBatch placed = run.batch ? *run.batch : PlacedBatch{0, nullptr, {1, 0, 0, 1}, {}, {}, opaqueWhite};
  if (run.batch) whole.buffer = keepBatch(list_->held(placed.owner), whole.instances);
  const Box bounds = command.bounds.moved(shiftX_, shiftY_);
  whole.uniforms = {floats(bounds.left, bounds.top, bounds.right, bounds.bottom), placed.linear,
                    floats(placed.origin[0], placed.origin[1], placed.shift[0] + static_cast<float>(shiftX_),
                           placed.shift[1] + static_cast<float>(shiftY_)),
                    channelsOf(placed.tint), floats(*cells, *operation == CompositeOperation::Lighter)};
  submission_.addDraw(draw);
  return true;
}

/// The buffer that holds a batch's sprites for as long as anyone holds the batch.
GLuint Encoder::keepBatch(const std::shared_ptr<const void>& owner, std::span<const std::byte> sprites) {
  const auto found = std::ranges::lower_bound(batches_, owner.get(), std::less(), &KeptBatch::address);
  if (found != batches_.end() && found->address == owner.get()) return found->buffer.id();
  Object buffer(driver_, Object::Kind::Buffer);
  uploadBuffer(driver_, buffer.id(), sprites, GL_STATIC_DRAW);
  return batches_.insert(found, {owner.get(), owner, std::move(buffer)})->buffer.id();
}

}  // namespace gesso::gpu
