#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/math/rect.hpp>

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace gesso {

/// For `Canvas::fillParagraph`: however many there are.
inline constexpr int allLetters = std::numeric_limits<int>::max();

/// A piece of a paragraph: some text, or an icon. There is no markup, so whatever a player typed is shown as it is.
///
///     canvas.fillParagraph({{name, "gold"}, " found ", coin, " 25"}, box);
struct TextSpan {
  std::string text{};            ///< Not drawn if there is an icon.
  std::optional<Color> color{};  ///< Of the text, in place of the fill style. It tints an icon.
  Image icon{};                  ///< It counts as one letter.
  Rect source{};                 ///< The part of `icon` to show; all of it if this is empty.
  GESSO_FIELDS(text, color, icon, source)

  TextSpan() = default;
  /// Text in the canvas's fill style.
  TextSpan(std::string_view words) : text(words) {}
  /// The same.
  TextSpan(const char* words) : text(words ? words : "") {}
  /// The same.
  TextSpan(std::string words) : text(std::move(words)) {}
  /// Text in a colour of its own.
  TextSpan(std::string_view words, Color ownColor) : text(words), color(ownColor) {}
  /// An icon.
  TextSpan(Image image, const Rect& part = {}) : icon(std::move(image)), source(part) {}
};

}  // namespace gesso
