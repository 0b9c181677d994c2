#include "app/net/native/udp.hpp"

#include "sim/rollback/connection.hpp"
#include "system/process.hpp"

#include <algorithm>

namespace gesso::net {
namespace {

/// Small enough to pass whole through tunnels.
constexpr enet_uint32 datagramBytes = 1200;
constexpr std::size_t maxWaitingBytes = 1 << 20;
constexpr std::size_t maxWaitingPackets = 512;
constexpr enet_uint32 maxFragments = 64;
/// ENet doubles its wait with each try, so its first try after a cut may come as long again after the cut's end.
constexpr enet_uint32 leastTimeoutMilliseconds = 20'000;
constexpr enet_uint32 mostTimeoutMilliseconds = 30'000;

/// The bytes that follow the command. Nothing if it is refused.
std::optional<std::size_t> payloadOf(const ENetProtocol& command) {
  switch (command.header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED: return ENET_NET_TO_HOST_16(command.sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE: return ENET_NET_TO_HOST_16(command.sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
      if (ENET_NET_TO_HOST_32(command.sendFragment.fragmentCount) > maxFragments) return std::nullopt;
      return ENET_NET_TO_HOST_16(command.sendFragment.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE:
    case ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT: return std::nullopt;
    default: return 0;
  }
}

int ENET_CALLBACK interceptRefused(ENetHost* host, ENetEvent* /*event*/) {
  const std::optional<Screened> datagram = screen({host->receivedData, host->receivedDataLength});
  return datagram && !datagram->cookie && hasRoomFor(*host, *datagram) ? 0 : 1;
}

ENetPacket* queueOn(ENetPeer& peer, enet_uint8 channel, ByteSpan bytes) {
  const enet_uint32 flags = channel == bulkChannel ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
  ENetPacket* const packet = enet_packet_create(bytes.data(), bytes.size(), flags);
  if (!packet || enet_peer_send(&peer, channel, packet) == 0) return packet;
  enet_packet_destroy(packet);
  return nullptr;
}

}  // namespace

bool startSockets() {
  static const bool started = enet_initialize() == 0;
  return started;
}

UdpHost createHost(std::size_t peers) {
  UdpHost host(startSockets() ? enet_host_create(nullptr, peers, channelCount, 0, 0) : nullptr);
  if (!host) return host;
  // The checksum covers the connection's id, so nobody who cannot see the traffic can add to it.
  host->checksum = enet_crc32;
  host->randomSeed = static_cast<enet_uint32>(os::entropy());
  host->intercept = interceptRefused;
  host->maximumPacketSize = rollback::maxPacketBytes;
  host->maximumWaitingData = maxWaitingBytes;
  host->mtu = datagramBytes;
  for (ENetPeer& peer : std::span(host->peers, peers)) peer.mtu = datagramBytes;
  // An address in a room code must not reach a whole network.
  enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
  return host;
}

void tunePeer(ENetPeer& peer) {
  enet_peer_timeout(&peer, 0, leastTimeoutMilliseconds, mostTimeoutMilliseconds);
  // The throttle would drop live packets whenever the round trip grows.
  enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE, 0);
  peer.packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
}

ENetPacket* queuePacket(ENetPeer& peer, ByteSpan packet) {
  return queueOn(peer, rollback::isBulk(packet) ? bulkChannel : liveChannel, packet);
}

void sayGoodbye(ENetPeer& peer, Goodbye goodbye) {
  const auto word = static_cast<std::uint8_t>(goodbye);
  if (queueOn(peer, goodbyeChannel, {&word, 1})) enet_host_flush(peer.host);
  enet_peer_reset(&peer);
}

void sendDatagram(ENetSocket socket, const ENetAddress& to, ByteSpan datagram) {
  ENetBuffer buffer;  // Its fields are in another order on Windows.
  buffer.data = const_cast<std::uint8_t*>(datagram.data());
  buffer.dataLength = datagram.size();
  enet_socket_send(socket, &to, &buffer, 1);
}

std::optional<Screened> screen(ByteSpan datagram) {
  ByteReader in(datagram);
  const std::uint64_t high = in.fixed(1);
  const std::uint64_t header = high << 8 | in.fixed(1);
  if ((header & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0) in.take(sizeof(enet_uint16));
  in.take(sizeof(enet_uint32));  // The checksum.
  in.require((header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) == 0);

  Screened screened{static_cast<std::size_t>(header & ENET_PROTOCOL_MAXIMUM_PEER_ID)};
  while (in.ok() && in.left() > 0) {
    const enet_uint8 number = in.rest().front() & ENET_PROTOCOL_COMMAND_MASK;
    if (number == ENET_PROTOCOL_COMMAND_NONE || number >= ENET_PROTOCOL_COMMAND_COUNT) return std::nullopt;
    ENetProtocol command{};
    std::ranges::copy(in.take(enet_protocol_command_size(number)), reinterpret_cast<std::uint8_t*>(&command));
    const std::optional<std::size_t> payload = payloadOf(command);
    // Nothing may follow a request to connect: ENet would take it for the new peer's.
    if (!payload || screened.cookie) return std::nullopt;
    in.take(*payload);
    if (number == ENET_PROTOCOL_COMMAND_CONNECT) screened.cookie = ENET_NET_TO_HOST_32(command.connect.data);
  }
  if (!in.ok()) return std::nullopt;
  return screened;
}

bool hasRoomFor(ENetHost& host, const Screened& datagram) {
  if (datagram.peer >= host.peerCount) return false;
  const ENetPeer& peer = host.peers[datagram.peer];
  std::size_t waiting = 0;
  for (ENetChannel& channel : std::span(peer.channels, peer.channelCount)) {
    waiting += enet_list_size(&channel.incomingReliableCommands);
  }
  return waiting < maxWaitingPackets;
}

}  // namespace gesso::net
