#pragma once

#include <gesso/engine/sprites/sprite_sheet.hpp>

#include "engine/documents/document_origin.hpp"

#include <map>

namespace gesso {

using detail::SheetData;

/// A file, or else a grid and its clips.
struct SheetOrigin {
  assets::DocumentOrigin document{};
  std::optional<SpriteGrid> grid{};
  std::vector<NamedClip> clips{};
};

struct detail::SheetData {
  std::vector<SheetFrame> frames;
  std::vector<SheetTag> tags;
  std::vector<SheetSlice> slices;
  std::map<std::string, int, std::less<>> frameByName;
  std::map<std::string, int, std::less<>> tagByName;
  double scale = 1;
  /// One for each tag, and a last for every frame. A cell's column is the index of its frame.
  std::vector<FlipbookClip> clips;
  assets::DocumentOrigin origin;
  std::optional<SpriteGrid> grid;
  std::vector<NamedClip> gridClips;

  SheetTag& addTag(SheetTag tag) {
    tagByName.emplace(tag.name, tags.size());
    return tags.emplace_back(std::move(tag));
  }
};

/// With the durations of the sheet's frames.
FlipbookClip clipOfTag(const SheetData& sheet, const SheetTag& tag);
FlipbookClip clipOfEveryFrame(const SheetData& sheet);

/// False, and reported, unless it is a count or `forever`.
bool checkPasses(int passes);
/// Has `flipbook` play a tag, from its start unless `playing` names it already. False, and reported, if there is none.
bool playTag(const SpriteSheet& sheet, std::string_view tag, const TagOptions& options, std::string& playing,
             Flipbook& flipbook);

struct SheetAccess {
  using Value = SpriteSheet;
  using Data = SheetData;
  static constexpr const char* name = "sheet";
  static constexpr auto load = loadSheet;

  static const std::shared_ptr<const Data>& data(const SpriteSheet& sheet) { return sheet.data_; }
  static SpriteSheet share(std::shared_ptr<const Data> data) {
    SpriteSheet sheet;
    sheet.data_ = std::move(data);
    return sheet;
  }
};

}  // namespace gesso
