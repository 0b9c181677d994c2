#pragma once

#include "sim/rollback/connection.hpp"
#include "sim/rollback/link.hpp"
#include "sim/rollback/parcels.hpp"

namespace gesso::rollback {

/// What has happened in a room. All its members learn of the first three in the same order.
struct RoomNews {
  enum class Kind { Said, Away, Gone, Parcel };

  Kind kind = Kind::Said;
  int member = 0;
  Bytes bytes{};
};

/// One peer's stay in a room of a relay, over one connection.
class RoomVisit {
 public:
  /// Without a secret, it asks for a new room.
  RoomVisit(std::unique_ptr<Connection> connection, std::optional<std::uint64_t> secret, double now);

  std::vector<RoomNews> receive(double now);
  /// To everybody, this member included. Up to `maxMessageBytes`.
  void say(ByteSpan message) { link_.write(message); }
  void sendParcel(int member, Bytes parcel) { parcels_.send(member, std::move(parcel)); }
  void flush(double now);
  /// Closes the connection. Only what has been learnt may be asked after this.
  void hangUp() { connection_.reset(); }

  bool welcomed() const { return self_ >= 0; }
  std::uint64_t secret() const { return secret_; }
  /// This member's number.
  int self() const { return self_; }
  /// Those who were present when it came, oldest first.
  const Bytes& elders() const { return elders_; }
  /// Why the relay has turned it away; empty if it has not.
  const std::string& refusal() const { return refusal_; }
  /// Why the connection has ended; empty if it has not.
  std::string failure() const { return garbled_ ? "its answer made no sense" : connection_->failure(); }
  const Link& link() const { return link_; }
  const Parcels& parcels() const { return parcels_; }

 private:
  bool read(ByteSpan message, std::vector<RoomNews>& news);

  std::unique_ptr<Connection> connection_;
  Link link_;
  Parcels parcels_;
  std::uint64_t secret_ = 0;
  int self_ = -1;
  Bytes elders_;
  std::string refusal_;
  bool garbled_ = false;
};

/// A stranger's words, made short and safe to print.
std::string printable(std::string_view text, std::size_t most = 100);

}  // namespace gesso::rollback
