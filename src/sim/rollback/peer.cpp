// A peer within its match. peer_entry.cpp has how it gets there.

#include "sim/rollback/peer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gesso::rollback {

Peer::Peer(PeerOptions options, Listener& listener, double now)
    : options_(std::move(options)), listener_(listener), heardAt_(now), pacedAt_(now) {
  connect(now);
}

std::string Peer::code() const { return options_.secret ? RoomCode{*options_.secret, options_.relay}.text() : ""; }

void Peer::say(Topic topic, ByteSpan bytes) {
  ByteWriter message{{static_cast<std::uint8_t>(topic)}};
  message.append(bytes);
  if (inside_ || topic == Topic::Hello) visit_->say(message.bytes);
}

void Peer::sendParcel(int member, Topic topic, ByteSpan bytes) {
  ByteWriter parcel{{static_cast<std::uint8_t>(topic)}};
  parcel.append(bytes);
  visit_->sendParcel(member, std::move(parcel.bytes));
}

void Peer::give(InputEvent event) {
  if (seat() >= 0) outbox_.add(std::move(event));
}

void Peer::leave() {
  if (!std::exchange(left_, true) && inside_) say(Topic::Leave);
}

void Peer::takeSeat() {
  askedToSit_ = false;
  if (seat() < 0) {
    failure_ = "all " + std::to_string(options_.seats) + " seats are taken; the match can still be watched";
    return;
  }
  lastSeat_ = seat();
  unechoed_.clear();
  outbox_ = {};
  listener_.seated();
  clock_.skipTo(roster_->next(seat()) - options_.inputDelay - 1);
}

void Peer::handle(const RoomNews& news) {
  const int member = news.member;
  if (news.kind == RoomNews::Kind::Away) return roster_->standUp(member, true);
  if (news.kind == RoomNews::Kind::Gone) return roster_->remove(member);
  ByteReader in(news.bytes);
  const auto topic = static_cast<Topic>(in.fixed(1));
  // Only what is said reaches everybody, so only that may change the roster.
  if (!in.ok() || (news.kind == RoomNews::Kind::Parcel) != (topic >= Topic::Handover)) return;
  switch (topic) {
    case Topic::Input:
      if (member == self() && seat() >= 0 && !unechoed_.empty()) unechoed_.pop_front();
      return roster_->addInput(member, in.rest());
    case Topic::Hello: return greet(member, in);
    case Topic::Sit: {
      const int preferred = static_cast<int>(in.natural(maxSeats)) - 1;
      roster_->sit(member, preferred, in.natural());
      if (member == self()) takeSeat();
      return;
    }
    case Topic::Leave: return roster_->standUp(member, false);
    case Topic::Announce: return roster_->announce(member, in.text());
    default:
      if (member != self() && roster_->admitted(member)) listener_.hear(member, topic, in.rest());
  }
}

StepInputs Peer::bestGuess(std::int64_t step) const {
  StepInputs inputs = roster_->partial(step);
  const std::int64_t index = seat() < 0 ? -1 : step - roster_->next(seat());
  if (index >= 0 && index < std::ssize(unechoed_)) inputs[seat()] = unechoed_[index];
  return inputs;
}

void Peer::keepPace(double now, std::int64_t confirmed, std::int64_t end) {
  constexpr double longestFrame = 0.25;
  const double steps = std::clamp(now - std::exchange(pacedAt_, now), 0.0, longestFrame) * options_.stepRate;
  stalled_ = false;
  if (!inside_ || left_) return;
  const std::int64_t complete = roster_->complete();
  if (seat() < 0) {
    if (roster_->begun()) clock_.watch(steps, complete, end);
    // The others would wait for a player who is still catching up.
    constexpr std::int64_t nearEnough = 30;
    if (options_.watches || complete - confirmed > nearEnough || std::exchange(askedToSit_, true)) return;
    ByteWriter request;
    request.natural(lastSeat_ + 1);
    request.natural(static_cast<std::uint64_t>(std::ceil(link().roundTrip() * options_.stepRate)) + 1);
    return say(Topic::Sit, request.bytes);
  }
  if (!roster_->begun()) return;

  const std::int64_t known = std::min(complete, confirmed + options_.maxRollback);
  const std::int64_t limit = known + options_.maxRollback;
  stalled_ = !clock_.play(steps, *roster_, seat(), std::min(limit, end)) && limit < end;
  for (std::int64_t step = roster_->next(seat()) + std::ssize(unechoed_); step < clock_.steps() + options_.inputDelay;
       ++step) {
    listener_.aboutToSend(step);
    say(Topic::Input, unechoed_.emplace_back(outbox_.take()));
  }
}

}  // namespace gesso::rollback
