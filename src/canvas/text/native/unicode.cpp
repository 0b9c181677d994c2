#include "canvas/text/unicode.hpp"

#include <hb.h>

#include <algorithm>
#include <span>

namespace gesso::text {
namespace {

constexpr char32_t zeroWidthNonJoiner = 0x200c;
constexpr char32_t zeroWidthJoiner = 0x200d;
constexpr char32_t textSelector = 0xfe0e;
constexpr char32_t emojiSelector = 0xfe0f;

struct Range {
  char32_t first;
  char32_t last;

  constexpr bool contains(char32_t character) const { return character >= first && character <= last; }
};

bool anyContains(std::span<const Range> ranges, char32_t character) {
  return character >= ranges.front().first &&
         std::ranges::any_of(ranges, [&](const Range& range) { return range.contains(character); });
}

constexpr Range regionalIndicators{0x1f1e6, 0x1f1ff};
constexpr Range skinTones{0x1f3fb, 0x1f3ff};
constexpr Range tags{0xe0020, 0xe007f};
constexpr Range pictographs[] = {{0x2190, 0x2bff}, {0x1f000, 0x1faff}};

// Default_Ignorable_Code_Point, less the Hangul fillers, which fonts do draw.
constexpr Range invisibles[] = {{0xad, 0xad},     {0x34f, 0x34f},   {0x61c, 0x61c},    {0x17b4, 0x17b5},
                                {0x180b, 0x180e}, {0x200b, 0x200f}, {0x202a, 0x202e},  {0x2060, 0x206f},
                                {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}, {0xe0000, 0xe0fff}};

// Emoji_Presentation, with whole blocks from U+1F300 on, and, as in Chromium, whatever can take a skin tone.
constexpr Range emojiByDefault[] = {
    {0x231a, 0x231b},   {0x23e9, 0x23ec},   {0x23f0, 0x23f0},   {0x23f3, 0x23f3},   {0x25fd, 0x25fe},
    {0x2614, 0x2615},   {0x261d, 0x261d},   {0x2648, 0x2653},   {0x267f, 0x267f},   {0x2693, 0x2693},
    {0x26a1, 0x26a1},   {0x26aa, 0x26ab},   {0x26bd, 0x26be},   {0x26c4, 0x26c5},   {0x26ce, 0x26ce},
    {0x26d4, 0x26d4},   {0x26ea, 0x26ea},   {0x26f2, 0x26f3},   {0x26f5, 0x26f5},   {0x26f9, 0x26fa},
    {0x26fd, 0x26fd},   {0x2705, 0x2705},   {0x270a, 0x270d},   {0x2728, 0x2728},   {0x274c, 0x274c},
    {0x274e, 0x274e},   {0x2753, 0x2755},   {0x2757, 0x2757},   {0x2795, 0x2797},   {0x27b0, 0x27b0},
    {0x27bf, 0x27bf},   {0x2b1b, 0x2b1c},   {0x2b50, 0x2b50},   {0x2b55, 0x2b55},   {0x1f004, 0x1f004},
    {0x1f0cf, 0x1f0cf}, {0x1f18e, 0x1f18e}, {0x1f191, 0x1f19a}, {0x1f1e6, 0x1f251}, {0x1f300, 0x1f64f},
    {0x1f680, 0x1f6ff}, {0x1f7e0, 0x1f7f0}, {0x1f90c, 0x1f9ff}, {0x1fa70, 0x1faff}};

/// Small letters that lie a fixed way after their capitals. Where that is 1, the two cases alternate.
struct CaseRun {
  Range small;
  int offset;
};
constexpr CaseRun caseRuns[] = {
    {{'a', 'z'}, 32},      {{0xe0, 0xf6}, 32},   {{0xf8, 0xfe}, 32},    {{0xff, 0xff}, -121}, {{0x101, 0x12f}, 1},
    {{0x131, 0x131}, 232}, {{0x133, 0x137}, 1},  {{0x13a, 0x148}, 1},   {{0x14b, 0x177}, 1},  {{0x17a, 0x17e}, 1},
    {{0x1a1, 0x1a5}, 1},   {{0x1b0, 0x1b0}, 1},  {{0x1ce, 0x1dc}, 1},   {{0x1f9, 0x21f}, 1},  {{0x3ac, 0x3ac}, 38},
    {{0x3ad, 0x3af}, 37},  {{0x3b1, 0x3c1}, 32}, {{0x3c2, 0x3c2}, 31},  {{0x3c3, 0x3cb}, 32}, {{0x3cc, 0x3cc}, 64},
    {{0x3cd, 0x3ce}, 63},  {{0x430, 0x44f}, 32}, {{0x450, 0x45f}, 80},  {{0x461, 0x481}, 1},  {{0x48b, 0x4bf}, 1},
    {{0x4d1, 0x52f}, 1},   {{0x561, 0x586}, 48}, {{0x1e01, 0x1e95}, 1}, {{0x1ea1, 0x1eff}, 1}};

bool extendsCluster(char32_t character) {
  if (character < 0x300) return false;
  const hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || character == zeroWidthJoiner ||
         character == zeroWidthNonJoiner || skinTones.contains(character) || tags.contains(character);
}

}  // namespace

std::size_t clusterEnd(std::u32string_view text, std::size_t start) {
  std::size_t end = start + 1;
  if (end < text.size() && regionalIndicators.contains(text[start]) && regionalIndicators.contains(text[end])) ++end;
  const auto joinsPictographs = [&] {
    return text[end - 1] == zeroWidthJoiner && anyContains(pictographs, text[start]) &&
           anyContains(pictographs, text[end]);
  };
  while (end < text.size() && (extendsCluster(text[end]) || joinsPictographs())) ++end;
  return end;
}

bool isInvisible(char32_t character) { return anyContains(invisibles, character); }

bool isEmoji(std::u32string_view cluster) {
  const char32_t second = cluster.size() > 1 ? cluster[1] : 0;
  if (second == textSelector) return false;
  return second == emojiSelector || skinTones.contains(second) || anyContains(emojiByDefault, cluster[0]);
}

char32_t toUpperCase(char32_t character) {
  for (const CaseRun& run : caseRuns) {
    if (!run.small.contains(character)) continue;
    return run.offset == 1 && (character - run.small.first) % 2 != 0 ? character : character - run.offset;
  }
  return character;
}

}  // namespace gesso::text
