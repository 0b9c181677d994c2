#pragma once

#include <gesso/sim/state/fields.hpp>

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

namespace gesso {

/// An sRGB colour with straight (not premultiplied) alpha, 8 bits a channel.
struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;
  GESSO_FIELDS(r, g, b, a)

  constexpr Color() = default;
  /// Each channel runs from 0 to 255.
  constexpr Color(std::uint8_t red, std::uint8_t green, std::uint8_t blue, std::uint8_t alpha = 255)
      : r(red), g(green), b(blue), a(alpha) {}
  /// Fractions would be cut to 0 without a word.
  template <typename R, typename G, typename B, typename A = int>
    requires(std::is_floating_point_v<std::common_type_t<R, G, B, A>>)
  Color(R, G, B, A = 255) = delete;  // Channels are whole numbers from 0 to 255; `withAlpha` takes a fraction.
  /// Lets options be written as `.color = "tomato"`. An invalid string is reported once and gives black.
  Color(const char* css) : Color(std::string_view(css ? css : "")) {}
  /// The same.
  Color(std::string_view css);
  /// The same.
  Color(const std::string& css) : Color(std::string_view(css)) {}

  /// Reads a CSS colour, such as "#4d7cff", "tomato" or "hsl(200 80% 40% / 0.5)". Nothing if it is invalid.
  static std::optional<Color> parse(std::string_view css) {
    const std::int64_t bytes = parseToBytes(css);
    if (bytes < 0) return std::nullopt;
    return std::bit_cast<Color>(static_cast<std::uint32_t>(bytes));
  }
  /// `hue` is in degrees; the others run from 0 to 1.
  static Color hsl(double hue, double saturation, double lightness, double alpha = 1);

  /// This colour with its alpha replaced by `alpha`, from 0 to 1.
  Color withAlpha(double alpha) const;
  /// As a canvas reports it: "#rrggbb" when opaque, else "rgba(r, g, b, a)".
  std::string toString() const;

  friend constexpr bool operator==(Color, Color) = default;

 private:
  // Negative if invalid. g++ returns an optional through memory, which takes longer than reading a hex colour.
  static std::int64_t parseToBytes(std::string_view css);
};

}  // namespace gesso
