#pragma once

#include "sim/core/bytes.hpp"
#include "sim/rollback/room_code.hpp"

#include <functional>
#include <memory>

namespace gesso::rollback {

/// Only these have to arrive, and in order.
inline bool isBulk(ByteSpan packet) { return !packet.empty() && PacketKind{packet[0]} == PacketKind::Bulk; }

/// A peer's way to its relay. No call waits. Dropping it closes it, after what was sent.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Up to `maxPacketBytes`. Until the relay has answered, a packet is dropped.
  virtual void send(ByteSpan packet) = 0;
  /// Puts what was sent on its way.
  virtual void flush() = 0;
  /// The next packet that has come.
  virtual std::optional<Bytes> receive() = 0;
  /// Why it has ended, such as "the connection was closed". Empty until then: silence is for the caller to judge.
  virtual std::string failure() const = 0;
};

/// Begins to connect. It never gives null.
using Dial = std::function<std::unique_ptr<Connection>(const RelayAddress&)>;

}  // namespace gesso::rollback
