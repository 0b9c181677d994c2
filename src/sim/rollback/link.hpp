#pragma once

#include "sim/core/bytes.hpp"

#include <gesso/sim/state/type.hpp>

#include <array>
#include <deque>
#include <map>
#include <optional>

namespace gesso::rollback {

/// One end of a stream of messages that arrive once and in order, over packets that may not. Each packet repeats what
/// the three before it brought, so a loss costs the time to the next packet rather than a round trip.
class Link {
 public:
  explicit Link(double now) : heardAt_(now) {}

  void write(ByteSpan message);
  /// Sends what is new at once, and otherwise a packet now and then.
  void flush(double now, detail::Callback<ByteSpan> send);

  /// Adds the messages that `packet` completes. False if it makes no sense.
  bool read(ByteSpan packet, double now, std::vector<Bytes>& messages);

  /// The bytes that the other end has not acknowledged.
  std::size_t backlog() const { return unacknowledged_.size(); }
  /// Seconds since both directions were last seen to work.
  double silence(double now) const { return now - heardAt_; }
  /// Smoothed, in seconds; 0 before the first reading.
  double roundTrip() const { return roundTrip_; }
  /// The share of recent packets that did not come.
  double loss() const;

 private:
  struct Departure {
    std::uint64_t end;
    double time;
  };

  void acknowledge(std::uint64_t end, double now);
  void countPacket(std::uint8_t number);
  void takePiece(std::uint64_t from, ByteSpan piece);
  bool takeMessages(std::vector<Bytes>& messages);

  // Places in a stream count its bytes from the first.
  Bytes unacknowledged_;
  std::uint64_t acknowledged_ = 0;
  std::uint64_t sent_ = 0;
  std::array<std::uint64_t, 3> sentBefore_{};  ///< Each of the latest packets, oldest first.
  std::deque<Departure> departures_;
  bool otherHasGap_ = false;
  std::uint64_t resendFrom_ = 0;
  std::uint8_t nextNumber_ = 0;
  double sentAt_ = -1e9;
  double resentAt_ = -1e9;

  Bytes unread_;
  std::map<std::uint64_t, Bytes> early_;  ///< What lies beyond a gap, by its place.
  std::uint64_t received_ = 0;
  std::uint64_t furthestSeen_ = 0;
  bool owesAnswer_ = false;
  double heardAt_;

  double roundTrip_ = 0;
  std::optional<std::uint8_t> latestNumber_;
  double packetsDue_ = 0;
  double packetsSeen_ = 0;
};

}  // namespace gesso::rollback
