#include "text/unicode.hpp"

namespace gesso::text {

char32_t decodeUtf8(std::string_view utf8, std::size_t& position) {
  constexpr char32_t replacement = 0xfffd;
  const unsigned char lead = utf8[position++];
  if (lead < 0x80) return lead;
  if (lead < 0xc2 || lead > 0xf4) return replacement;
  const int following = 1 + (lead >= 0xe0) + (lead >= 0xf0);
  // Narrower ranges for the second byte rule out overlong forms, surrogates and anything past U+10FFFF.
  int least = 0x80;
  int most = 0xbf;
  if (lead == 0xe0) least = 0xa0;
  if (lead == 0xf0) least = 0x90;
  if (lead == 0xed) most = 0x9f;
  if (lead == 0xf4) most = 0x8f;
  char32_t character = lead & 0x3f >> following;
  for (int i = 0; i < following; ++i, least = 0x80, most = 0xbf) {
    const int next = position < utf8.size() ? static_cast<unsigned char>(utf8[position]) : 0;
    if (next < least || next > most) return replacement;
    character = character << 6 | (next & 0x3f);
    ++position;
  }
  return character;
}

}  // namespace gesso::text
