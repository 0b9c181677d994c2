// The two readers that see a stranger's datagram before ENet does.

#include "app/net/native/cookie.hpp"

#include "app/net/native/udp.hpp"
#include "fuzz.hpp"

void fuzz(std::string_view input) {
  using namespace gesso::net;
  const gesso::ByteSpan datagram(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
  const std::optional<CookieMessage> message = readCookieMessage(datagram);
  const bool forEnet = screen(datagram).has_value();
  GESSO_ASSERT(!message || !forEnet, "a datagram was both a cookie's and ENet's");
  if (!message || message->kind != CookieMessage::Kind::Request) return;
  const gesso::Bytes answer = writeCookieMessage({CookieMessage::Kind::Answer, message->nonce, 1});
  GESSO_ASSERT(answer.size() < datagram.size(), "an answer was not shorter than its request");
}
