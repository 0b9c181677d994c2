#pragma once

// ENet, set up alike at both ends of a connection.

#include "sim/core/bytes.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <enet/enet.h>

#include <memory>
#include <optional>

namespace gesso::net {

inline constexpr enet_uint8 liveChannel = 0;
inline constexpr enet_uint8 bulkChannel = 1;
/// ENet's own disconnection would discard the packets that came just before it.
inline constexpr enet_uint8 goodbyeChannel = 2;
inline constexpr std::size_t channelCount = 3;

enum class Goodbye : std::uint8_t { Closed, Full };

struct DestroyHost {
  void operator()(ENetHost* host) const { enet_host_destroy(host); }
};
using UdpHost = std::unique_ptr<ENetHost, DestroyHost>;

/// Call it before any other use of sockets. False if the system has none.
bool startSockets();
/// Not yet bound to an address. It ignores the datagrams that `screen` refuses. Null on failure.
UdpHost createHost(std::size_t peers);
/// For a peer that has just connected.
void tunePeer(ENetPeer& peer);

/// Queues it on the channel that suits it. Returns ENet's copy, or null if it was dropped.
ENetPacket* queuePacket(ENetPeer& peer, ByteSpan packet);
/// Sends what is queued and a goodbye, once, and forgets the peer.
void sayGoodbye(ENetPeer& peer, Goodbye goodbye);
void sendDatagram(ENetSocket socket, const ENetAddress& to, ByteSpan datagram);

struct Screened {
  std::size_t peer = 0;                   ///< ENet's number for the receiver's end.
  std::optional<std::uint32_t> cookie{};  ///< Of a request to connect.
};

/// Nothing unless it holds only such commands as gesso sends. With others, a few bytes make ENet hold memory that its
/// own limits do not count.
std::optional<Screened> screen(ByteSpan datagram);
/// Whether ENet may be given a datagram for that peer: not if it holds too many packets that wait for an earlier one.
bool hasRoomFor(ENetHost& host, const Screened& datagram);

}  // namespace gesso::net
