#pragma once

#include "sim/rollback/connection.hpp"

#include <gesso/sim/math/random.hpp>
#include <gesso/sim/rollback/network_conditions.hpp>

#include <map>

namespace gesso::rollback {

/// The state of the line that one peer's connections go over. Its owner keeps `now` up to date.
struct BadLine {
  NetworkConditions conditions{};
  Random random{};
  double now = 0;
  double cutUntil = 0;
};

/// Delays, loses, reorders and doubles the packets of another connection.
class BadConnection final : public Connection {
 public:
  BadConnection(std::unique_ptr<Connection> inner, std::shared_ptr<BadLine> line)
      : inner_(std::move(inner)), line_(std::move(line)) {}

  void send(ByteSpan packet) override { delay(out_, packet); }
  void flush() override;
  std::optional<Bytes> receive() override;
  std::string failure() const override { return in_.packets.empty() ? inner_->failure() : ""; }

 private:
  struct Way {
    std::multimap<double, Bytes> packets;  ///< By when they arrive.
    double bulkArrivesAt = 0;
  };

  void delay(Way& way, ByteSpan packet);
  std::optional<Bytes> takeDue(Way& way) const;

  std::unique_ptr<Connection> inner_;
  std::shared_ptr<BadLine> line_;
  Way out_;
  Way in_;
};

}  // namespace gesso::rollback
