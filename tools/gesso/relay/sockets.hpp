#pragma once

// What a relay needs of sockets and ENet does not offer.

#include <string>

#include "app/net/native/udp.hpp"

#ifdef _WIN32
#include <ws2tcpip.h>
#endif

namespace gesso::tool {

/// Lets this process have that many, and a few files, as far as the system allows.
void allowSockets(std::size_t count);
/// Before they are bound.
void prepareSockets(ENetSocket listener, ENetSocket udp);
/// Why the latest call on a socket failed.
std::string lastSocketError();

inline constexpr const char* portTakenText = "the port is taken; choose another with --port";
inline constexpr const char* foreignAddressText = "that is no address of this machine";

}  // namespace gesso::tool
