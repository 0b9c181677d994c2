#include "relay/udp_door.hpp"

#include <algorithm>
#include <utility>

#include "app/net/native/cookie.hpp"
#include "relay/addresses.hpp"

namespace gesso::tool {
namespace {

/// ENet gives its callback no pointer of ours.
thread_local UdpDoor* receivingDoor = nullptr;

void ENET_CALLBACK noteSent(ENetPacket* packet) {
  *static_cast<std::size_t*>(packet->userData) -= queuedBytesOf(packet->dataLength);
}

}  // namespace

UdpDoor::UdpDoor(rollback::Relay& relay, net::UdpHost host, CookieJar cookies)
    : relay_(relay), cookies_(std::move(cookies)), queuedBytes_(host->peerCount), host_(std::move(host)) {
  host_->intercept = intercept;
}

UdpDoor::~UdpDoor() {
  if (!ownsSocket_) host_->socket = ENET_SOCKET_NULL;
}

ENetSocket UdpDoor::giveUpSocket() {
  ownsSocket_ = false;
  return host_->socket;
}

int UdpDoor::intercept(ENetHost* /*host*/, ENetEvent* /*event*/) { return receivingDoor->admits() ? 0 : 1; }

bool UdpDoor::admits() {
  const ByteSpan datagram(host_->receivedData, host_->receivedDataLength);
  const ENetAddress& from = host_->receivedAddress;
  if (const std::optional<net::CookieMessage> message = net::readCookieMessage(datagram)) {
    if (message->kind != net::CookieMessage::Kind::Request) return false;
    const net::CookieMessage answer{net::CookieMessage::Kind::Answer, message->nonce, cookies_.cookieFor(from, now_)};
    net::sendDatagram(host_->socket, from, net::writeCookieMessage(answer));
    return false;
  }
  const std::optional<net::Screened> screened = net::screen(datagram);
  if (!screened) return false;
  // ENet itself ignores it unless it comes from that peer's address.
  if (!screened->cookie) return net::hasRoomFor(*host_, *screened);
  host_->duplicatePeers = isLoopback(from) ? host_->peerCount : maxKnocksPerAddress;
  return cookies_.accepts(*screened->cookie, from, now_);
}

void UdpDoor::receive(double now) {
  constexpr int mostRounds = 64;
  receivingDoor = this;
  now_ = now;
  // Serving looks at every peer, so it is repeated only if something other than a packet made it stop reading.
  for (int round = 0; round < mostRounds; ++round) {
    ENetEvent event;
    const int served = enet_host_service(host_.get(), &event, 0);
    const bool readAll = served == 0 || event.type == ENET_EVENT_TYPE_RECEIVE;
    if (served > 0) handle(event);
    while (enet_host_check_events(host_.get(), &event) > 0) handle(event);
    if (readAll) break;
  }
}

void UdpDoor::handle(const ENetEvent& event) {
  const Id id = event.peer->incomingPeerID;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    std::erase(overflowed_, id);
    net::tunePeer(*event.peer);
    if (!relay_.open(id, addressText(event.peer->address), now_)) net::sayGoodbye(*event.peer, net::Goodbye::Full);
  } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    relay_.closed(id);
  } else if (event.channelID == net::goodbyeChannel) {
    relay_.closed(id);
    enet_peer_reset(event.peer);
  } else {
    relay_.receive(id, {event.packet->data, event.packet->dataLength}, now_);
  }
  enet_packet_destroy(event.packet);
}

void UdpDoor::send(Id to, ByteSpan packet) {
  if (queuedBytes_[to] > maxQueuedBytes) {
    if (std::ranges::count(overflowed_, to) == 0) overflowed_.push_back(to);
    return;
  }
  ENetPacket* const queued = net::queuePacket(host_->peers[to], packet);
  if (!queued) return;
  queuedBytes_[to] += queuedBytesOf(packet.size());
  queued->userData = &queuedBytes_[to];
  queued->freeCallback = noteSent;
}

void UdpDoor::flush() {
  for (const Id id : std::exchange(overflowed_, {})) {
    relay_.closed(id);
    close(id);
  }
  enet_host_flush(host_.get());
}

void UdpDoor::closeAll() {
  for (Id id = 0; id < host_->peerCount; ++id) close(id);
}

}  // namespace gesso::tool
