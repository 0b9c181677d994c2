#include "sim/css/scanner.hpp"
#include "sim/core/format_number.hpp"
#include "sim/core/read_real.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

namespace gesso::css {
namespace {

constexpr bool isNewline(char c) { return c == '\n' || c == '\r' || c == '\f'; }
constexpr bool isSpace(char c) { return c == ' ' || c == '\t' || isNewline(c); }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isHexDigit(char c) { return isDigit(c) || (toLower(c) >= 'a' && toLower(c) <= 'f'); }
constexpr bool isNameStart(char c) {
  return (toLower(c) >= 'a' && toLower(c) <= 'z') || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

char at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

bool startsEscape(std::string_view text, std::size_t index) {
  return at(text, index) == '\\' && index + 1 < text.size() && !isNewline(text[index + 1]);
}

/// Where the escape whose backslash is at `index` ends.
std::size_t escapeEnd(std::string_view text, std::size_t index) {
  std::size_t end = index + 1;
  while (end < index + 7 && isHexDigit(at(text, end))) ++end;
  if (end == index + 1) return std::min(end + 1, text.size());
  return isSpace(at(text, end)) ? end + 1 : end;
}

std::size_t nameEnd(std::string_view text, std::size_t index) {
  for (;;) {
    const char c = at(text, index);
    if (isNameStart(c) || isDigit(c) || c == '-') {
      ++index;
    } else if (startsEscape(text, index)) {
      index = escapeEnd(text, index);
    } else {
      return index;
    }
  }
}

/// Where the identifier that starts at `index` ends, or `index` if none does.
std::size_t identifierEnd(std::string_view text, std::size_t index) {
  const std::size_t first = at(text, index) == '-' ? index + 1 : index;
  const bool starts = isNameStart(at(text, first)) || at(text, first) == '-' || startsEscape(text, first);
  return starts ? nameEnd(text, index) : index;
}

std::size_t digitsEnd(std::string_view text, std::size_t index) {
  while (isDigit(at(text, index))) ++index;
  return index;
}

void appendUtf8(std::string& text, char32_t code) {
  if (code == 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) code = 0xfffd;
  const int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  constexpr unsigned leadBits[] = {0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(leadBits[following] | code >> 6 * following);
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
}

}  // namespace

std::string_view Scanner::advance(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  for (;;) {
    if (isSpace(at(rest_, 0))) {
      rest_.remove_prefix(1);
    } else if (at(rest_, 0) == '/' && at(rest_, 1) == '*') {
      const std::size_t close = rest_.find("*/", 2);
      rest_.remove_prefix(close == std::string_view::npos ? rest_.size() : close + 2);
    } else {
      return taken;
    }
  }
}

bool Scanner::delimiter(char which) {
  if (!rest_.starts_with(which)) return false;
  advance(1);
  return true;
}

bool Scanner::keyword(std::string_view lowerCase) {
  Scanner ahead = *this;
  if (!matches(ahead.identifier(), lowerCase)) return false;
  *this = ahead;
  return true;
}

std::optional<Numeric> Scanner::numeric() {
  const std::size_t digits = at(rest_, 0) == '+' || at(rest_, 0) == '-' ? 1 : 0;
  std::size_t end = digitsEnd(rest_, digits);
  if (at(rest_, end) == '.' && isDigit(at(rest_, end + 1))) end = digitsEnd(rest_, end + 1);
  if (end == digits) return std::nullopt;
  if (toLower(at(rest_, end)) == 'e') {
    const std::size_t exponent = at(rest_, end + 1) == '+' || at(rest_, end + 1) == '-' ? end + 2 : end + 1;
    if (isDigit(at(rest_, exponent))) end = digitsEnd(rest_, exponent);
  }

  const double size = std::min<double>(readReal<double>(rest_.substr(digits, end - digits)).value_or(0),
                                       std::numeric_limits<float>::max());
  const double value = rest_[0] == '-' ? -size : size;
  return Numeric{value, advance(at(rest_, end) == '%' ? end + 1 : identifierEnd(rest_, end)).substr(end)};
}

std::string_view Scanner::identifier() {
  const std::size_t end = identifierEnd(rest_, 0);
  return at(rest_, end) == '(' ? std::string_view() : advance(end);
}

std::string_view Scanner::function() {
  const std::size_t end = identifierEnd(rest_, 0);
  return end > 0 && at(rest_, end) == '(' ? advance(end + 1).substr(0, end) : std::string_view();
}

std::string_view Scanner::hash() {
  const std::size_t end = at(rest_, 0) == '#' ? nameEnd(rest_, 1) : 0;
  return end > 1 ? advance(end).substr(1) : std::string_view();
}

std::optional<std::string_view> Scanner::string() {
  const char quote = at(rest_, 0);
  if (quote != '"' && quote != '\'') return std::nullopt;
  std::size_t end = 1;
  while (end < rest_.size() && rest_[end] != quote) {
    if (isNewline(rest_[end])) return std::nullopt;
    end = rest_[end] == '\\' ? escapeEnd(rest_, end) : end + 1;
  }
  return advance(std::min(end + 1, rest_.size())).substr(1, end - 1);
}

std::string unescape(std::string_view written) {
  std::string text;
  for (std::size_t i = 0; i < written.size();) {
    if (written[i] != '\\') {
      text += written[i++];
      continue;
    }
    const std::size_t end = escapeEnd(written, i);
    if (isHexDigit(at(written, i + 1))) {
      unsigned code = 0;
      std::from_chars(written.data() + i + 1, written.data() + end, code, 16);
      appendUtf8(text, code);
    } else if (startsEscape(written, i)) {
      text += written[i + 1];
    }
    i = end;
  }
  return text;
}

std::string formatNumber(double value) {
  // Adding zero turns -0 into 0.
  return roundedText(value + 0.0);
}

}  // namespace gesso::css
