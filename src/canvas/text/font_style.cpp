// The CSS `font` shorthand, and the lengths of `letterSpacing` and `wordSpacing`.

#include "canvas/text/font_style.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>

#include "canvas/text/cache.hpp"
#include "sim/core/mutex.hpp"
#include "sim/css/units.hpp"

namespace gesso::text {
namespace {

using css::Numeric;
using css::Scanner;

constexpr std::size_t maxFontBytes = 4096;
constexpr double maxFontSize = 10000;  // Where Chromium stops, too.

// In the order of FontStretch.
constexpr std::string_view stretchNames[] = {"ultra-condensed", "extra-condensed", "condensed",
                                             "semi-condensed",  "normal",          "semi-expanded",
                                             "expanded",        "extra-expanded",  "ultra-expanded"};
constexpr int stretchPercentages[] = {50, 63, 75, 87, 100, 113, 125, 150, 200};

constexpr std::string_view genericKeywords[] = {"serif",   "sans-serif", "monospace", "cursive",
                                                "fantasy", "system-ui",  "emoji",     "math"};
constexpr std::string_view reservedWords[] = {"inherit", "initial", "unset", "revert", "revert-layer", "default"};
constexpr std::string_view systemFonts[] = {"caption", "icon", "menu", "message-box", "small-caption", "status-bar"};

struct NamedSize {
  std::string_view name;
  double pixels;
};
constexpr NamedSize namedSizes[] = {{"xx-small", 9},
                                    {"x-small", 10},
                                    {"small", 13},
                                    {"medium", 16},
                                    {"large", 18},
                                    {"x-large", 24},
                                    {"xx-large", 32},
                                    {"xxx-large", 48},
                                    {"larger", css::defaultFontSize * 1.2},
                                    {"smaller", css::defaultFontSize / 1.2}};

/// The index of `word` among `keywords`, or -1.
int indexOf(std::string_view word, std::span<const std::string_view> keywords) {
  const auto found = std::ranges::find_if(keywords, [&](std::string_view each) { return css::matches(word, each); });
  return found == keywords.end() ? -1 : static_cast<int>(found - keywords.begin());
}

/// Takes the next number if `accept` likes it.
template <typename Accept>
std::optional<Numeric> takeNumeric(Scanner& scanner, const Accept& accept) {
  Scanner ahead = scanner;
  const std::optional<Numeric> number = ahead.numeric();
  if (!number || !accept(*number)) return std::nullopt;
  scanner = ahead;
  return number;
}

bool readSlant(Scanner& scanner, FontStyle& font) {
  if (scanner.keyword("italic")) return font.italic = true;
  if (!scanner.keyword("oblique")) return false;
  const auto angle =
      takeNumeric(scanner, [](const Numeric& n) { return std::abs(css::toDegrees(n).value_or(91)) <= 90; });
  font.italic = !angle || angle->value != 0;
  return true;
}

bool readCaps(Scanner& scanner, FontStyle& font) {
  if (!scanner.keyword("small-caps")) return false;
  font.caps = FontVariantCaps::SmallCaps;
  return true;
}

bool readWeight(Scanner& scanner, FontStyle& font) {
  const auto isWeight = [](const Numeric& n) { return n.isNumber() && n.value >= 1 && n.value <= 1000; };
  if (scanner.keyword("bold") || scanner.keyword("bolder")) {
    font.weight = 700;
  } else if (scanner.keyword("lighter")) {
    font.weight = 100;
  } else if (const std::optional<Numeric> weight = takeNumeric(scanner, isWeight)) {
    font.weight = static_cast<int>(weight->value);
  } else {
    return false;
  }
  return true;
}

bool readStretch(Scanner& scanner, FontStyle& font) {
  Scanner ahead = scanner;
  const int index = indexOf(ahead.identifier(), stretchNames);
  if (index < 0) return false;
  scanner = ahead;
  font.stretch = static_cast<FontStretch>(index);
  return true;
}

/// Up to four words in any order, each of a different kind or `normal`.
void readWordsBeforeSize(Scanner& scanner, FontStyle& font) {
  bool (*unused[])(Scanner&, FontStyle&) = {readSlant, readCaps, readWeight, readStretch};
  for (int word = 0; word < 4; ++word) {
    if (scanner.keyword("normal")) continue;
    const auto reader = std::ranges::find_if(unused, [&](auto read) { return read && read(scanner, font); });
    if (reader == std::end(unused)) return;
    *reader = nullptr;
  }
}

std::optional<double> readSize(Scanner& scanner) {
  for (const NamedSize& size : namedSizes) {
    if (scanner.keyword(size.name)) return size.pixels;
  }
  const std::optional<Numeric> size = scanner.numeric();
  if (!size || size->value < 0) return std::nullopt;
  return size->isPercentage() ? size->value / 100 * css::defaultFontSize : css::toPixels(*size, css::defaultFontSize);
}

/// A canvas has no use for the line height, but it must be valid.
bool skipLineHeight(Scanner& scanner) {
  const auto isHeight = [](const Numeric& n) {
    return n.value >= 0 && (n.isNumber() || n.isPercentage() || css::toPixels(n, 0));
  };
  return !scanner.delimiter('/') || scanner.keyword("normal") || takeNumeric(scanner, isHeight);
}

std::optional<FamilyName> readFamily(Scanner& scanner) {
  if (const std::optional<std::string_view> quoted = scanner.string()) return FamilyName{css::unescape(*quoted)};
  std::string name = css::unescape(scanner.identifier());
  if (name.empty()) return std::nullopt;
  if (const int index = indexOf(name, genericKeywords); index >= 0) {
    return FamilyName{std::string(genericKeywords[index]), true};
  }
  for (std::string_view word; !(word = scanner.identifier()).empty();) name += ' ' + css::unescape(word);
  if (indexOf(name, reservedWords) >= 0) return std::nullopt;
  return FamilyName{std::move(name)};
}

std::optional<FontStyle> readFont(std::string_view text) {
  Scanner scanner(text);
  if (Scanner ahead = scanner; indexOf(ahead.identifier(), systemFonts) >= 0 && ahead.atEnd()) {
    return FontStyle{.families = {{"system-ui", true}}, .size = 16};
  }
  FontStyle font;
  readWordsBeforeSize(scanner, font);
  const std::optional<double> size = readSize(scanner);
  if (!size || !skipLineHeight(scanner)) return std::nullopt;
  font.size = std::min(*size, maxFontSize);
  do {
    std::optional<FamilyName> family = readFamily(scanner);
    if (!family) return std::nullopt;
    font.families.push_back(std::move(*family));
  } while (scanner.delimiter(','));
  if (!scanner.atEnd()) return std::nullopt;
  return font;
}

}  // namespace

std::shared_ptr<const FontStyle> parseFont(std::string_view css) {
  static Cache<FontStyle> cache(2 << 20);
  static std::atomic<std::uint64_t> lastId;
  if (css.size() > maxFontBytes) return nullptr;
  return cache.get(css, {}, [&](std::size_t& bytes) -> std::shared_ptr<const FontStyle> {
    std::optional<FontStyle> font = readFont(css);
    if (!font) return nullptr;
    font->id = ++lastId;
    bytes += css.size() + font->families.capacity() * sizeof(FamilyName);
    return std::make_shared<const FontStyle>(std::move(*font));
  });
}

std::string quoteFamily(std::string_view name) {
  const bool oneWord = !name.empty() && Scanner(name).identifier() == name && name.find('\\') == std::string_view::npos;
  if (oneWord && indexOf(name, genericKeywords) < 0 && indexOf(name, reservedWords) < 0) return std::string(name);
  std::string quoted = "\"";
  for (const unsigned char c : name) {
    if (c < ' ') {
      quoted += {'\\', "01"[c >> 4], "0123456789abcdef"[c & 15], ' '};
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += static_cast<char>(c);
  }
  return quoted + '"';
}

std::string serialize(const FontStyle& font) {
  std::string text = font.italic ? "italic " : "";
  if (font.weight != 400) text += font.weight == 700 ? "bold " : std::to_string(font.weight) + ' ';
  if (font.caps == FontVariantCaps::SmallCaps) text += "small-caps ";
  text += css::formatNumber(font.size) + "px";
  const char* separator = " ";
  for (const FamilyName& family : font.families) {
    text += separator + (family.generic ? family.name : quoteFamily(family.name));
    separator = ", ";
  }
  return text;
}

double sizeOf(const FontStyle& font) { return font.size; }
FontStretch stretchOf(const FontStyle& font) { return font.stretch; }
FontVariantCaps capsOf(const FontStyle& font) { return font.caps; }

const FontStyle& fontOf(const Style& style) {
  if (style.font) return *style.font;
  static const FontStyle standard{.families = {{"sans-serif", true}}, .size = css::defaultFontSize};
  return standard;
}

FaceTraits traitsOf(const Style& style) {
  const FontStyle& font = fontOf(style);
  return {.weight = font.weight,
          .width = stretchPercentages[static_cast<int>(style.stretch)],
          .italic = font.italic,
          .size = static_cast<int>(std::ceil(font.size))};
}

const std::string* keepLanguage(std::string_view tag) {
  static detail::Mutex& mutex = *new detail::Mutex;
  static auto& tags = *new std::set<std::string, std::less<>>;
  const std::lock_guard lock(mutex);
  if (const auto known = tags.find(tag); known != tags.end()) return &*known;
  const auto isAllowed = [](char c) {
    return c == '-' || c == '_' || (c >= '0' && c <= '9') || (css::toLower(c) >= 'a' && css::toLower(c) <= 'z');
  };
  return tag.size() <= 64 && tags.size() < 1000 && std::ranges::all_of(tag, isAllowed) ? &*tags.emplace(tag).first
                                                                                       : nullptr;
}

std::optional<Spacing> Spacing::parse(std::string_view css) {
  Scanner scanner(css);
  const std::optional<Numeric> length = scanner.numeric();
  if (!length || !scanner.atEnd() || !css::toPixels(*length, 0)) return std::nullopt;
  return length->isNumber() ? Spacing{} : Spacing{length->value, css::lengthUnit(length->unit)};
}

std::string Spacing::toString() const { return css::formatNumber(value) + std::string(unit); }

double toPixels(const Spacing& spacing, double fontSize) {
  return spacing.value == 0 ? 0 : css::toPixels({spacing.value, spacing.unit}, fontSize).value_or(0);
}

}  // namespace gesso::text
