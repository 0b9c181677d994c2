#include "sim/core/utf8.hpp"

#include <utf8/unchecked.h>

#include <string>

namespace gesso {
namespace {

constexpr std::size_t longestCharacter = 4;

/// Whether more bytes could make one character of these.
bool beginsACharacter(std::string_view bytes) {
  std::string completed(bytes);
  completed.resize(longestCharacter, '\x80');
  const auto valid = utf8::find_invalid(completed.begin(), completed.end()) - completed.begin();
  return valid > std::ssize(bytes);
}

}  // namespace

bool isUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

std::string_view withoutByteOrderMark(std::string_view text) {
  return utf8::starts_with_bom(text.begin(), text.end()) ? text.substr(sizeof utf8::bom) : text;
}

char32_t decodeUtf8(std::string_view text, std::size_t& position) {
  const std::string_view ahead = text.substr(position, longestCharacter);
  const char* at = ahead.data();
  if (static_cast<unsigned char>(*at) < 0x80 || utf8::find_invalid(at, at + ahead.size()) != at) {
    const char32_t character = utf8::unchecked::next(at);
    position = at - text.data();
    return character;
  }
  std::size_t broken = 1;
  while (broken < ahead.size() && beginsACharacter(ahead.substr(0, broken + 1))) ++broken;
  position += broken;
  return 0xfffd;
}

}  // namespace gesso
