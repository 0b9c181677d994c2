#include "canvas/text/letters.hpp"

#include <algorithm>
#include <span>

#include "canvas/text/letter_tables.hpp"
#include "sim/core/utf8.hpp"

namespace gesso::text {
namespace {

bool isListed(std::span<const char32_t> edges, char32_t character) {
  return (std::ranges::upper_bound(edges, character) - edges.begin()) % 2 == 1;
}

/// The parts of a Korean syllable: leading consonant, vowel and trailing consonant.
enum class Jamo { None, L, V, T, LV, LVT };

Jamo jamoOf(char32_t c) {
  if ((c >= 0x1100 && c <= 0x115f) || (c >= 0xa960 && c <= 0xa97c)) return Jamo::L;
  if ((c >= 0x1160 && c <= 0x11a7) || (c >= 0xd7b0 && c <= 0xd7c6)) return Jamo::V;
  if (c == 0x16d63 || (c >= 0x16d67 && c <= 0x16d6a)) return Jamo::V;  // Kirat Rai's vowels join in the same way.
  if ((c >= 0x11a8 && c <= 0x11ff) || (c >= 0xd7cb && c <= 0xd7fb)) return Jamo::T;
  if (c >= 0xac00 && c <= 0xd7a3) return (c - 0xac00) % 28 == 0 ? Jamo::LV : Jamo::LVT;
  return Jamo::None;
}

bool continuesSyllable(Jamo before, Jamo after) {
  switch (before) {
    case Jamo::L: return after != Jamo::None && after != Jamo::T;
    case Jamo::V:
    case Jamo::LV: return after == Jamo::V || after == Jamo::T;
    case Jamo::T:
    case Jamo::LVT: return after == Jamo::T;
    case Jamo::None: break;
  }
  return false;
}

bool isFlagHalf(char32_t character) { return character >= 0x1f1e6 && character <= 0x1f1ff; }

/// The rules are numbered as in the annex.
class Letter {
 public:
  explicit Letter(char32_t first) : last_(first), base_(first) {}

  bool tryAdd(char32_t next) {
    if (!takes(next)) return false;
    if (isListed(letter_tables::extenders, next)) {
      linked_ |= isListed(letter_tables::linkers, next);
      const bool spacing = isListed(letter_tables::spacingMarks, next);
      conjunctEnded_ |= spacing || next == nonJoiner;
      emojiEnded_ |= spacing || last_ == joiner;
    } else {
      wholeFlag_ = isFlagHalf(last_);
      base_ = next;
      linked_ = conjunctEnded_ = emojiEnded_ = false;
    }
    last_ = next;
    return true;
  }

 private:
  static constexpr char32_t nonJoiner = 0x200c;
  static constexpr char32_t joiner = 0x200d;

  bool takes(char32_t next) const {
    using namespace letter_tables;
    const auto bothAre = [&](std::span<const char32_t> list) { return isListed(list, base_) && isListed(list, next); };
    if (last_ == '\r' && next == '\n') return true;                           // GB3
    if (isListed(controls, last_) || isListed(controls, next)) return false;  // GB4, GB5
    if (continuesSyllable(jamoOf(last_), jamoOf(next))) return true;          // GB6 to GB8
    if (isListed(extenders, next) || isListed(prefixes, last_)) return true;  // GB9 to GB9b
    if (linked_ && !conjunctEnded_ && bothAre(consonants)) return true;       // GB9c
    if (last_ == joiner && !emojiEnded_ && bothAre(pictures)) return true;    // GB11
    return isFlagHalf(last_) && isFlagHalf(next) && !wholeFlag_;              // GB12, GB13
  }

  char32_t last_;
  char32_t base_;  // The last that extends no other.
  bool linked_ = false;
  bool conjunctEnded_ = false;
  bool emojiEnded_ = false;
  bool wholeFlag_ = false;
};

}  // namespace

std::size_t letterEnd(std::string_view utf8, std::size_t start) {
  const auto isPlain = [&](std::size_t at) { return at == utf8.size() || (utf8[at] >= ' ' && utf8[at] <= '~'); };
  if (isPlain(start) && isPlain(start + 1)) return start + 1;
  std::size_t end = start;
  Letter letter(decodeUtf8(utf8, end));
  for (std::size_t next = end; next < utf8.size() && letter.tryAdd(decodeUtf8(utf8, next));) end = next;
  return end;
}

}  // namespace gesso::text
