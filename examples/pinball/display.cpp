#include "display.hpp"

#include <gesso/engine/draw/shapes.hpp>

#include <vector>

namespace pinball {
namespace {

constexpr int glyphRows = 7;
constexpr int glyphAdvance = 6;
constexpr int glyphsPerStrip = 14;
constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,+/:-!";
// clang-format off
constexpr std::string_view strips[] = {
    ".###. ####. .###. ####. ##### ##### .###. #...# .###. ..### #...# #.... #...# #...#",
    "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.## ##..#",
    "#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.# ##..#",
    "##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.# #.#.#",
    "#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...# #..##",
    "#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...# #..##",
    "#...# ####. .###. ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...# #...#",

    ".###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### .###. ..#..",
    "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# #...# .##..",
    "#...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #...# ..#..",
    "#...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #...# ..#..",
    "#...# #.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#... #...# ..#..",
    "#...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #.... #...# ..#..",
    ".###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###.",

    ".###. ####. ...#. ##### .###. ##### .###. .###. ..... ..... ....# ..... ..... ..#..",
    "#...# ....# ..##. #.... #.... ....# #...# #...# ..... ..#.. ....# ..... ..... ..#..",
    "....# ....# .#.#. ####. #.... ...#. #...# #...# ..... ..#.. ...#. ..#.. ..... ..#..",
    "..##. .###. #..#. ....# ####. ..#.. .###. .#### ..... ##### ..#.. ..... .###. ..#..",
    ".#... ....# ##### ....# #...# ..#.. #...# ....# ..... ..#.. .#... ..#.. ..... ..#..",
    "#.... ....# ...#. #...# #...# ..#.. #...# ....# ..#.. ..#.. #.... ..... ..... .....",
    "##### ####. ...#. .###. .###. ..#.. .###. .###. .#... ..... #.... ..... ..... ..#.."};
// clang-format on

bool isInked(char letter, int column, int row) {
  const std::size_t glyph = alphabet.find(letter);
  return glyph != std::string_view::npos && column < glyphAdvance - 1 &&
         strips[glyph / glyphsPerStrip * glyphRows + row][glyph % glyphsPerStrip * glyphAdvance + column] == '#';
}

}  // namespace

void Display::print(std::string_view text, TextAlign align, int top, int scale) {
  const int width = (static_cast<int>(text.size()) * glyphAdvance - 1) * scale;
  const int left = align == TextAlign::Left ? 1 : (columns - width - 1) / (align == TextAlign::Center ? 2 : 1);
  for (int y = 0; y < glyphRows * scale && top + y < rows; ++y) {
    for (int x = std::max(0, -left); x < width && left + x < columns; ++x) {
      if (isInked(text[x / scale / glyphAdvance], x / scale % glyphAdvance, y / scale)) {
        lit_.set((top + y) * columns + left + x);
      }
    }
  }
}

void Display::draw(Canvas& canvas) const {
  constexpr float pitch = 3.5F;
  fillBox(canvas, {8, 6, 524, 82}, Color("#3a3560"), 10);
  fillBox(canvas, {10, 8, 520, 78}, Color("#0d0503"), 8);
  std::vector<CircleInstance> dots;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool lit = lit_[row * columns + column];
      const CircleInstance dot{19.75F + pitch * static_cast<float>(column), 13.75F + pitch * static_cast<float>(row),
                               lit ? 1.65F : 1.2F, lit ? Color(255, 170, 60) : Color(44, 20, 8)};
      if (lit) dots.push_back({dot.x, dot.y, 4, Color(255, 90, 0, 36)});
      dots.push_back(dot);
    }
  }
  canvas.fillCircles(dots);
}

}  // namespace pinball
