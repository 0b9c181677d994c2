#pragma once

#include "sim/rollback/bad_connection.hpp"
#include "sim/rollback/relay.hpp"

namespace gesso::rollback {

/// A relay and the lines to it, in memory and on a clock of their own. It must outlive its connections.
class SimulatedNetwork final : private Relay::Outlet {
 public:
  explicit SimulatedNetwork(std::uint64_t seed);

  /// Each has an address of its own.
  std::shared_ptr<BadLine> addLine(const NetworkConditions& conditions);
  std::unique_ptr<Connection> connect(const std::shared_ptr<BadLine>& line);
  void advance(double seconds);
  double now() const { return now_; }
  /// From now on it answers nothing, as if it had been killed.
  void stopRelay() { stopped_ = true; }
  const Relay& relay() const { return relay_; }

 private:
  class End;
  class Plug;

  void send(Relay::ConnectionId to, ByteSpan packet) override;
  void close(Relay::ConnectionId id) override;

  Random random_;
  Relay relay_;
  std::vector<std::shared_ptr<BadLine>> lines_;
  std::map<Relay::ConnectionId, Plug*> plugs_;
  Relay::ConnectionId latestId_ = 0;
  double now_ = 0;
  bool stopped_ = false;
};

}  // namespace gesso::rollback
