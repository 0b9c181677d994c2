#pragma once

// Fonts that are made of pixels. Once loaded, each is a family like any other:
//
//     const Result<Font> font = loadBitmapFont("assets/tiny.fnt");
//     canvas.setFont(font->css(2 * font->pixelSize()));
//     canvas.fillText("Ready?", 20, 40);

#include <gesso/canvas/text/font.hpp>

namespace gesso {

/// What to call a BMFont.
struct BitmapFontOptions {
  std::string family{};  ///< The name that font strings will use. Empty means the font's own.
};

/// Loads a BMFont file in the text, XML or binary form, and the pages that it names. Safe on any thread.
Result<Font> loadBitmapFont(std::string_view path, const BitmapFontOptions& options);
/// The same with the default options, as a loader for `Assets`.
inline Result<Font> loadBitmapFont(std::string_view path) { return loadBitmapFont(path, {}); }

/// How the letters lie in the image of a grid font. Lengths are in pixels.
struct GridFontOptions {
  std::string family{};  ///< The name that font strings will use. Empty means the file's, without its ending.
  int cellWidth = 8;
  int cellHeight = 8;         ///< Also the font's `pixelSize`.
  int descent = 0;            ///< How many rows of a cell lie below the baseline.
  bool proportional = false;  ///< Whether a letter is as wide as its ink and one pixel, rather than as its cell.
  /// One for each cell, row by row; a line end skips the rest of a row. Empty means ASCII from the space on.
  std::string characters{};
  int margin = 0;   ///< Round the whole grid.
  int spacing = 0;  ///< Between cells.
};

/// Loads an image of letters in equal cells. If it has no transparency, its commonest colour is the background.
/// Safe on any thread.
Result<Font> loadGridFont(std::string_view path, const GridFontOptions& options);
/// The same with the default options, as a loader for `Assets`.
inline Result<Font> loadGridFont(std::string_view path) { return loadGridFont(path, {}); }

}  // namespace gesso
