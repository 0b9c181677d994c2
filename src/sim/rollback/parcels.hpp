#pragma once

#include "sim/core/bytes.hpp"
#include "sim/rollback/protocol.hpp"

#include <gesso/sim/state/type.hpp>

#include <array>
#include <deque>
#include <optional>

namespace gesso::rollback {

/// Large things for one member, such as a snapshot. They go in chunks that the receiver answers, so that a relay never
/// has to hold more than a few.
class Parcels {
 public:
  /// Of one, and of all that are on their way here.
  static constexpr std::size_t maxBytes = 80 << 20;

  void send(int member, Bytes parcel) { members_[member].outgoing.push_back(std::move(parcel)); }
  void flush(double now, detail::Callback<ByteSpan> send);
  /// The parcel that this packet completes. Its sender is the packet's second byte.
  std::optional<Bytes> read(ByteSpan packet);
  void forget(int member) { members_[member] = {}; }
  bool allDelivered() const;
  /// How many bytes have come of the parcel that the member is sending.
  std::size_t arrived(int member) const { return members_[member].incoming.size(); }

 private:
  struct Member {
    std::deque<Bytes> outgoing;
    std::size_t sent = 0;  ///< Of the first.
    int unanswered = 0;
    Bytes incoming;
    bool receiving = false;
    int answersOwed = 0;
  };

  std::array<Member, maxMembers> members_;
  double nextChunkAt_ = 0;
};

}  // namespace gesso::rollback
