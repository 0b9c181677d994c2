#include "sim/state/value_text.hpp"

#include <gesso/sim/state/names.hpp>

#include "sim/core/format_number.hpp"
#include "sim/core/read_real.hpp"
#include "sim/state/scalars.hpp"
#include "sim/state/type_names.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <utility>

namespace gesso::detail {
namespace {

constexpr const char* outOfRange = "the number is out of range";

template <typename Number>
bool readAll(std::string_view text, Number& number) {
  if constexpr (std::is_floating_point_v<Number>) {
    const std::optional<Number> read = readReal<Number>(text);
    number = read.value_or(number);
    return read.has_value();
  } else {
    const char* const end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, number);
    return result.ec == std::errc() && result.ptr == end;
  }
}

bool isWord(std::string_view text, std::string_view lowerCase) {
  return std::ranges::equal(text, lowerCase, [](char a, char b) { return (a | 0x20) == b; });
}

bool isWholeText(std::string_view text) { return text.find_first_not_of("-0123456789") == std::string_view::npos; }

template <typename Real>
ParseOutcome parseReal(std::string_view text, Real& number) {
  if (!readAll(text, number)) return {"expected a number"};
  if (std::isinf(number) && text.find_first_of("iI") == std::string_view::npos) return {outOfRange};
  if (text.size() <= std::numeric_limits<Real>::digits10 && number != 0) return {};
  if (isWholeText(text)) {
    // A count or an id from a wider type must not change.
    std::int64_t whole = 0;
    const bool exact = readAll(text, whole) && std::abs(number) < 0x1p63 && static_cast<std::int64_t>(number) == whole;
    return {exact || shortestText(number) == text ? nullptr : "the number has more digits than its type holds"};
  }
  if constexpr (std::is_same_v<Real, float>) {
    double written = 0;
    double kept = 0;
    readAll(text, written);
    readAll(shortestText(number), kept);
    return {.rounded = written != kept && !std::isnan(number)};
  }
  return {};
}

template <typename Whole>
ParseOutcome parseWhole(std::string_view text, Whole& number) {
  using Wide = std::conditional_t<std::is_signed_v<Whole>, std::int64_t, std::uint64_t>;
  constexpr bool isBool = std::is_same_v<Whole, bool>;
  Wide wide = 0;
  if (!readAll(text, wide)) {
    double real = 0;
    if (!readAll(text, real) || real != std::floor(real)) {
      return {isBool ? "expected true or false" : "expected a whole number"};
    }
    if (std::abs(real) >= 0x1p53 || (real < 0 && !std::is_signed_v<Whole>)) return {outOfRange};
    wide = static_cast<Wide>(real);
  }
  number = static_cast<Whole>(wide);
  if (static_cast<Wide>(number) == wide) return {};
  return {isBool ? "expected true or false" : outOfRange};
}

}  // namespace

void appendNumber(std::string& text, const NumberType& type, const void* object) {
  if (!type.name) {
    const std::string name = spellEnum(type, wholeValue(type.scalar, object));
    if (!name.empty()) return void(text += name);
  }
  withScalar(type.scalar, [&]<typename Number>(Number) {
    const auto number = readNumber<Number>(object);
    if constexpr (std::is_same_v<Number, bool>) {
      text += number ? "true" : "false";
    } else if constexpr (std::is_floating_point_v<Number>) {
      text += std::isnan(number) ? "nan" : shortestText(number);
    } else {
      char digits[24];
      text.append(digits, std::to_chars(std::begin(digits), std::end(digits), Encoded<Number>{number} + 0).ptr);
    }
  });
}

void appendQuoted(std::string& text, std::string_view value) {
  const bool plainBytes = !isUtf8(value);
  text += '"';
  for (const char c : value) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7f || c == '"' || c == '\\' || (plainBytes && byte >= 0x80)) {
      constexpr std::string_view hex = "0123456789abcdef";
      text += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    } else {
      text += c;
    }
  }
  text += '"';
}

ParseOutcome parseNumber(std::string_view text, const NumberType& type, void* object) {
  std::string named;
  if (text.size() > 1 && text.front() == '+' && text[1] != '-') text.remove_prefix(1);
  if (!text.empty() && !isDigit(text.front()) && text.front() != '-') {
    if (!type.name) {
      const bool quoted = text.size() > 2 && text.front() == '"' && text.back() == '"';
      const std::optional<std::int64_t> value = readEnum(type, quoted ? text.substr(1, text.size() - 2) : text);
      if (value) text = named = std::to_string(*value);
    }
    if (isWord(text, "true")) text = "1";
    if (isWord(text, "false")) text = "0";
    if (!type.name && !isDigit(text.back())) return {noSuchEnumerator.data()};
  }
  return withScalar(type.scalar, [&](auto number) {
    ParseOutcome outcome;
    if constexpr (std::is_floating_point_v<decltype(number)>) {
      outcome = parseReal(text, number);
    } else {
      outcome = parseWhole(text, number);
    }
    if (!outcome.error) writeNumber(object, number);
    return outcome;
  });
}

const char* parseQuoted(std::string_view text, std::string& value) {
  if (text.size() < 2 || text.front() != '"' || text.back() != '"') return "expected a quoted string";
  value.clear();
  for (text = text.substr(1, text.size() - 2);;) {
    const std::size_t escape = std::min(text.find('\\'), text.size());
    value += text.substr(0, escape);
    text.remove_prefix(escape);
    if (text.empty()) return nullptr;
    constexpr std::string_view letters = "\"\\nt";
    unsigned char byte = 0;
    if (const std::size_t which = text.size() < 2 ? letters.size() : letters.find(text[1]); which < letters.size()) {
      value += "\"\\\n\t"[which];
      text.remove_prefix(2);
    } else if (text.size() >= 4 && text[1] == 'x' &&
               std::from_chars(&text[2], &text[3] + 1, byte, 16).ptr == &text[3] + 1) {
      value += static_cast<char>(byte);
      text.remove_prefix(4);
    } else {
      return R"(a backslash in a string must start \xHH, \n, \t, \" or \\)";
    }
  }
}

}  // namespace gesso::detail
