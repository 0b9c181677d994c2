#pragma once

#include <gesso/canvas/context/canvas.hpp>

#include <bitset>
#include <string_view>

namespace pinball {

using namespace gesso;

/// The panel of orange dots above the table.
class Display {
 public:
  static constexpr int columns = 144;
  static constexpr int rows = 20;

  /// Capitals, digits and a few signs, 7 dots high times `scale`, from row `top`.
  void print(std::string_view text, TextAlign align, int top, int scale = 1);
  void invert() { lit_.flip(); }
  void draw(Canvas& canvas) const;

 private:
  std::bitset<std::size_t{columns} * rows> lit_;
};

}  // namespace pinball
