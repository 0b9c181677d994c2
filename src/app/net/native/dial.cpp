#include "app/net/dial.hpp"

#include "app/net/endings.hpp"
#include "app/net/native/cookie.hpp"
#include "app/net/native/udp.hpp"
#include "system/process.hpp"

#include <future>
#include <system_error>
#include <thread>

namespace gesso::net {
namespace {

constexpr double secondsBetweenRequests = 0.2;
constexpr double secondsToAnswer = 20;
constexpr const char* silentText = "it does not answer";

using Lookup = std::future<std::optional<ENetAddress>>;

/// A lookup may take half a minute and cannot be cancelled, so nothing waits for its thread.
Lookup lookUp(const rollback::RelayAddress& relay) {
  std::packaged_task<std::optional<ENetAddress>()> task([relay]() -> std::optional<ENetAddress> {
    ENetAddress address{0, static_cast<enet_uint16>(relay.port)};
    // RFC 6761 reserves this name, which a system with no hosts file would send to its name server.
    if (relay.host != "localhost" && enet_address_set_host(&address, relay.host.c_str()) != 0) return std::nullopt;
    // 0.0.0.0 is also what a relay that serves all says that it listens on.
    if (address.host == ENET_HOST_ANY) enet_address_set_host_ip(&address, "127.0.0.1");
    return address;
  });
  Lookup lookup = task.get_future();
  try {
    std::thread(std::move(task)).detach();
  } catch (const std::system_error&) {
    return {};
  }
  return lookup;
}

/// It looks the name up, asks for a cookie, and then connects with that.
class UdpConnection final : public rollback::Connection {
 public:
  explicit UdpConnection(const rollback::RelayAddress& relay) : host_(createHost(1)) {
    if (host_) lookup_ = lookUp(relay);
    if (!lookup_.valid()) failure_ = "this system gave no socket or thread to reach it with";
  }
  UdpConnection(const UdpConnection&) = delete;
  UdpConnection& operator=(const UdpConnection&) = delete;
  ~UdpConnection() override {
    if (peer_) sayGoodbye(*peer_, Goodbye::Closed);
  }

  void send(ByteSpan packet) override {
    if (peer_) queuePacket(*peer_, packet);
  }

  void flush() override {
    if (!peer_) prepare();
    if (peer_) enet_host_flush(host_.get());
  }

  std::optional<Bytes> receive() override {
    if (!peer_) prepare();
    ENetEvent event;
    // An error is most often a network that is down for a moment, so it counts as silence.
    while (peer_ && enet_host_service(host_.get(), &event, 0) > 0) {
      if (event.type == ENET_EVENT_TYPE_CONNECT) tunePeer(*peer_);
      if (event.type == ENET_EVENT_TYPE_DISCONNECT) end(silentText);
      if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
      Bytes packet(event.packet->data, event.packet->data + event.packet->dataLength);
      enet_packet_destroy(event.packet);
      if (event.channelID != goodbyeChannel) return packet;
      end(packet == Bytes{static_cast<std::uint8_t>(Goodbye::Full)} ? fullText : closedText);
    }
    return std::nullopt;
  }

  std::string failure() const override { return failure_; }

 private:
  void end(const char* failure) {
    failure_ = failure;
    peer_ = nullptr;
  }

  /// Takes the next steps towards having a peer.
  void prepare() {
    if (!failure_.empty()) return;
    if (lookup_.valid()) {
      if (lookup_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
      address_ = lookup_.get();
      if (!address_) return end("no IPv4 address was found for its name");
    }
    if (const std::optional<std::uint32_t> cookie = requests_ > 0 ? takeCookie() : std::nullopt) {
      peer_ = enet_host_connect(host_.get(), &*address_, channelCount, *cookie);
      return;
    }
    const double now = os::monotonicSeconds();
    if (requests_ > 0 && now - askedAt_ < secondsBetweenRequests) return;
    if (++requests_ > secondsToAnswer / secondsBetweenRequests) return end(silentText);
    askedAt_ = now;
    sendDatagram(host_->socket, *address_, writeCookieMessage({CookieMessage::Kind::Request, nonce_}));
  }

  std::optional<std::uint32_t> takeCookie() {
    constexpr int datagramsAtOnce = 64;
    std::uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    ENetBuffer buffer;
    buffer.data = bytes;
    buffer.dataLength = sizeof bytes;
    for (int count = 0; count < datagramsAtOnce; ++count) {
      ENetAddress from{};
      const int size = enet_socket_receive(host_->socket, &from, &buffer, 1);
      if (size <= 0) break;
      const std::optional<CookieMessage> message = readCookieMessage({bytes, static_cast<std::size_t>(size)});
      if (message && message->kind == CookieMessage::Kind::Answer && message->nonce == nonce_) return message->cookie;
    }
    return std::nullopt;
  }

  UdpHost host_;
  Lookup lookup_;
  std::optional<ENetAddress> address_;
  std::uint32_t nonce_ = static_cast<std::uint32_t>(os::entropy());
  int requests_ = 0;
  double askedAt_ = 0;
  ENetPeer* peer_ = nullptr;
  std::string failure_;
};

}  // namespace

std::unique_ptr<rollback::Connection> dial(const rollback::RelayAddress& relay) {
  return std::make_unique<UdpConnection>(relay);
}

std::string invitation(const std::string& code) { return code; }

}  // namespace gesso::net
