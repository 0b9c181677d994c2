#include "sim/rollback/link.hpp"

#include "sim/rollback/protocol.hpp"

#include <algorithm>

namespace gesso::rollback {
namespace {

constexpr std::uint64_t bytesPerPacket = 1000;
constexpr std::uint64_t packetsAtOnce = 4;
/// How far beyond a gap a sender repeats and a receiver keeps. After a cut, this much catches up in a round trip.
constexpr std::uint64_t windowBytes = 32 * bytesPerPacket;
constexpr std::size_t maxEarlyPieces = 64;
/// A little over a frame, so that a peer which has input for every frame sends nothing else.
constexpr double busyInterval = 0.02;
constexpr double idleInterval = 0.1;

}  // namespace

void Link::write(ByteSpan message) {
  ByteWriter out{std::move(unacknowledged_)};
  out.block(message);
  unacknowledged_ = std::move(out.bytes);
}

void Link::flush(double now, detail::Callback<ByteSpan> send) {
  const std::uint64_t written = acknowledged_ + backlog();
  const bool answers = silence(now) < 1;
  const bool busy = backlog() > 0 || owesAnswer_ || furthestSeen_ > received_;
  if (!(answers && written > sent_) && now - sentAt_ < (answers && busy ? busyInterval : idleInterval)) return;

  const bool resends = otherHasGap_ && now - resentAt_ >= busyInterval;
  if (resends) resentAt_ = now;
  // A long message is repeated only in part, so that what follows it is not held up.
  const std::uint64_t repeatFrom = std::max(sentBefore_.front(), sent_ - std::min(sent_, bytesPerPacket));
  std::uint64_t from = std::max(acknowledged_, resends ? resendFrom_ : repeatFrom);
  const std::uint64_t to = std::min(written, from + packetsAtOnce * bytesPerPacket);
  if (resends) resendFrom_ = to < std::min(written, acknowledged_ + windowBytes) ? to : 0;
  do {
    const std::uint64_t size = std::min(to - from, bytesPerPacket);
    ByteWriter packet;
    packet.fixed(static_cast<std::uint8_t>(furthestSeen_ > received_ ? PacketKind::LiveWithGap : PacketKind::Live), 1);
    packet.fixed(nextNumber_++, 1);
    packet.natural(received_);
    packet.natural(from);
    packet.append(ByteSpan(unacknowledged_).subspan(from - acknowledged_, size));
    send(packet.bytes);
    from += size;
  } while (from < to);

  std::shift_left(sentBefore_.begin(), sentBefore_.end(), 1);
  sentBefore_.back() = sent_;
  if (to > sent_) departures_.push_back({sent_ = to, now});
  sentAt_ = now;
  owesAnswer_ = false;
}

void Link::acknowledge(std::uint64_t end, double now) {
  unacknowledged_.erase(unacknowledged_.begin(),
                        unacknowledged_.begin() + static_cast<std::ptrdiff_t>(end - acknowledged_));
  acknowledged_ = end;
  std::optional<double> took;
  for (; !departures_.empty() && departures_.front().end <= end; departures_.pop_front()) {
    took = now - departures_.front().time;
  }
  // What waited out a cut says nothing of the way.
  if (took && *took < 1) roundTrip_ = roundTrip_ == 0 ? *took : roundTrip_ + (*took - roundTrip_) / 8;
}

void Link::countPacket(std::uint8_t number) {
  constexpr double memory = 0.995;
  const int ahead = latestNumber_ ? static_cast<std::uint8_t>(number - *latestNumber_) : 1;
  if (ahead == 0) return;
  const bool late = ahead > 200;
  if (!late) latestNumber_ = number;
  packetsDue_ = packetsDue_ * memory + (late ? 0 : ahead);
  packetsSeen_ = packetsSeen_ * memory + 1;
}

double Link::loss() const { return packetsDue_ > packetsSeen_ ? 1 - packetsSeen_ / packetsDue_ : 0; }

void Link::takePiece(std::uint64_t from, ByteSpan piece) {
  if (from > received_) {
    if (piece.empty() || from - received_ > windowBytes) return;
    Bytes& kept = early_[from];
    if (piece.size() > kept.size()) kept.assign(piece.begin(), piece.end());
    if (early_.size() > maxEarlyPieces) early_.erase(std::prev(early_.end()));
    return;
  }
  const auto extend = [&](std::uint64_t start, ByteSpan bytes) {
    const ByteSpan fresh = bytes.subspan(std::min<std::uint64_t>(received_ - start, bytes.size()));
    unread_.insert(unread_.end(), fresh.begin(), fresh.end());
    received_ += fresh.size();
  };
  extend(from, piece);
  for (; !early_.empty() && early_.begin()->first <= received_; early_.erase(early_.begin())) {
    extend(early_.begin()->first, early_.begin()->second);
  }
}

bool Link::takeMessages(std::vector<Bytes>& messages) {
  ByteReader in(unread_);
  std::size_t left = in.left();
  while (left > 0) {
    const ByteSpan message = in.take(in.natural(maxMessageBytes + 1));  // The relay adds who said it.
    if (!in.ok()) break;
    messages.emplace_back(message.begin(), message.end());
    left = in.left();
  }
  const bool sensible = in.ok() || in.ranOut();
  // A relay goes on reading from one that it has refused, so nonsense must not pile up.
  unread_.erase(unread_.begin(), unread_.end() - static_cast<std::ptrdiff_t>(sensible ? left : 0));
  return sensible;
}

bool Link::read(ByteSpan packet, double now, std::vector<Bytes>& messages) {
  ByteReader in(packet);
  const auto kind = static_cast<PacketKind>(in.fixed(1));
  const auto number = static_cast<std::uint8_t>(in.fixed(1));
  const std::uint64_t acknowledged = in.natural(sent_);
  const std::uint64_t from = in.natural(std::uint64_t{1} << 60);
  if (!in.require(kind <= PacketKind::LiveWithGap && in.left() <= bytesPerPacket)) return false;

  countPacket(number);
  if (acknowledged > acknowledged_ || acknowledged == sent_) heardAt_ = now;
  if (acknowledged >= acknowledged_) {
    otherHasGap_ = kind == PacketKind::LiveWithGap;
    acknowledge(acknowledged, now);
  }
  const std::uint64_t to = from + in.left();
  furthestSeen_ = std::max(furthestSeen_, to);
  owesAnswer_ = owesAnswer_ || to > from;
  takePiece(from, in.rest());
  return takeMessages(messages);
}

}  // namespace gesso::rollback
