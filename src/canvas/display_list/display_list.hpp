#pragma once

#include <memory>
#include <span>
#include <vector>

#include "canvas/display_list/arena.hpp"
#include "canvas/display_list/glyph_sheet.hpp"
#include "canvas/display_list/layer.hpp"
#include "canvas/display_list/pile.hpp"
#include "canvas/display_list/runs.hpp"

namespace gesso {

/// Drawing that waits to be carried out, with all that it points to. Once warm, it allocates nothing.
class DisplayList {
 public:
  /// Those of the target, and then those of each layer that is still open.
  std::span<const Command> commands() const { return commands_.all(); }
  std::span<const PathShape> shapes() const { return shapes_; }
  std::span<const BlurredShape> blurredShapes() const { return blurredShapes_; }
  /// The sheet that the latest text took its masks from.
  const GlyphSheet::View& glyphs() const { return glyphs_; }
  bool empty() const { return commands_.size() == 0; }

  /// Whether it is time to render and clear the list.
  bool full() const {
    return commands_.size() + (sprites_.size() + discs_.size()) / 4 >= maxCommands_ ||
           arena_.size() + heldBytes_ >= maxBytes;
  }
  /// A list for the CPU is full while it still fits a core's own cache. A roomy one only keeps memory bounded.
  void setRoomy(bool roomy) { maxCommands_ = roomy ? 11 * cachedCommands : cachedCommands; }

  /// Roughly what flattening the shapes will cost, in lines.
  std::size_t expectedLines() const { return expectedLines_; }

  /// Returns a command for the caller to fill in completely.
  Command& addCommand() { return *(latest_ = &commands_.add()); }
  /// The command that a run may go on from, or null.
  const Command* latest() const { return latest_; }

  /// Both take shapes whose path and style lie in the arena. `lines` is a guess at the size of the outline.
  std::uint32_t addShape(const PathShape& shape, std::size_t lines);
  void addBlurredShape(const BlurredShape& shape, std::size_t lines);

  // Runs

  /// Null unless the latest command is a run of that kind and those bounds, which can be added to.
  Run* openRun(Command::Kind kind, const Box& bounds) const {
    return latest_ && latest_->kind == kind && latest_->bounds == bounds ? latest_->run : nullptr;
  }
  Run& addRun(Command::Kind kind, const Box& bounds, const PlacedBatch* batch = nullptr);
  /// It is false every so often, for a caller who does not otherwise ask whether the list is full.
  bool hasRoomForDisc() const { return discs_.size() < discRoom_; }
  Run& makeRoomForDisc(const Box& bounds);
  // The caller fills these in completely.
  RunDisc& addDisc(Run& run) {
    ++run.count;
    discs_.keep(1);
    return discs_[discs_.size() - 1];
  }
  RunSprite* roomForSprites(std::size_t count) { return sprites_.room(count); }
  void keepSprites(Run& run, std::size_t count) {
    run.count += static_cast<std::uint32_t>(count);
    sprites_.keep(count);
  }
  void addCell(Run& run, const SpriteCell& cell);

  std::span<const Run* const> spriteRuns() const { return spriteRuns_; }
  std::span<const SpriteCell> cells() const { return cells_.all(); }
  std::span<const RunDisc> discsOf(const Run& run) const { return discs_.all().subspan(run.first, run.count); }
  /// Those of a batch have yet to be placed.
  std::span<const RunSprite> spritesOf(const Run& run) const {
    return {run.batch ? run.batch->sprites : sprites_.all().data() + run.first, run.count};
  }
  std::span<const SpriteCell> cellsOf(const Run& run) const {
    return cells_.all().subspan(run.firstCell, run.cellCount);
  }
  /// In the target's pixels.
  GESSO_ALWAYS_INLINE RunSprite spriteAt(const Run& run, std::uint32_t index) const {
    return run.batch ? run.batch->place(run.batch->sprites[index]) : sprites_[run.first + index];
  }

  // Layers

  std::span<const Layer* const> layers() const { return layers_; }
  std::span<const BlurredLayer> blurredLayers() const { return blurredLayers_; }
  /// Those that paint with a layer. The CPU tells them where it has put its pixels.
  std::span<ImageSource* const> layerSources() const { return layerSources_; }

  /// The commands from here on are a layer's. Returns what `closeLayer` takes.
  std::size_t openLayer() {
    latest_ = nullptr;
    return commands_.size();
  }
  /// The layer's box holds `least`, and all that its commands draw. Null if that is nothing.
  const Layer* closeLayer(std::size_t first, const Box& least = {});
  /// Forgets the commands from `first` on.
  void dropCommands(std::size_t first) {
    latest_ = nullptr;
    commands_.shrinkTo(first);
  }
  /// Gives it its level and its index.
  const Layer* addLayer(Layer layer);
  /// The pixels of `target`, which must not change while the list holds it.
  const Layer* layerOf(const std::shared_ptr<DeviceTarget>& target);
  void addBlurredLayer(const BlurredLayer& job) { blurredLayers_.push_back(job); }
  void noteLayerSource(ImageSource* source) { layerSources_.push_back(source); }

  /// For whatever commands point to, until the list is cleared.
  Arena& arena() { return arena_; }
  Mask allocateMask(int width, int height);

  /// Holds `object`, which takes about `bytes`, until the list is cleared.
  template <typename T>
  void keepAlive(const std::shared_ptr<T>& object, std::size_t bytes) {
    const void*& recent =
        recentlyKept_[(reinterpret_cast<std::uintptr_t>(object.get()) * 0x9e3779b1U >> 12) % recentlyKept_.size()];
    if (recent == object.get()) return;
    recent = object.get();
    kept_.emplace_back(object);
    // One huge atlas, which its owner holds anyway, must not make every draw flush.
    heldBytes_ += std::min(bytes, maxBytes / 8);
  }

  /// The same, and returns what `held` takes.
  std::size_t hold(std::shared_ptr<const void> object) {
    kept_.push_back(std::move(object));
    return kept_.size() - 1;
  }
  const std::shared_ptr<const void>& held(std::size_t index) const { return kept_[index]; }
  /// What it holds now no longer counts towards `full`, as rendering would not free it.
  void forgiveBytes() { heldBytes_ = 0; }

  /// Keeps the masks that `sheet` now holds for as long as the commands.
  void useGlyphs(const std::shared_ptr<GlyphSheet>& sheet) {
    keepAlive(sheet, GlyphSheet::capacity);
    glyphs_ = sheet->view();
  }

  void clear();

 private:
  static constexpr std::size_t cachedCommands = std::size_t{12} << 10;
  static constexpr std::size_t maxBytes = std::size_t{64} << 20;

  void expect(std::size_t lines);
  Box inkOf(const Command& command) const;
  bool narrow(Command& command, const Box& box);

  Pile<Command> commands_;
  Command* latest_ = nullptr;
  std::size_t maxCommands_ = cachedCommands;
  Pile<RunDisc> discs_;
  std::size_t discRoom_ = 0;
  Pile<RunSprite> sprites_;
  std::size_t heldBytes_ = 0;
  Arena arena_;
  Pile<SpriteCell> cells_;
  std::vector<const Run*> spriteRuns_;
  std::vector<PathShape> shapes_;
  std::vector<BlurredShape> blurredShapes_;
  std::vector<const Layer*> layers_;
  std::vector<BlurredLayer> blurredLayers_;
  std::vector<ImageSource*> layerSources_;
  const Layer* latestTarget_ = nullptr;
  std::vector<std::shared_ptr<const void>> kept_;
  std::array<const void*, 64> recentlyKept_{};
  GlyphSheet::View glyphs_;
  std::size_t expectedLines_ = 0;
};

}  // namespace gesso
