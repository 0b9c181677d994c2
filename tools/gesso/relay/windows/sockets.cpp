#include "relay/sockets.hpp"

#include <mswsock.h>

namespace gesso::tool {

void allowSockets(std::size_t /*count*/) {}

void prepareSockets(ENetSocket listener, ENetSocket udp) {
  // Otherwise another program could take the port over.
  const BOOL on = TRUE;
  for (const ENetSocket each : {listener, udp}) {
    setsockopt(each, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on), sizeof on);
  }
  // Otherwise one peer that has gone shows as an error of the socket that all share.
  BOOL off = FALSE;
  DWORD returned = 0;
  WSAIoctl(udp, SIO_UDP_CONNRESET, &off, sizeof off, nullptr, 0, &returned, nullptr, nullptr);
}

std::string lastSocketError() {
  const int code = WSAGetLastError();
  if (code == WSAEADDRINUSE || code == WSAEACCES) return portTakenText;
  if (code == WSAEADDRNOTAVAIL) return foreignAddressText;
  return "Windows Sockets error " + std::to_string(code);
}

}  // namespace gesso::tool
