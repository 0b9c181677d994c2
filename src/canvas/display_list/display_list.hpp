#pragma once

#include <memory>
#include <span>
#include <vector>

#include "canvas/display_list/arena.hpp"
#include "canvas/display_list/command.hpp"
#include "canvas/display_list/glyph_sheet.hpp"

namespace gesso {

/// Drawing that waits to be carried out, with all that it points to. Once warm, it allocates nothing.
class DisplayList {
 public:
  std::span<const Command> commands() const { return {commands_.data(), commandCount_}; }
  std::span<const PathShape> shapes() const { return shapes_; }
  std::span<const BlurredShape> blurredShapes() const { return blurredShapes_; }
  /// The sheet that the latest text took its masks from.
  const GlyphSheet::View& glyphs() const { return glyphs_; }
  bool empty() const { return commandCount_ == 0; }

  /// Whether it is time to render and clear the list, to keep memory bounded.
  bool full() const { return commandCount_ >= maxCommands || arena_.size() + heldBytes_ >= maxBytes; }

  /// Roughly what flattening the shapes will cost, in lines.
  std::size_t expectedLines() const { return expectedLines_; }

  /// Returns a command for the caller to fill in completely.
  Command& addCommand() {
    if (commandCount_ == commands_.size()) commands_.resize(2 * commandCount_ + 16);
    return commands_[commandCount_++];
  }

  /// Both take shapes whose path and style lie in the arena. `lines` is a guess at the size of the outline.
  std::uint32_t addShape(const PathShape& shape, std::size_t lines);
  void addBlurredShape(const BlurredShape& shape, std::size_t lines);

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

  /// Keeps the masks that `sheet` now holds for as long as the commands.
  void useGlyphs(const std::shared_ptr<GlyphSheet>& sheet) {
    keepAlive(sheet, GlyphSheet::capacity);
    glyphs_ = sheet->view();
  }

  void clear();

 private:
  static constexpr std::size_t maxCommands = std::size_t{12} << 10;  // So many stay in a core's own cache.
  static constexpr std::size_t maxBytes = std::size_t{64} << 20;

  void expect(std::size_t lines);

  std::vector<Command> commands_;
  std::size_t commandCount_ = 0;
  std::vector<PathShape> shapes_;
  std::vector<BlurredShape> blurredShapes_;
  std::vector<std::shared_ptr<const void>> kept_;
  std::array<const void*, 64> recentlyKept_{};
  GlyphSheet::View glyphs_;
  std::size_t heldBytes_ = 0;
  std::size_t expectedLines_ = 0;
  Arena arena_;
};

}  // namespace gesso
