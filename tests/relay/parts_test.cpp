#include <gtest/gtest.h>

#include "app/net/native/cookie.hpp"
#include "relay/addresses.hpp"
#include "relay/cookie_jar.hpp"

namespace gesso::tool {
namespace {

TEST(Hmac, GivesTheFirstTwoResultsOfRfc2202) {
  const auto hex = [](ByteSpan bytes) {
    std::string text;
    for (const std::uint8_t byte : bytes) text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    return text;
  };
  const auto bytes = [](std::string_view text) { return Bytes(text.begin(), text.end()); };
  EXPECT_EQ(hex(hmacSha1(Bytes(20, 0x0b), bytes("Hi There"))), "b617318655057264e28bc0b6fb378c8ef146be00");
  EXPECT_EQ(hex(hmacSha1(bytes("Jefe"), bytes("what do ya want for nothing?"))),
            "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79");
}

TEST(CookieJar, AcceptsACookieOnlyFromItsAddressForAWhile) {
  const CookieJar jar([] { return 1; });
  const ENetAddress address{0x01020304, 5000};
  const std::uint32_t cookie = jar.cookieFor(address, 119);
  EXPECT_TRUE(jar.accepts(cookie, address, 119));
  EXPECT_TRUE(jar.accepts(cookie, address, 119 + CookieJar::period));
  EXPECT_FALSE(jar.accepts(cookie, address, 119 + 2 * CookieJar::period));
  EXPECT_FALSE(jar.accepts(cookie, {0x01020305, 5000}, 119));
  EXPECT_FALSE(jar.accepts(cookie, {0x01020304, 5001}, 119));
  EXPECT_FALSE(CookieJar([] { return 2; }).accepts(cookie, address, 119));
}

TEST(CookieMessage, ARequestIsReadOnlyWithAllItsPadding) {
  Bytes request = net::writeCookieMessage({net::CookieMessage::Kind::Request, 77});
  EXPECT_EQ(net::readCookieMessage(request).value().nonce, 77U);
  while (!request.empty()) {
    request.pop_back();
    EXPECT_FALSE(net::readCookieMessage(request));
  }
}

/// For peer 5, with ENet's header, a checksum and one command.
Bytes datagramWith(const ENetProtocol& command, std::size_t payload = 0) {
  ByteWriter out{{0, 5, 0, 0, 0, 0}};
  out.append({reinterpret_cast<const std::uint8_t*>(&command), enet_protocol_command_size(command.header.command)});
  out.append(Bytes(payload));
  return out.bytes;
}

TEST(Screen, RefusesTheCommandsThatMakeEnetHoldUncountedMemory) {
  ENetProtocol command{};
  command.header.command = ENET_PROTOCOL_COMMAND_SEND_FRAGMENT;
  command.sendFragment.dataLength = ENET_HOST_TO_NET_16(10);
  command.sendFragment.fragmentCount = ENET_HOST_TO_NET_32(15);
  EXPECT_EQ(net::screen(datagramWith(command, 10)).value().peer, 5U);
  EXPECT_FALSE(net::screen(datagramWith(command, 9)));
  command.sendFragment.fragmentCount = ENET_HOST_TO_NET_32(1'000'000);
  EXPECT_FALSE(net::screen(datagramWith(command, 10)));

  for (const auto kind : {ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE, ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT}) {
    ENetProtocol empty{};
    empty.header.command = kind;
    EXPECT_FALSE(net::screen(datagramWith(empty)));
  }
}

TEST(ForwardedAddress, IsTheLastEntryAndForIpv6ItsNetwork) {
  EXPECT_EQ(forwardedAddress("203.0.113.7"), "203.0.113.7");
  EXPECT_EQ(forwardedAddress("127.0.0.1, 198.51.100.1,  203.0.113.7 "), "203.0.113.7");
  EXPECT_EQ(forwardedAddress("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
  EXPECT_EQ(forwardedAddress("2001:DB8:1:2::9"), "2001:db8:1:2::/64");
  EXPECT_EQ(forwardedAddress("::ffff:203.0.113.7"), "203.0.113.7");
  EXPECT_EQ(forwardedAddress("127.evil"), "unknown");
  EXPECT_EQ(forwardedAddress("203.0.113.7,"), "unknown");
}

}  // namespace
}  // namespace gesso::tool
