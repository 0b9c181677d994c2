#include <gmock/gmock.h>

#include "app/net/native/cookie.hpp"
#include "app/net/native/udp.hpp"
#include "relay/linux/fixture.hpp"

namespace gesso::test {
namespace {

/// ENet without `dial`, so that a test can leave steps out.
class BarePeer {
 public:
  explicit BarePeer(int port) : relay_{loopback(port).sin_addr.s_addr, static_cast<enet_uint16>(port)} {}

  void send(ByteSpan datagram) { net::sendDatagram(host_->socket, relay_, datagram); }
  void askToConnect(std::uint32_t cookie) {
    enet_peer_reset(host_->peers);
    enet_host_connect(host_.get(), &relay_, net::channelCount, cookie);
    enet_host_flush(host_.get());
  }
  /// Empty if none comes.
  Bytes nextDatagram() {
    Bytes bytes(4096);
    ssize_t size = 0;
    const bool came = eventually([&] { return (size = recv(host_->socket, bytes.data(), bytes.size(), 0)) >= 0; });
    bytes.resize(came ? size : 0);
    return bytes;
  }
  /// The relay reads in order, so nothing if it has answered anything that was sent before.
  std::optional<std::uint32_t> askForCookie() {
    const Bytes request = net::writeCookieMessage({net::CookieMessage::Kind::Request, ++nonce_});
    send(request);
    const Bytes answer = nextDatagram();
    EXPECT_LT(answer.size(), request.size());
    const std::optional<net::CookieMessage> message = net::readCookieMessage(answer);
    return message && message->nonce == nonce_ ? std::optional(message->cookie) : std::nullopt;
  }

 private:
  net::UdpHost host_ = net::createHost(1);
  ENetAddress relay_;
  std::uint32_t nonce_ = 0;
};

TEST_F(RealRelay, SendsAnUnprovenAddressNothingButACookieShorterThanItsRequest) {
  BarePeer stranger(port);
  const std::uint32_t cookie = stranger.askForCookie().value();
  const std::uint32_t anothers = BarePeer(port).askForCookie().value();
  for (const std::uint32_t wrong : {0U, cookie + 1, anothers}) stranger.askToConnect(wrong);
  const Bytes request = net::writeCookieMessage({});
  for (std::size_t size = 0; size < request.size(); ++size) stranger.send(ByteSpan(request).first(size));
  stranger.send(net::writeCookieMessage({net::CookieMessage::Kind::Answer}));
  stranger.send(Bytes(9000, 0x0f));
  // ENet answers at the end of a pass, so give it several.
  ASSERT_TRUE(enter(byUdp()).visit.welcomed());
  EXPECT_TRUE(stranger.askForCookie());

  stranger.askToConnect(cookie);
  EXPECT_TRUE(net::screen(stranger.nextDatagram())) << "the right cookie starts ENet's handshake";
}

TEST_F(RealRelay, JoinsTheFramesOfAMessage) {
  const std::unique_ptr<WebSocket> page = byWebSocket();
  ASSERT_TRUE(eventually([&] { return page->receive() || page->status() != 0; }));
  // The first packet of a link, which asks for a room.
  page->sendFrame(WebSocket::binary, Bytes{0, 0, 0});
  page->sendFrame(WebSocket::last, Bytes{0, 1, rollback::protocolVersion});
  const auto welcome = static_cast<std::uint8_t>(rollback::Notice::Welcome);
  EXPECT_TRUE(eventually([&] {
    const Bytes packet = page->receive().value_or(Bytes());
    return packet.size() > 5 && packet[5] == welcome;
  }));
}

TEST_F(RealRelay, ClosesAWebSocketForTextOrForTooLongAMessage) {
  const Guest& host = enter(byUdp());
  for (const bool text : {true, false}) {
    std::unique_ptr<WebSocket> owned = byWebSocket();
    const WebSocket& page = *owned;
    const Guest& guest = enter(std::move(owned), host.visit.secret());
    if (text) page.sendFrame(WebSocket::last | WebSocket::text, Bytes{'h', 'i'});
    if (!text) page.sendFrame(WebSocket::binary, Bytes(rollback::maxPacketBytes + 1));
    EXPECT_TRUE(runUntil([&] { return !guest.visit.failure().empty(); }));
    EXPECT_EQ(guest.visit.refusal(), "");
  }
}

TEST_F(RealRelay, ClosesWhatIsNoWebSocket) {
  const std::string requests[] = {
      "",
      "GET / HTTP/1.1\r\nHost: a\r\n",
      "GET /etc/passwd HTTP/1.1\r\nHost: a\r\n\r\n",
      "POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 999999\r\n\r\nabc",
      "CONNECT localhost HTTP/1.1\r\nHost: a\r\n\r\nabc",
      "GET / HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n\r\n",
      "GET / HTTP/1.1\r\nCookie: " + std::string(40'000, 'a'),
      "\x16\x03\x01\x02 nonsense \r\n\r\n"};
  std::vector<int> sockets;
  for (const std::string& request : requests) {
    sockets.push_back(connectTo(port));
    send(sockets.back(), request.data(), request.size(), MSG_NOSIGNAL);
  }
  for (const int each : sockets) {
    EXPECT_TRUE(eventually([&] {
      char bytes[4096];
      const ssize_t size = recv(each, bytes, sizeof bytes, MSG_DONTWAIT);
      return size == 0 || (size < 0 && errno != EAGAIN);
    }));
    close(each);
  }
  EXPECT_TRUE(enter(byWebSocket()).visit.welcomed());
}

class SlowReader : public RealRelay {
 protected:
  /// Sends member 1 chunks without waiting for its answers, at half the rate that a relay allows.
  void expectDropped(std::unique_ptr<rollback::Connection> slow, const std::function<void()>& stopReading) {
    std::unique_ptr<rollback::Connection> owned = byWebSocket();
    rollback::Connection& flood = *owned;
    const Guest& sender = enter(std::move(owned));
    enter(std::move(slow), sender.visit.secret());
    stopReading();
    Bytes chunk(10'000);
    chunk[0] = static_cast<std::uint8_t>(rollback::PacketKind::Bulk);
    chunk[1] = 1;
    std::size_t sent = 0;
    ASSERT_TRUE(runUntil([&] {
      flood.send(chunk);
      sent += chunk.size();
      return !sender.heard(rollback::RoomNews::Kind::Gone, 1).empty();
    }));
    EXPECT_EQ(sender.visit.refusal(), "");
    EXPECT_GT(sent, 1'000'000U);
    EXPECT_LT(sent, 4'000'000U) << "it was only timed out";
  }
};

TEST_F(SlowReader, IsDroppedFromAWebSocket) {
  std::unique_ptr<WebSocket> page = byWebSocket();
  bool& deaf = page->deaf;
  expectDropped(std::move(page), [&] { deaf = true; });
}

TEST_F(SlowReader, IsDroppedFromUdp) {
  std::list<Guest> frozen;
  expectDropped(byUdp(), [&] { frozen.splice(frozen.end(), guests, std::prev(guests.end())); });
}

}  // namespace
}  // namespace gesso::test
