#pragma once

#include <gesso/engine/sprites/sprite_grid.hpp>
#include <gesso/sim/anim/playhead.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

class Canvas;
namespace detail {
struct SheetData;
}

/// One picture of a `SpriteSheet`.
struct SheetFrame {
  std::string name{};
  Image image{};
  Rect source{};         ///< Where it is in the image.
  bool rotated = false;  ///< Whether it is stored a quarter turn clockwise.
  Vec2 size{};           ///< Before it was trimmed.
  Rect trimmed{};        ///< The part of that which is stored.
  Vec2 pivot{0.5, 0.5};  ///< From 0 to 1 across `size`.
  double duration = 0.1;
  int pack = 0;  ///< 0 if it is from the file that was loaded, else the place of its file among those that one names.
};

/// An Aseprite tag, a TexturePacker animation, or a clip of a grid.
struct SheetTag {
  std::string name{};
  std::vector<int> frames{};  ///< In the order of the first pass.
  bool pingPong = false;
  int passes = forever;  ///< How often it plays through, each way counting as one.
  std::string data{};
};

/// A named part of a frame, in the pixels of the untrimmed frame.
struct SheetSlice {
  std::string name{};
  int frame = 0;  ///< It holds from this frame until the next slice of the same name.
  Rect bounds{};
  std::optional<Rect> center{};  ///< The stretchy middle of a nine-slice, from the corner of `bounds`.
  std::optional<Vec2> pivot{};   ///< In pixels, from the corner of `bounds`.
  std::string data{};
};

/// How `SpriteSheet::draw` shows a frame.
struct SheetLook {
  bool flipX = false;  ///< About the pivot, as are scale and rotation.
  bool flipY = false;
  double scale = 1;
  double rotation = 0;
  Color tint{255, 255, 255};    ///< Multiplies the image, alpha included.
  std::optional<Vec2> pivot{};  ///< Replaces the frame's: {0, 0} is the top left, {0.5, 1} the feet.
  Color flash{0, 0, 0, 0};      ///< Covers its shape, as after a hit. The alpha is its strength.
};

/// Frames packed by Aseprite or TexturePacker, or the cells of a grid. It never changes and is cheap to copy.
/// References into it last as long as any copy does. Drawing a frame or a slice that it lacks draws nothing and is
/// reported once.
class SpriteSheet {
 public:
  /// A sheet with no frames.
  SpriteSheet();
  /// The cells of a grid, row by row, up to 65,536 of them, with a tag for each clip, and a nine-slice of its first
  /// cell, cut in thirds. A clip that is invalid, or has a cell outside the image, is reported and left out.
  explicit SpriteSheet(const SpriteGrid& grid, const std::vector<NamedClip>& clips = {});

  /// In the file's order.
  std::span<const SheetFrame> frames() const;
  /// In the file's order.
  std::span<const SheetTag> tags() const;
  /// One for each key of each slice.
  std::span<const SheetSlice> slices() const;
  /// The scale that it was exported at. Drawing takes no notice of it.
  double scale() const;

  /// The index of the first frame of that name.
  std::optional<int> findFrame(std::string_view name) const;
  /// The first of that name, or null.
  const SheetTag* findTag(std::string_view name) const;
  /// As it is in `frame`, by default the first that has it.
  const SheetSlice* findSlice(std::string_view name, std::optional<int> frame = {}) const;

  /// Draws a frame with its pivot at `position`. Its neighbours never bleed in.
  void draw(Canvas& canvas, int frame, Vec2 position, const SheetLook& look = {}) const;
  void draw(Canvas& canvas, std::string_view frame, Vec2 position, const SheetLook& look = {}) const;
  /// Stretches a slice over `box`. A nine-slice keeps the size of its corners, as far as they fit.
  void drawSlice(Canvas& canvas, std::string_view name, const Rect& box, std::optional<int> frame = {},
                 Color tint = {255, 255, 255}) const;

 private:
  friend struct SheetAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<SpriteSheet>);
  std::shared_ptr<const detail::SheetData> data_;
};

/// Reads a sheet's JSON, its image, and the other packs that it names. `path` is UTF-8. Safe on any thread.
Result<SpriteSheet> loadSheet(std::string_view path);

/// The same for JSON in memory. `path` starts any error message, and other files are found from its folder.
Result<SpriteSheet> decodeSheet(std::span<const std::uint8_t> bytes, std::string_view path);

/// How a tag is played.
struct TagOptions {
  std::optional<int> passes{};  ///< Replaces the tag's own: 1 or more, or `forever`. Another count restarts it.
};

/// Plays a tag of a sheet. It keeps only the timing, so it is a plain value: draw `frame()` with the sheet.
///
///     animation.play(sheet, "run");
///     animation.update(step.dt());                    // in update
///     sheet.draw(canvas, animation.frame(), feet);    // in draw
class SheetAnimation {
 public:
  /// Stays on frame 0.
  SheetAnimation() = default;
  /// As `play`.
  explicit SheetAnimation(const SpriteSheet& sheet, std::string_view tag = {}, const TagOptions& options = {});

  /// Shows the tag's first frame at once, unless that tag is playing: it then goes on, with this sheet's frames. An
  /// empty name means every frame. An unknown tag is reported, changes nothing and returns false.
  bool play(const SpriteSheet& sheet, std::string_view tag, const TagOptions& options = {});
  /// Plays on by `dt` seconds.
  void update(double dt) { flipbook_.update(dt); }
  /// Goes back to the tag's first frame.
  void restart() { flipbook_.restart(); }

  /// The tag's name.
  std::string_view playing() const { return tag_; }
  /// An index into the sheet's frames.
  int frame() const { return flipbook_.cell().column; }
  /// Whether its last pass is over. It stays on the last frame.
  bool finished() const { return flipbook_.finished(); }
  /// True from the update that finished it until the next.
  bool justFinished() const { return flipbook_.justFinished(); }

 private:
  static void migrate(SavedState& saved);

  std::string tag_;
  Flipbook flipbook_;
  GESSO_FIELDS(tag_, flipbook_)
};

}  // namespace gesso
