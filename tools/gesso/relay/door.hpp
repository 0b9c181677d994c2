#pragma once

// The limits that both ways into a relay have.

#include "sim/rollback/relay.hpp"

namespace gesso::tool {

/// A connection is closed when more than this waits to be sent on it.
inline constexpr std::size_t maxQueuedBytes = 1 << 20;
/// What a packet counts for in a queue, with its bookkeeping.
constexpr std::size_t queuedBytesOf(std::size_t packetBytes) { return packetBytes + 128; }

/// Counting those that are still in their handshake. It is over the relay's own limit, so that a peer can be told why.
inline constexpr int maxKnocksPerAddress = rollback::Relay::maxConnectionsPerAddress + 16;

}  // namespace gesso::tool
