#pragma once

// The tokens of CSS Syntax Level 3 that canvas values are made of.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gesso::css {

constexpr char toLower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Compares as CSS compares keywords, ignoring ASCII case. `keyword` is in lower case.
constexpr bool matches(std::string_view text, std::string_view keyword) {
  if (text.size() != keyword.size()) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (toLower(text[i]) != keyword[i]) return false;
  }
  return true;
}

/// A number, a percentage (the unit is "%") or a dimension.
struct Numeric {
  double value = 0;  ///< Finite: like a browser, the scanner clamps to the range of a float.
  std::string_view unit{};

  bool isNumber() const { return unit.empty(); }
  bool isPercentage() const { return unit == "%"; }
};

/// Reads tokens from left to right, without allocating. Each method takes its token and the white space and comments
/// after it, or takes nothing. To look ahead, work on a copy.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) { advance(0); }

  bool atEnd() const { return rest_.empty(); }

  bool delimiter(char which);
  /// Takes ")". The end of the input also closes a function.
  bool closeFunction() { return atEnd() || delimiter(')'); }
  /// Takes the identifier `lowerCase`, written in any case.
  bool keyword(std::string_view lowerCase);
  std::optional<Numeric> numeric();

  // These give the text as written, with any escapes.

  /// Empty if no identifier comes next.
  std::string_view identifier();
  /// Takes "name(" and gives the name, or is empty.
  std::string_view function();
  /// Takes "#name" and gives the name, or is empty.
  std::string_view hash();
  /// Takes a quoted string and gives what is between the quotes.
  std::optional<std::string_view> string();

 private:
  std::string_view advance(std::size_t count);

  std::string_view rest_;
};

/// The UTF-8 that an identifier or a string stands for.
std::string unescape(std::string_view written);

/// With up to six significant digits, as browsers write numbers, whatever the locale.
std::string formatNumber(double value);

}  // namespace gesso::css
