#pragma once

#include "sim/rollback/protocol.hpp"

#include <gesso/sim/core/result.hpp>

#include <string_view>

namespace gesso::rollback {

struct RelayAddress {
  std::string host{};  ///< Only lower-case letters, digits, dots and hyphens.
  int port = defaultRelayPort;

  std::string text() const;
};

/// Such as "K7Q2-M9XD-4PAB@example.org".
struct RoomCode {
  static constexpr int secretBits = 60;

  std::uint64_t secret = 0;
  RelayAddress relay{};

  std::string text() const;
};

/// Reads HOST or HOST:PORT.
Result<RelayAddress> parseRelayAddress(std::string_view text);
/// Reads a code as people pass it on: in any case, with O for 0 or I for 1, or within a link that has `join=`.
Result<RoomCode> parseRoomCode(std::string_view text);

}  // namespace gesso::rollback
