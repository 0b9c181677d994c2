#include "relay/serve.hpp"

#include <cstdio>
#include <utility>

#include "relay/sockets.hpp"
#include "relay/udp_door.hpp"
#include "relay/web_door.hpp"
#include "system/process.hpp"

namespace gesso::tool {
namespace {

using rollback::Relay;

constexpr double busyWait = 0.01;
constexpr double idleWait = 0.25;
/// A pass looks at every connection, so under load each is made to gather this many seconds of packets.
constexpr double shortestPass = 0.001;

std::uint64_t wideEntropy() {
  const std::uint64_t high = os::entropy();
  return high << 32 ^ os::entropy();
}

/// One port number, for both protocols.
struct Port {
  net::UdpHost udp;
  ENetSocket listener = ENET_SOCKET_NULL;
  int number = 0;
};

Result<Port> openPort(const RelayOptions& options) {
  constexpr int bufferBytes = 4 << 20;
  Port port{net::createHost(Relay::maxConnections)};
  if (!port.udp) return Error{lastSocketError()};
  ENetAddress address{0, static_cast<enet_uint16>(options.port)};
  enet_address_set_host_ip(&address, options.address.c_str());
  port.listener = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
  if (port.listener == ENET_SOCKET_NULL) return Error{lastSocketError()};
  prepareSockets(port.listener, port.udp->socket);
  if (enet_socket_bind(port.listener, &address) != 0 || enet_socket_listen(port.listener, -1) != 0 ||
      enet_socket_get_address(port.listener, &address) != 0 || enet_socket_bind(port.udp->socket, &address) != 0) {
    const Error error{lastSocketError()};
    enet_socket_destroy(port.listener);
    return error;
  }
  enet_socket_set_option(port.listener, ENET_SOCKOPT_NONBLOCK, 1);
  enet_socket_set_option(port.udp->socket, ENET_SOCKOPT_RCVBUF, bufferBytes);
  enet_socket_set_option(port.udp->socket, ENET_SOCKOPT_SNDBUF, bufferBytes);
  port.number = address.port;
  return port;
}

class Server final : private Relay::Outlet {
 public:
  explicit Server(net::UdpHost host)
      : relay_(*this, wideEntropy), udp_(relay_, std::move(host), CookieJar(wideEntropy)) {}

  /// The web door waits for both sockets, and closes them in the end.
  bool start(ENetSocket listener) { return web_.open(listener, udp_.giveUpSocket()); }

  void run() {
    while (!os::interrupted()) {
      web_.wait(relay_.connectionCount() > 0 ? busyWait : idleWait);
      const double now = os::monotonicSeconds();
      udp_.receive(now);
      relay_.update(now);
      udp_.flush();
      web_.flush(now);
      os::sleepFor(now + shortestPass - os::monotonicSeconds());
    }
    udp_.closeAll();
  }

 private:
  void send(Relay::ConnectionId to, ByteSpan packet) override {
    if (to < WebDoor::firstId) return udp_.send(to, packet);
    web_.send(to, packet);
  }
  void close(Relay::ConnectionId id) override {
    if (id < WebDoor::firstId) return udp_.close(id);
    web_.close(id);
  }

  Relay relay_;
  UdpDoor udp_;
  WebDoor web_{relay_};
};

}  // namespace

bool isIpv4Address(const std::string& text) {
  ENetAddress address{};
  return enet_address_set_host_ip(&address, text.c_str()) == 0;
}

Result<void> serveRelay(const RelayOptions& options) {
  os::catchInterrupts();
  allowSockets(WebDoor::maxSockets);
  Result<Port> port = openPort(options);
  // A number that is free for TCP may be taken for UDP.
  for (int tries = 0; !port && options.port == 0 && tries < 20; ++tries) port = openPort(options);
  if (!port) {
    return Error{"cannot listen on " + options.address + ':' + std::to_string(options.port) + ": " +
                 port.error().message};
  }
  Server server(std::move(port->udp));
  if (!server.start(port->listener)) return Error{"cannot start libwebsockets"};
  std::printf("relay for UDP and WebSocket on %s:%d\n", options.address.c_str(), port->number);
  if (std::fflush(stdout) != 0) return Error{"cannot write to standard output"};
  server.run();
  return {};
}

}  // namespace gesso::tool
