#include "relay/cookie_jar.hpp"

#include <libwebsockets.h>

#include <cmath>

namespace gesso::tool {
namespace {

Bytes hashAfterKey(ByteSpan key, std::uint8_t pad, ByteSpan message) {
  constexpr std::size_t blockBytes = 64;
  constexpr std::size_t digestBytes = 20;
  ByteWriter text{Bytes(blockBytes, pad)};
  for (std::size_t i = 0; i < key.size(); ++i) text.bytes[i] ^= key[i];
  text.append(message);
  Bytes digest(digestBytes);
  lws_SHA1(text.bytes.data(), text.bytes.size(), digest.data());
  return digest;
}

}  // namespace

Bytes hmacSha1(ByteSpan key, ByteSpan message) { return hashAfterKey(key, 0x5c, hashAfterKey(key, 0x36, message)); }

CookieJar::CookieJar(const std::function<std::uint64_t()>& entropy) {
  ByteWriter key;
  for (int word = 0; word < 4; ++word) key.fixed(entropy(), 8);
  key_ = key.bytes;
}

std::uint32_t CookieJar::cookieFor(const ENetAddress& address, double now) const {
  ByteWriter message;
  message.fixed(address.host, 4);
  message.fixed(address.port, 2);
  message.fixed(static_cast<std::int64_t>(std::floor(now / period)), 8);
  const Bytes mac = hmacSha1(key_, message.bytes);
  return static_cast<std::uint32_t>(ByteReader(mac).fixed(4));
}

bool CookieJar::accepts(std::uint32_t cookie, const ENetAddress& address, double now) const {
  return cookie == cookieFor(address, now) || cookie == cookieFor(address, now - period);
}

}  // namespace gesso::tool
