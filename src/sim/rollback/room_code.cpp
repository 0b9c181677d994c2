#include "sim/rollback/room_code.hpp"

#include "sim/core/parse_number.hpp"

#include <algorithm>

namespace gesso::rollback {
namespace {

/// Crockford's base 32, which leaves out the letters that are taken for digits.
constexpr std::string_view secretDigits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr int bitsPerDigit = 5;
constexpr std::size_t maxHostBytes = 253;

/// In lower case, without the blanks and quotes around it.
std::string tidied(std::string_view text) {
  constexpr std::string_view wrapping = " \t\r\n\"'<>";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(wrapping)));
  std::string tidy(text.substr(0, text.find_last_not_of(wrapping) + 1));
  for (char& c : tidy) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return tidy;
}

std::string codeInLink(std::string text) {
  const std::size_t name = std::min(text.find("join="), text.find("watch="));
  if (name == std::string::npos) return text;
  text.erase(0, text.find('=', name) + 1);
  text.resize(std::min(text.size(), text.find_first_of("&#")));
  for (const auto& [escaped, plain] : {std::pair{"%40", "@"}, {"%3a", ":"}}) {
    if (const std::size_t at = text.find(escaped); at != std::string::npos) text.replace(at, 3, plain);
  }
  return text;
}

Error isNo(std::string_view text, const char* what) {
  return {'"' + std::string(text.substr(0, 80)) + "\" is no " + what};
}

}  // namespace

std::string RelayAddress::text() const { return port == defaultRelayPort ? host : host + ':' + std::to_string(port); }

std::string RoomCode::text() const {
  std::string code;
  for (int shift = secretBits - bitsPerDigit; shift >= 0; shift -= bitsPerDigit) {
    const char digit = secretDigits[(secret >> shift) % secretDigits.size()];
    code += digit >= 'a' ? static_cast<char>(digit - 'a' + 'A') : digit;
    if (shift > 0 && shift % (4 * bitsPerDigit) == 0) code += '-';
  }
  return code + '@' + relay.text();
}

Result<RelayAddress> parseRelayAddress(std::string_view text) {
  const std::string tidy = tidied(text);
  const std::size_t colon = tidy.find(':');
  RelayAddress address{tidy.substr(0, colon)};
  if (colon != std::string::npos) address.port = parseNumber<int>(tidy.substr(colon + 1)).value_or(0);
  const bool named = !address.host.empty() && address.host.size() <= maxHostBytes &&
                     address.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-") == std::string::npos;
  if (named && address.port >= 1 && address.port <= 65535) return address;
  return isNo(text, "relay; write HOST or HOST:PORT, with a name or an IPv4 address");
}

Result<RoomCode> parseRoomCode(std::string_view text) {
  std::string tidy = codeInLink(tidied(text));
  if (tidy.starts_with("room ")) tidy.erase(0, 5);  // The whole line that the host was shown.
  const std::size_t at = tidy.find('@');
  RoomCode code;
  int bits = 0;
  bool readable = at != std::string::npos;
  for (const char c : tidy.substr(0, at)) {
    if (c == '-' || c == ' ') continue;
    const std::size_t digit = secretDigits.find(c == 'o' ? '0' : c == 'i' || c == 'l' ? '1' : c);
    readable = readable && digit != std::string_view::npos;
    code.secret = code.secret << bitsPerDigit | digit;
    bits += bitsPerDigit;
  }
  const Result<RelayAddress> relay = parseRelayAddress(readable ? tidy.substr(at + 1) : "");
  if (!relay || bits != RoomCode::secretBits) return isNo(text, "room code, which is like K7Q2-M9XD-4PAB@example.org");
  code.relay = *relay;
  return code;
}

}  // namespace gesso::rollback
