#include "relay/sockets.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace gesso::tool {

void allowSockets(std::size_t count) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  // It is lowered too, since libwebsockets makes tables of this size.
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, count + 64);
  setrlimit(RLIMIT_NOFILE, &limit);
}

void prepareSockets(ENetSocket listener, ENetSocket /*udp*/) {
  // Otherwise a relay could not be started again until its old connections have timed out.
  enet_socket_set_option(listener, ENET_SOCKOPT_REUSEADDR, 1);
}

std::string lastSocketError() {
  if (errno == EADDRINUSE) return portTakenText;
  if (errno == EADDRNOTAVAIL) return foreignAddressText;
  return std::strerror(errno);
}

}  // namespace gesso::tool
