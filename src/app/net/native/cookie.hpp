#pragma once

// Two datagrams that come before ENet's handshake, which would answer a forged address many times over. The relay
// sends a cookie, and a peer that can repeat it has shown that the address is its own.

#include "sim/core/bytes.hpp"

#include <optional>

namespace gesso::net {

struct CookieMessage {
  enum class Kind : std::uint8_t { Request = '?', Answer = '!' };

  Kind kind = Kind::Request;
  std::uint32_t nonce = 0;   ///< The peer's, repeated in the answer.
  std::uint32_t cookie = 0;  ///< Of an answer.
};

/// A request is padded to be longer than its answer.
Bytes writeCookieMessage(const CookieMessage& message);
std::optional<CookieMessage> readCookieMessage(ByteSpan datagram);

}  // namespace gesso::net
