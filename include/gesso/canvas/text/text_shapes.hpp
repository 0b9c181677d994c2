#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/canvas/path/path2d.hpp>

#include <string>
#include <vector>

namespace gesso {

/// A colour emoji, which has no outline.
struct TextPicture {
  Image image{};
  Transform placement{};  ///< From its pixels to the space of the outlines.
};

/// Some text where it was laid out: a cluster, a word, a line or all of it.
struct TextShape {
  std::string text{};
  Path2D outline{};  ///< For the non-zero rule.
  std::vector<TextPicture> pictures{};
  /// The room that it takes: its advance by the font's height. On a path, the bounds of that once it is turned.
  Rect box{};
  Vec2 origin{};  ///< Where its leftmost cluster starts on the alphabetic baseline; of all the text, its first line's.
  double rotation = 0;  ///< Of the baseline there; 0 except on a path.
  int word = 0;         ///< The index of the word in which it starts.
  int line = 0;         ///< Likewise.
};

/// Text as a whole, and taken apart. Each list is in reading order, and leaves out spaces and empty lines. It depends
/// on the machine's fonts, so use it in `draw`, never in `update`.
///
///     for (const TextShape& letter : canvas.textShapes("Hello", {40, 90}).clusters) {
///       canvas.setFillStyle(Color::hsl(letter.box.x, 0.7, 0.6));
///       canvas.fillText(letter);
///     }
struct TextShapes : TextShape {
  /// What a reader takes for one letter: a character with its marks, a ligature or an emoji.
  std::vector<TextShape> clusters{};
  /// They end wherever a line may, so in Chinese most are one character.
  std::vector<TextShape> words{};
  std::vector<TextShape> lines{};
};

}  // namespace gesso
