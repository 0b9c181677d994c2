#pragma once

// What a relay and its peers agree on. docs/formats.md describes the packets, and docs/limits.md gives these numbers.

#include <cstddef>
#include <cstdint>

namespace gesso::rollback {

inline constexpr std::uint8_t protocolVersion = 1;
inline constexpr int defaultRelayPort = 7457;

/// The first byte of a packet.
enum class PacketKind : std::uint8_t {
  Live,         ///< Part of a `Link`. It may be lost.
  LiveWithGap,  ///< The same, from one who has missed something.
  Bulk,         ///< For one member, or from one. It must arrive, in order.
};

/// The first byte of a message from the relay. One below `maxMembers` is the member who said the rest.
enum class Notice : std::uint8_t { Welcome = 128, Away, Gone, Refused };

inline constexpr int maxMembers = 16;
inline constexpr std::size_t maxMessageBytes = 1024;
inline constexpr std::size_t bulkChunkBytes = 16 << 10;
inline constexpr std::size_t maxPacketBytes = bulkChunkBytes + 64;

/// Seconds of silence after which the others play on without a member, and after which it is out of the room.
inline constexpr double awayAfter = 2;
inline constexpr double goneAfter = 10;

}  // namespace gesso::rollback
