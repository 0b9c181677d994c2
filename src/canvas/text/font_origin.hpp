#pragma once

#include <gesso/canvas/text/font.hpp>

#include <optional>

#include "sim/state/resource.hpp"

namespace gesso {

/// What a save holds of a font.
struct detail::FontOrigin {
  /// The fields of `GridFontOptions`, whose module comes after this one.
  struct Grid {
    int cellWidth = 0;
    int cellHeight = 0;
    int descent = 0;
    bool proportional = false;
    std::string characters{};
    int margin = 0;
    int spacing = 0;

    friend bool operator==(const Grid&, const Grid&) = default;
  };

  std::string family{};
  std::string file{};  ///< Empty for a font from memory.
  int index = 0;
  std::uint64_t digest = 0;  ///< Of a font from memory.
  bool bitmap = false;
  std::optional<Grid> grid{};  ///< A bitmap font without one is a BMFont file.

  friend bool operator==(const FontOrigin&, const FontOrigin&) = default;
};

namespace text {

/// Null in a program that loads no bitmap fonts. Saves find it here, so that such a program links no reader for them.
inline Result<Font> (*linkedBitmapLoader)(const std::string& path, const detail::FontOrigin& origin,
                                          detail::LoadBudget& budget) = nullptr;

}  // namespace text
}  // namespace gesso
