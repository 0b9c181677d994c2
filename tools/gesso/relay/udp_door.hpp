#pragma once

#include "relay/cookie_jar.hpp"
#include "relay/door.hpp"

namespace gesso::tool {

/// A relay's connections over UDP. The id of each is ENet's number for its peer.
class UdpDoor {
 public:
  using Id = rollback::Relay::ConnectionId;

  UdpDoor(rollback::Relay& relay, net::UdpHost host, CookieJar cookies);
  UdpDoor(const UdpDoor&) = delete;
  UdpDoor& operator=(const UdpDoor&) = delete;
  ~UdpDoor();

  /// The door goes on using it, but leaves closing it to the caller.
  ENetSocket giveUpSocket();

  /// Gives the relay what has come.
  void receive(double now);
  void send(Id to, ByteSpan packet);
  void flush();
  void close(Id id) { net::sayGoodbye(host_->peers[id], net::Goodbye::Closed); }
  void closeAll();

 private:
  static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* event);
  /// Whether ENet is to see the datagram that it has just received.
  bool admits();
  void handle(const ENetEvent& event);

  rollback::Relay& relay_;
  CookieJar cookies_;
  std::vector<std::size_t> queuedBytes_;  ///< For each peer. Packets point into it, so it outlives the host.
  net::UdpHost host_;
  std::vector<Id> overflowed_;
  bool ownsSocket_ = true;
  double now_ = 0;
};

}  // namespace gesso::tool
