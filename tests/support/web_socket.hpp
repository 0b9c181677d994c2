#pragma once

// A WebSocket client after RFC 6455, so that the relay is tried with something other than its own library.

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "sim/rollback/connection.hpp"

namespace gesso::test {

/// 127.0.0.1 and so on.
inline sockaddr_in loopback(int port, int lastByte = 1) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(0x7f000000 | lastByte);
  return address;
}

/// A TCP socket, or -1.
inline int connectTo(int port, int lastByte = 1) {
  const int made = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int on = 1;
  setsockopt(made, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  const sockaddr_in address = loopback(port, lastByte);
  if (connect(made, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return made;
  close(made);
  return -1;
}

class WebSocket final : public rollback::Connection {
 public:
  static constexpr std::uint8_t last = 0x80;
  static constexpr std::uint8_t text = 1;
  static constexpr std::uint8_t binary = 2;
  static constexpr std::uint8_t closing = 8;

  /// Takes the socket over. Each of `headers` ends with CRLF.
  WebSocket(int socket, const std::string& path, const std::string& headers) : socket_(socket) {
    const std::string request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n" +
                                "Connection: Upgrade\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
                                "Sec-WebSocket-Version: 13\r\n" + headers + "\r\n";
    ::send(socket_, request.data(), request.size(), MSG_NOSIGNAL);
  }
  WebSocket(const WebSocket&) = delete;
  WebSocket& operator=(const WebSocket&) = delete;
  ~WebSocket() override { close(socket_); }

  void sendFrame(std::uint8_t first, ByteSpan payload) const {
    const auto byte = [](std::size_t value) { return static_cast<std::uint8_t>(value); };
    const std::size_t size = payload.size();
    Bytes frame = size < 126 ? Bytes{first, byte(0x80 | size)} : Bytes{first, 0xfe, byte(size >> 8), byte(size)};
    const std::uint8_t mask[] = {1, 2, 3, 4};
    for (const std::uint8_t each : mask) frame.push_back(each);
    for (std::size_t i = 0; i < size; ++i) frame.push_back(payload[i] ^ mask[i % 4]);
    ::send(socket_, frame.data(), frame.size(), MSG_NOSIGNAL);
  }
  void send(ByteSpan packet) override {
    if (status_ == 101) sendFrame(last | binary, packet);
  }
  void flush() override {}

  std::optional<Bytes> receive() override {
    while (failure_.empty() && !deaf) {
      if (status_ == 0) readResponse();
      if (std::optional<Bytes> packet = status_ == 101 ? takeFrame() : std::nullopt) return packet;
      if (!failure_.empty() || !readMore()) break;
    }
    return std::nullopt;
  }
  std::string failure() const override { return failure_; }
  /// Of the HTTP response; 0 until that has come.
  int status() const { return status_; }

  /// It reads nothing, as if its line were slow.
  bool deaf = false;

 private:
  bool readMore() {
    char bytes[32 << 10];
    const ssize_t size = recv(socket_, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size > 0) unread_.append(bytes, size);
    if (size == 0 || (size < 0 && errno != EAGAIN)) failure_ = "closed";
    return size > 0;
  }

  void readResponse() {
    const std::size_t end = unread_.find("\r\n\r\n");
    if (end == std::string::npos) return;
    status_ = std::stoi(unread_.substr(unread_.find(' ')));
    // The RFC's own answer to its own key.
    if (unread_.find("s3pPLMBiTxaQ9kYGzzhZRbK+xOo=") > end) failure_ = "status " + std::to_string(status_);
    unread_.erase(0, end + 4);
  }

  std::optional<Bytes> takeFrame() {
    ByteReader in({reinterpret_cast<const std::uint8_t*>(unread_.data()), unread_.size()});
    const auto wide = [](ByteSpan two) { return two.size() < 2 ? 0 : two[0] << 8 | two[1]; };
    const std::uint64_t first = in.fixed(1);
    const std::uint64_t size = in.fixed(1);
    const ByteSpan payload = in.take(size == 126 ? wide(in.take(2)) : size);
    if (!in.ok()) return std::nullopt;
    Bytes packet(payload.begin(), payload.end());
    unread_.erase(0, unread_.size() - in.left());
    if (first == (last | binary)) return packet;
    if (first == (last | closing)) failure_ = "closed with " + std::to_string(wide(packet));
    return std::nullopt;
  }

  int socket_;
  int status_ = 0;
  std::string unread_;
  std::string failure_;
};

}  // namespace gesso::test
