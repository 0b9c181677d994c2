#pragma once

#include <functional>

#include "app/net/native/udp.hpp"

namespace gesso::tool {

/// Gives each address a cookie that nobody else can work out, and remembers none of them.
class CookieJar {
 public:
  /// A cookie is good for one to two times this many seconds.
  static constexpr double period = 30;

  /// The key comes from `entropy`, which gives 64 bits.
  explicit CookieJar(const std::function<std::uint64_t()>& entropy);

  std::uint32_t cookieFor(const ENetAddress& address, double now) const;
  bool accepts(std::uint32_t cookie, const ENetAddress& address, double now) const;

 private:
  Bytes key_;
};

/// RFC 2104, for a key of up to 64 bytes.
Bytes hmacSha1(ByteSpan key, ByteSpan message);

}  // namespace gesso::tool
