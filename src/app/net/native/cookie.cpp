#include "app/net/native/cookie.hpp"

#include <algorithm>

namespace gesso::net {
namespace {

/// To ENet, the first two bytes would mean a compressed datagram, which gesso never sends.
constexpr std::uint8_t cookieMark[] = {0xff, 0xff, 'g', 'e', 's', 's', 'o'};
constexpr std::size_t requestPadding = 16;

}  // namespace

Bytes writeCookieMessage(const CookieMessage& message) {
  ByteWriter out{Bytes(std::begin(cookieMark), std::end(cookieMark))};
  out.fixed(static_cast<std::uint8_t>(message.kind), 1);
  out.fixed(message.nonce, 4);
  out.fixed(message.cookie, 4);
  if (message.kind == CookieMessage::Kind::Request) out.append(Bytes(requestPadding));
  return out.bytes;
}

std::optional<CookieMessage> readCookieMessage(ByteSpan datagram) {
  ByteReader in(datagram);
  if (!std::ranges::equal(in.take(sizeof cookieMark), cookieMark)) return std::nullopt;
  CookieMessage message;
  message.kind = static_cast<CookieMessage::Kind>(in.fixed(1));
  message.nonce = static_cast<std::uint32_t>(in.fixed(4));
  message.cookie = static_cast<std::uint32_t>(in.fixed(4));
  const bool request = message.kind == CookieMessage::Kind::Request && in.left() == requestPadding;
  const bool answer = message.kind == CookieMessage::Kind::Answer && in.left() == 0;
  if (!in.ok() || !(request || answer)) return std::nullopt;
  return message;
}

}  // namespace gesso::net
