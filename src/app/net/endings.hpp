#pragma once

// How a connection ends, over either transport.

namespace gesso::net {

inline constexpr const char* closedText = "the connection was closed";
inline constexpr const char* fullText = "it is full, or has too many connections from this address";

/// "Try again later", with which a relay that is full closes a WebSocket.
inline constexpr int fullCloseCode = 1013;

}  // namespace gesso::net
