#pragma once

// A tiny font, and pictures as text.

#include <gesso/canvas/bitmap_font/bitmap_font.hpp>
#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/image/image_file.hpp>

#include "support/temp_folder.hpp"

namespace gesso::test {

/// A letter for each pixel: `.` is clear, `#` white, `k` black, `r`, `g` and `b` the primaries, and `?` anything else.
using Rows = std::vector<std::string>;

inline constexpr std::pair<char, Color> rowColors[] = {{'.', {0, 0, 0, 0}}, {'#', {255, 255, 255}}, {'k', {0, 0, 0}},
                                                       {'r', {255, 0, 0}},  {'g', {0, 255, 0}},     {'b', {0, 0, 255}}};

inline ImageData pixelsOfRows(const Rows& rows) {
  ImageData pixels(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      for (const auto& [letter, color] : rowColors) {
        if (rows[y][x] == letter) pixels.setPixel(x, y, color);
      }
    }
  }
  return pixels;
}

inline Rows rowsOf(const Canvas& canvas) {
  const ImageData pixels = canvas.toImage().toImageData();
  Rows rows(pixels.height(), std::string(pixels.width(), '?'));
  for (int y = 0; y < pixels.height(); ++y) {
    for (int x = 0; x < pixels.width(); ++x) {
      for (const auto& [letter, color] : rowColors) {
        if (pixels.pixel(x, y) == color) rows[y][x] = letter;
      }
    }
  }
  return rows;
}

/// "L", "T", "j" and "o" at 4px, with a row below the baseline. They advance by 3, 4, 2 and 4, and a space by 2.
inline Font tinyFont() {
  const TempFolder folder;
  (void)savePng(pixelsOfRows({"#..###.#.###",  //
                              "#...#....#.#",  //
                              "##..#..#.###",  //
                              ".......#...."}),
                folder / "tiny.png");
  return *loadGridFont(folder / "tiny.png",
                       {.cellWidth = 3, .cellHeight = 4, .descent = 1, .proportional = true, .characters = "LTjo"});
}

/// It writes in white, from the top of the line.
inline Canvas canvasWith(const Font& font, int width, int height, const CanvasOptions& options = {}) {
  Canvas canvas(width, height, options);
  canvas.setFont(font.css(font.pixelSize()));
  canvas.setFillStyle("white");
  canvas.setTextBaseline("top");
  return canvas;
}

}  // namespace gesso::test
