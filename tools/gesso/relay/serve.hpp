#pragma once

#include <gesso/sim/core/result.hpp>

#include <string>

#include "sim/rollback/protocol.hpp"

namespace gesso::tool {

struct RelayOptions {
  std::string address = "127.0.0.1";
  int port = rollback::defaultRelayPort;  ///< 0 picks a free one.
};

bool isIpv4Address(const std::string& text);

/// Prints where it listens, and serves rooms on this thread until it is interrupted.
Result<void> serveRelay(const RelayOptions& options);

}  // namespace gesso::tool
