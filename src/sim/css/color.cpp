// Programs set a colour from a string for every particle, so the forms that they print are read here directly, with
// no branch on a digit's value or a number's length. All else goes through the scanner, with the same results.

#include "sim/css/color.hpp"

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/core/warning.hpp>

#include <bit>
#include <cstring>

#include "sim/core/hints.hpp"
#include "sim/math/color_math.hpp"

namespace gesso::css {
namespace {

static_assert(std::endian::native == std::endian::little, "text is read eight bytes at a time");

/// A colour's four bytes, or `noColor`.
using PackedColor = std::int64_t;
constexpr PackedColor noColor = -1;

PackedColor pack(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a) {
  return r | g << 8 | b << 16 | a << 24;
}
PackedColor pack(Color color) { return pack(color.r, color.g, color.b, color.a); }

std::optional<Color> unpack(PackedColor packed) {
  if (packed == noColor) return std::nullopt;
  return std::bit_cast<Color>(static_cast<std::uint32_t>(packed));
}

/// -1 for other characters, which then makes any value built from it negative.
constexpr auto hexDigitValues = [] {
  std::array<std::int8_t, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 10; ++i) values['0' + i] = static_cast<std::int8_t>(i);
  for (int i = 0; i < 6; ++i) values['a' + i] = values['A' + i] = static_cast<std::int8_t>(10 + i);
  return values;
}();

GESSO_ALWAYS_INLINE inline PackedColor readHex(std::string_view digits) {
  const auto byte = [&](int high, int low) {
    return hexDigitValues[static_cast<unsigned char>(digits[high])] * 16 |
           hexDigitValues[static_cast<unsigned char>(digits[low])];
  };
  const auto checked = [](int r, int g, int b, int a) { return (r | g | b | a) < 0 ? noColor : pack(r, g, b, a); };
  if (digits.size() == 6) return checked(byte(0, 1), byte(2, 3), byte(4, 5), 255);
  if (digits.size() == 3) return checked(byte(0, 0), byte(1, 1), byte(2, 2), 255);
  if (digits.size() == 8) return checked(byte(0, 1), byte(2, 3), byte(4, 5), byte(6, 7));
  if (digits.size() == 4) return checked(byte(0, 0), byte(1, 1), byte(2, 2), byte(3, 3));
  return noColor;
}

/// Reads unsigned decimals and punctuation from a text of at least eight bytes. A mismatch only sets a flag.
class PlainArguments {
 public:
  PlainArguments(std::string_view text, std::size_t start) : text_(text), at_(start) {}

  /// Whether everything asked for was there, and is followed by ")" and the end.
  bool closed() const { return matched_ && at_ + 1 == text_.size() && text_.back() == ')'; }

  GESSO_ALWAYS_INLINE bool take(char which) {
    if (at_ >= text_.size() || text_[at_] != which) return false;
    ++at_;
    return true;
  }
  GESSO_ALWAYS_INLINE void expect(char which) { matched_ &= take(which); }
  GESSO_ALWAYS_INLINE void expectComma() {
    expect(',');
    take(' ');
  }

  /// A whole number of up to three digits, clamped to 255.
  GESSO_ALWAYS_INLINE std::uint32_t channel() {
    const std::uint32_t digits = at_ + 4 <= text_.size() ? digitValuesAt<std::uint32_t>(at_) : peekDigitValues();
    const int count = std::countr_zero(static_cast<std::uint32_t>(nonDigits(digits)) | 0x80000000U) / 8;
    matched_ &= count > 0;
    at_ += count;
    return std::min(threeDigits(digits << 8 * (3 - count)), 255U);
  }

  /// Up to seven digits on each side of the point. The one division rounds just as a full parser does.
  GESSO_ALWAYS_INLINE double decimal() {
    static constexpr double powersOfTen[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
    int count = 0;
    double value = digits(count);
    if (take('.')) {
      const double fraction = digits(count);
      value = (value * powersOfTen[count] + fraction) / powersOfTen[count];
    }
    matched_ &= count > 0;
    return value;
  }

  GESSO_ALWAYS_INLINE std::uint32_t optionalAlpha() {
    if (!take(',')) return 255;
    take(' ');
    // "0." and up to three decimals can be read from the end of the text, in whole numbers.
    const std::size_t decimals = text_.size() - at_ - 3;
    if (decimals - 1 > 2 || std::memcmp(&text_[at_], "0.", 2) != 0) return toByte(decimal());
    const std::uint32_t digits = digitValuesAt<std::uint32_t>(text_.size() - 5) >> 8 * (4 - decimals);
    matched_ &= nonDigits(digits) == 0;
    at_ = text_.size() - 1;
    return (threeDigits(digits) * 255 + 500) / 1000;
  }

 private:
  static std::uint32_t threeDigits(std::uint32_t values) {
    return (values & 15) * 100 + (values >> 8 & 15) * 10 + (values >> 16 & 15);
  }

  template <typename Word>
  Word digitValuesAt(std::size_t index) const {
    Word bytes = 0;
    std::memcpy(&bytes, text_.data() + index, sizeof bytes);
    return bytes ^ static_cast<Word>(0x3030303030303030);
  }

  static std::uint64_t nonDigits(std::uint64_t values) {
    return ((values + 0x7676767676767676) | values) & 0x8080808080808080;
  }

  /// The next eight bytes, with each digit turned into its value. Past the end there are no digits.
  GESSO_ALWAYS_INLINE std::uint64_t peekDigitValues() const {
    const std::size_t from = std::min(at_, text_.size() - 8);
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text_.data() + from, 8);
    return (bytes >> std::min<std::size_t>(8 * (at_ - from), 63)) ^ 0x3030303030303030;
  }

  /// Takes up to seven digits, and sums them in pairs, fours and eights.
  GESSO_ALWAYS_INLINE std::int32_t digits(int& count) {
    std::uint64_t values = peekDigitValues();
    count = std::countr_zero(nonDigits(values) | std::uint64_t{1} << 63) / 8;
    at_ += count;
    values = values << 8 * (7 - count) << 8;
    values = (values * 10 + (values >> 8)) & 0x00ff00ff00ff00ff;
    values = (values * 100 + (values >> 16)) & 0x0000ffff0000ffff;
    return static_cast<std::int32_t>(values * 10000 + (values >> 32));
  }

  std::string_view text_;
  std::size_t at_;
  bool matched_ = true;
};

GESSO_NEVER_INLINE PackedColor readPlainRgb(std::string_view css) {
  PlainArguments in(css, 3);
  in.take('a');
  in.expect('(');
  const std::uint32_t red = in.channel();
  in.expectComma();
  const std::uint32_t green = in.channel();
  in.expectComma();
  const std::uint32_t blue = in.channel();
  const std::uint32_t alpha = in.optionalAlpha();
  return in.closed() ? pack(red, green, blue, alpha) : noColor;
}

GESSO_NEVER_INLINE PackedColor readPlainHsl(std::string_view css) {
  PlainArguments in(css, 3);
  in.take('a');
  in.expect('(');
  const double hue = in.decimal();
  const bool commas = in.take(',');
  if (!in.take(' ') && !commas) return noColor;
  const double saturation = in.decimal();
  in.expect('%');
  commas ? in.expectComma() : in.expect(' ');
  const double lightness = in.decimal();
  in.expect('%');
  const std::uint32_t alpha = commas ? in.optionalAlpha() : 255;
  const Channels rgb = hslToRgb(hue, saturation / 100, lightness / 100);
  return in.closed() ? pack(toByte(rgb[0]), toByte(rgb[1]), toByte(rgb[2]), alpha) : noColor;
}

GESSO_NEVER_INLINE PackedColor readAnyForm(std::string_view css) {
  if (const Color* named = findNamedColor(css)) return pack(*named);
  Scanner scanner(css);
  const std::optional<Color> color = readColor(scanner);
  return color && scanner.atEnd() ? pack(*color) : noColor;
}

}  // namespace

std::optional<Color> readColor(Scanner& scanner) {
  if (const std::string_view digits = scanner.hash(); !digits.empty()) return unpack(readHex(digits));
  if (const std::string_view name = scanner.function(); !name.empty()) return readColorFunction(name, scanner);
  const Color* named = findNamedColor(scanner.identifier());
  return named ? std::optional(*named) : std::nullopt;
}

std::int64_t parseColorBytes(std::string_view css) {
  PackedColor color = noColor;
  if (css.starts_with('#')) {
    color = readHex({css.data() + 1, css.size() - 1});
  } else if (css.size() >= 8 && std::memcmp(css.data(), "rgb", 3) == 0) {
    color = readPlainRgb(css);
  } else if (css.size() >= 8 && std::memcmp(css.data(), "hsl", 3) == 0) {
    color = readPlainHsl(css);
  }
  return color != noColor ? color : readAnyForm(css);
}

}  // namespace gesso::css

namespace gesso {

std::int64_t Color::parseToBytes(std::string_view css) { return css::parseColorBytes(css); }

Color::Color(std::string_view css) {
  if (const std::optional<Color> color = parse(css)) {
    *this = *color;
  } else {
    warnOnce('"' + std::string(css) + "\" is not a CSS colour, so black is used");
  }
}

}  // namespace gesso
