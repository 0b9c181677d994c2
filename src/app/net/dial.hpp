#pragma once

#include "sim/rollback/connection.hpp"

namespace gesso::net {

/// Begins to connect to a relay: by UDP, or from a page by WebSocket. It is a `rollback::Dial`.
std::unique_ptr<rollback::Connection> dial(const rollback::RelayAddress& relay);

/// What to give a friend so that they can join: a link to this page, or else the code itself.
std::string invitation(const std::string& code);

}  // namespace gesso::net
