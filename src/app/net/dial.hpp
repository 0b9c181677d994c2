#pragma once

#include "sim/rollback/connection.hpp"

namespace gesso::net {

/// Begins to connect to a relay: by UDP, or from a page by WebSocket. It is a `rollback::Dial`.
std::unique_ptr<rollback::Connection> dial(const rollback::RelayAddress& relay);

}  // namespace gesso::net
