#pragma once

// Names from the compiler: a function's signature spells its template arguments.

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/state/type.hpp>

#include <array>
#include <limits>
#include <utility>

// Clang before 20 lets an enum with no fixed type be given values beyond its enumerators only if this is off.
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif

namespace gesso::detail {

template <typename T>
constexpr const char* spellType() {
  return GESSO_SIGNATURE;
}

template <auto... Values>
constexpr const char* spellValues() {
  return GESSO_SIGNATURE;
}

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isNameCharacter(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// A template argument can point to a member, and is then spelt with the member's name last.
struct MemberPointer {
  const void* address;
};

/// How a signature from MSVC ends. Those of GCC and Clang end in "[with T = int]" and "[T = int]".
inline constexpr std::string_view msvcSignatureEnd = ">(void)";

constexpr std::string_view lastName(const char* text) {
  const std::string_view whole = text;
  std::size_t end = whole.size() - (whole.back() == ')' ? msvcSignatureEnd.size() : 0);
  while (!isNameCharacter(text[end - 1])) --end;
  std::size_t start = end;
  while (isNameCharacter(text[start - 1])) --start;
  return {text + start, end - start};
}

/// Whether `name` is one of `list`, which has commas between its names.
constexpr bool isListed(std::string_view name, std::string_view list) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
    end = start;
    while (end < list.size() && isNameCharacter(list[end])) ++end;
    if (list.substr(start, end - start) == name) return true;
  }
  return false;
}

/// Whether any of `count` values has a name. One without is spelt "(Type)12", so all such casts are equally long.
constexpr bool spellsAName(const char* text, int count) {
  const std::string_view whole = text;
  if (whole.back() == ')') return true;  // MSVC's casts differ in length, so they are sorted out when the program runs.
  const char* at = &whole.back() - 2;    // Before "}]" or ">]".
  std::ptrdiff_t castLength = 0;
  for (; count > 0; --count, at -= castLength + 2) {
    while (isDigit(*at) || *at == '-') --at;
    if (*at != ')') return true;
    if (castLength > 0) continue;
    for (int depth = 0; castLength == 0 || depth > 0; ++castLength) {
      depth += static_cast<int>(at[-castLength] == ')') - static_cast<int>(at[-castLength] == '(');
    }
  }
  return false;
}

template <typename Enum, int Value>
concept HasValue =
    (Value < 0 ? Value >= static_cast<long long>(std::numeric_limits<std::underlying_type_t<Enum>>::min())
               : Value <= 0ULL + std::numeric_limits<std::underlying_type_t<Enum>>::max()) &&
    requires { typename std::integral_constant<Enum, static_cast<Enum>(Value)>; };

/// How many values it has from 0 up, or from -1 down: a power of two, no more than `Most`.
template <typename Enum, bool Negative, int Most>
constexpr int countValues() {
  if constexpr (Most == 0) {
    return 0;
  } else if constexpr (HasValue < Enum, Negative ? -Most : Most - 1 >) {
    return Most;
  } else {
    return countValues<Enum, Negative, Most / 2>();
  }
}

template <typename Enum, int First, int... Each>
consteval EnumBlock spellBlock(std::integer_sequence<int, Each...> /*values*/) {
  constexpr const char* text = spellValues<static_cast<Enum>(First + Each)...>();
  return {First, spellsAName(text, sizeof...(Each)) ? text : nullptr};
}

/// The names of an enum's values from -128 to 1,023. Each value that is tried costs compile time.
template <typename Enum>
consteval auto spellEnumerators() {
  // Looking a name up makes Clang instantiate an enum that is a member of a template.
  static_assert(!requires { Enum::gessoNoSuchName; });
  constexpr int blockSize = 64;
  constexpr int lowest = -countValues<Enum, true, 128>();
  constexpr int count = countValues<Enum, false, 1024>() - lowest;
  constexpr auto all = []<int... Block>(std::integer_sequence<int, Block...>) {
    return std::array{spellBlock<Enum, lowest + Block * blockSize>(
        std::make_integer_sequence<int,
                                   ((Block + 1) * blockSize < count ? blockSize : count - Block * blockSize)>())...};
  }(std::make_integer_sequence<int, (count + blockSize - 1) / blockSize>());
  return all;
}

template <typename Enum>
inline constexpr auto enumBlocks = spellEnumerators<Enum>();

}  // namespace gesso::detail

#ifdef __clang__
#pragma clang diagnostic pop
#endif
