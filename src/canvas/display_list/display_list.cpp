#include "canvas/display_list/display_list.hpp"

namespace gesso {

void DisplayList::expect(std::size_t lines) {
  constexpr std::size_t bytesPerLine = 20;
  expectedLines_ += lines;
  heldBytes_ += lines * bytesPerLine;
}

std::uint32_t DisplayList::addShape(const PathShape& shape, std::size_t lines) {
  expect(lines);
  shapes_.push_back(shape);
  return static_cast<std::uint32_t>(shapes_.size() - 1);
}

void DisplayList::addBlurredShape(const BlurredShape& shape, std::size_t lines) {
  expect(lines);
  blurredShapes_.push_back(shape);
}

Mask DisplayList::allocateMask(int width, int height) {
  const int stride = paddedMaskSide(width);
  const std::size_t bytes = static_cast<std::size_t>(stride) * paddedMaskSide(height);
  return {arena_.allocate<std::uint8_t>(bytes, maxLanes), stride, width, height};
}

Run& DisplayList::addRun(Command::Kind kind, const Box& bounds, const PlacedBatch* batch) {
  const std::size_t first = kind == Command::Kind::Discs ? discs_.size() : sprites_.size();
  Run* run =
      arena_.make(Run{static_cast<std::uint32_t>(first), 0, static_cast<std::uint32_t>(cells_.size()), 0, batch});
  Command& command = addCommand() = {bounds, kind, CompositeOperation::SourceOver, 0, nullptr, nullptr, {}};
  command.run = run;
  if (kind == Command::Kind::Sprites) spriteRuns_.push_back(run);
  if (batch) latest_ = nullptr;
  return *run;
}

Run& DisplayList::makeRoomForDisc(const Box& bounds) {
  constexpr std::size_t some = 256;
  discs_.room(some);
  discRoom_ = discs_.size() + some;
  Run* run = openRun(Command::Kind::Discs, bounds);
  return run ? *run : addRun(Command::Kind::Discs, bounds);
}

void DisplayList::addCell(Run& run, const SpriteCell& cell) {
  ++run.cellCount;
  cells_.add() = cell;
  heldBytes_ += sizeof cell;
}

/// Encloses the pixels that `command` can make less transparent.
Box DisplayList::inkOf(const Command& command) const {
  using enum CompositeOperation;
  const CompositeOperation operation = command.operation;
  if (operation == SourceIn || operation == SourceAtop || operation == DestinationIn || operation == DestinationOut ||
      operation == Clear || (operation == Copy && command.color == 0))
    return {};
  if (!command.isRun()) return command.bounds;
  const Run& run = *command.run;
  Box ink;
  for (std::uint32_t index = 0; index < run.count; ++index) {
    if (command.kind == Command::Kind::Discs) {
      ink = unite(ink, intersect(boundsOf(discs_[run.first + index]), command.bounds));
    } else {
      const RunSprite sprite = spriteAt(run, index);
      ink = unite(ink, intersect(boundsOf(sprite, cellsOf(run)[sprite.cell]), command.bounds));
    }
  }
  return intersect(ink, command.bounds);
}

/// Keeps `command` within `box`. Returns whether any of it is left.
bool DisplayList::narrow(Command& command, const Box& box) {
  const Box bounds = intersect(command.bounds, box);
  if (bounds.empty()) return false;
  if (command.kind == Command::Kind::Mask)
    command.mask.data += (bounds.top - command.bounds.top) * command.mask.stride + (bounds.left - command.bounds.left);
  if (command.kind == Command::Kind::Shape) shapes_[command.shape].area = bounds;
  command.bounds = bounds;
  return true;
}

const Layer* DisplayList::closeLayer(std::size_t first, const Box& least) {
  const std::span<Command> recorded = commands_.all().subspan(first);
  Box box = least;
  for (const Command& command : recorded) box = unite(box, inkOf(command));
  Command* const kept = arena_.allocate<Command>(recorded.size());
  std::size_t count = 0;
  for (Command& command : recorded) {
    if (narrow(command, box)) kept[count++] = command;
  }
  dropCommands(first);
  return box.empty() ? nullptr : addLayer({.box = box, .commands = {kept, count}});
}

const Layer* DisplayList::addLayer(Layer layer) {
  if (layer.input) layer.level = layer.input->level + 1;
  for (const Command& command : layer.commands) {
    if (const Layer* read = layerReadBy(command)) layer.level = std::max(layer.level, read->level + 1);
  }
  layer.index = static_cast<std::uint32_t>(layers_.size());
  // As with images, a few large ones must not make every draw flush.
  if (!layer.target) heldBytes_ += std::min<std::size_t>(sizeof(Pixel) * layer.box.area(), maxBytes / 2);
  return layers_.emplace_back(arena_.make(layer));
}

const Layer* DisplayList::layerOf(const std::shared_ptr<DeviceTarget>& target) {
  if (latestTarget_ && latestTarget_->target == target.get()) return latestTarget_;
  keepAlive(target, sizeof(Pixel) * target->box().area());
  return latestTarget_ = addLayer({.box = target->box(), .target = target.get()});
}

void DisplayList::clear() {
  dropCommands(0);
  discs_.shrinkTo(0);
  discRoom_ = 0;
  sprites_.shrinkTo(0);
  cells_.shrinkTo(0);
  spriteRuns_.clear();
  layers_.clear();
  blurredLayers_.clear();
  layerSources_.clear();
  latestTarget_ = nullptr;
  shapes_.clear();
  blurredShapes_.clear();
  kept_.clear();
  recentlyKept_ = {};
  glyphs_ = {};
  heldBytes_ = 0;
  expectedLines_ = 0;
  arena_.clear();
}

}  // namespace gesso
