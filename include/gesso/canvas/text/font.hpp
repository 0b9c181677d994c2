#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/fields.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gesso {

namespace detail {
struct FontOrigin;
}

/// Which font of a file to load, and what to call it.
struct FontOptions {
  std::string family{};  ///< The name that font strings will use. Empty means the font's own.
  int index = 0;         ///< Which font of a collection (TTC).
};

/// A loaded font. Every canvas knows it by its family name, ahead of any installed font of that name, until the
/// program ends. Load bold and italic files under the same name, and font strings choose among them.
class Font {
 public:
  /// No font yet. It stands for `sans-serif`.
  Font() = default;

  /// The name that font strings know it by.
  const std::string& family() const;
  /// A string for `Canvas::setFont`, such as `16px "Press Start"`. It chooses this font, whatever others share its
  /// family.
  std::string css(double size) const;
  /// The size at which a bitmap font's pixels are one pixel each. 0 for any other font.
  int pixelSize() const;

 private:
  friend struct FontAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Font>);

  const detail::FontOrigin* origin_ = nullptr;  // Lasts as long as the program, like the font itself.
};

/// Loads a TTF, OTF or TTC file of up to 256 MiB. `path` is UTF-8. Safe on any thread.
Result<Font> loadFont(std::string_view path, const FontOptions& options);
/// The same with the default options, as a loader for `Assets`.
inline Result<Font> loadFont(std::string_view path) { return loadFont(path, {}); }

/// The same for a font in memory, which is copied. `name` starts any error message.
Result<Font> decodeFont(std::span<const std::uint8_t> bytes, std::string_view name, const FontOptions& options = {});

}  // namespace gesso
