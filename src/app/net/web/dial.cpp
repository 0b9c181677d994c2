#include "app/net/dial.hpp"

#include "app/net/endings.hpp"
#include "system/web/bridge.hpp"

namespace gesso::net {
namespace {

/// Browsers let a secure page reach these without TLS.
bool isLoopbackName(const std::string& host) {
  const bool numbers = host.find_first_not_of("0123456789.") == std::string::npos;
  return host == "localhost" || host.ends_with(".localhost") || (numbers && host.starts_with("127."));
}

class WebConnection final : public rollback::Connection {
 public:
  explicit WebConnection(const rollback::RelayAddress& relay) {
    const std::string port = std::to_string(relay.port);
    const std::string plain = "ws://" + relay.host + ':' + port + '/';
    const std::string secure = isLoopbackName(relay.host) ? plain : "wss://" + relay.host + "/gesso/" + port;
    socket_ = web::call("openSocket", plain, secure, rollback::maxPacketBytes).integer();
    if (socket_ == 0) failure_ = "the browser refuses its address";
  }
  WebConnection(const WebConnection&) = delete;
  WebConnection& operator=(const WebConnection&) = delete;
  ~WebConnection() override {
    if (socket_ != 0) web::call("closeSocket", socket_);
  }

  void send(ByteSpan packet) override {
    if (failure_.empty()) web::call("sendPacket", socket_, packet);
  }
  void flush() override {}

  std::optional<Bytes> receive() override {
    if (!failure_.empty()) return std::nullopt;
    web::Values taken = web::call("takePacket", socket_);
    if (!taken.more()) return std::nullopt;
    const int closeCode = taken.integer();
    if (closeCode == 0) {
      answered_ = true;
      return taken.bytes();
    }
    if (closeCode == fullCloseCode) {
      failure_ = fullText;
    } else {
      // A browser keeps the cause from the page.
      failure_ = answered_ ? closedText : "no WebSocket could be opened to it";
    }
    return std::nullopt;
  }

  std::string failure() const override { return failure_; }

 private:
  int socket_ = 0;
  bool answered_ = false;
  std::string failure_;
};

}  // namespace

std::unique_ptr<rollback::Connection> dial(const rollback::RelayAddress& relay) {
  return std::make_unique<WebConnection>(relay);
}

std::string invitation(const std::string& code) { return web::call("invitation", code).text(); }

}  // namespace gesso::net
