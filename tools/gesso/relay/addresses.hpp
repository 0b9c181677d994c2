#pragma once

// Whose limits a connection counts against.

#include <string>

#include "app/net/native/udp.hpp"

namespace gesso::tool {

/// Without its port.
std::string addressText(const ENetAddress& address);
bool isLoopback(const ENetAddress& address);

/// Reads the last entry of an X-Forwarded-For header, which is the one that the proxy wrote. All of an IPv6 /64 count
/// as one address, and so does all that cannot be read.
std::string forwardedAddress(std::string_view header);

}  // namespace gesso::tool
