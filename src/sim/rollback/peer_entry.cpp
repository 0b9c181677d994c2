// How a peer gets into a match, and back in. It says hello, and the oldest member sends it the match as it stood at
// that very message; what the room was told since then brings it up to date.

#include "sim/rollback/peer.hpp"

#include <utility>

namespace gesso::rollback {
namespace {

/// A five-second cut is waited out. After that the way may have changed, so it tries a new connection.
constexpr double reconnectAfter = 6.5;
constexpr double secondsBetweenTries = 1;
constexpr int maxAttempts = 4;

void writeIdentity(const GameIdentity& identity, ByteWriter& out) {
  out.text(identity.game);
  out.text(identity.release);
  out.fixed(identity.build, 8);
  out.fixed(identity.assets, 8);
}

/// Empty if they are the same.
std::string differenceFrom(const GameIdentity& own, ByteReader& theirs) {
  if (const std::string game = theirs.text(); game != own.game)
    return "the room is playing another game, \"" + printable(game) + '"';
  if (const std::string release = theirs.text(); release != own.release)
    return "the room's game was made with gesso " + printable(release) + ", and this one with " + own.release;
  if (theirs.fixed(8) != own.build)
    return "the room has another build of this game; all need one from the same sources, or with the same BUILD text";
  if (theirs.fixed(8) != own.assets)
    return "the room's copy of this game has other assets or tweaks; all need the same files";
  return "";
}

}  // namespace

void Peer::connect(double now) {
  visit_.reset();
  visit_.emplace(options_.dial(options_.relay), options_.secret, now);
  connectedAt_ = now;
  inside_ = lostDonor_ = heardOwnHello_ = askedToSit_ = false;
  donor_ = -1;
  held_.clear();
  heldBytes_ = 0;
  handover_.clear();
  unechoed_.clear();
}

void Peer::watchConnection(double now) {
  const std::string relay = "the relay at " + options_.relay.text();
  const std::string cause = visit_->failure();
  if (visit_->welcomed()) heardAt_ = now - link().silence(now);
  if (!visit_->refusal().empty()) {
    failure_ = relay + " refused: " + visit_->refusal();
  } else if (!roster_ && (!cause.empty() || silence(now) > reconnectAfter)) {
    failure_ = "cannot reach " + relay + ": " + (cause.empty() ? "it does not answer" : cause);
  } else if (silence(now) > goneAfter) {
    failure_ = "lost " + relay + ": " + (cause.empty() ? "it no longer answers" : cause);
  } else if (donor_ >= 0 && (lostDonor_ || now - handoverMovedAt_ > goneAfter)) {
    if (++attempts_ < maxAttempts && lostDonor_) return connect(now);
    failure_ = "nobody in the room sent the match";
  } else if (now - connectedAt_ > secondsBetweenTries && (!cause.empty() || link().silence(now) > reconnectAfter)) {
    connect(now);
  }
}

void Peer::enter(double now) {
  if (!options_.secret) {
    options_.secret = visit_->secret();
    roster_.emplace(options_.seats, options_.wanted, visit_->self());
    inside_ = true;
    return;
  }
  if (visit_->elders().empty()) {
    failure_ = "nobody is left in the room";
    return;
  }
  donor_ = visit_->elders().front();
  handoverMovedAt_ = now;
  ByteWriter hello{{static_cast<std::uint8_t>(donor_)}};
  writeIdentity(options_.identity, hello);
  say(Topic::Hello, hello.bytes);
}

void Peer::greet(int member, ByteReader& hello) {
  const bool serves = static_cast<int>(hello.fixed(1)) == self();
  if (roster_->greeted(member)) return;
  const bool same = differenceFrom(options_.identity, hello).empty();
  roster_->greet(member, same);
  if (!serves) return;
  ByteWriter handover;
  writeIdentity(options_.identity, handover);
  if (same && roster_->hasWholeLog()) {
    roster_->write(handover);
    handover.append(listener_.describeMatch());
  }
  sendParcel(member, Topic::Handover, handover.bytes);
}

Result<void> Peer::takeHandover(ByteSpan parcel) {
  ByteReader in(parcel);
  if (std::string difference = differenceFrom(options_.identity, in); !difference.empty()) return Error{difference};
  if (in.left() == 0) return Error{"the match has gone on too long to be joined"};
  std::optional<Roster> roster = Roster::read(in, options_.seats);
  if (!roster || (roster_ && !roster->continues(*roster_))) return Error{"the match that the room sent makes no sense"};
  roster_ = std::move(roster);
  inside_ = true;
  donor_ = -1;
  attempts_ = 0;
  return listener_.adoptMatch(in.rest());
}

void Peer::awaitHandover(RoomNews news) {
  const auto isOn = [](const RoomNews& each, Topic topic) {
    return !each.bytes.empty() && Topic{each.bytes[0]} == topic;
  };
  const bool parcel = news.kind == RoomNews::Kind::Parcel;
  if (news.member == donor_ && !parcel && news.kind != RoomNews::Kind::Said) lostDonor_ = true;
  if (parcel && news.member == donor_ && isOn(news, Topic::Handover)) {
    handover_ = std::move(news.bytes);
  } else if (parcel || heardOwnHello_) {
    heldBytes_ += news.bytes.size() + sizeof news;
    if (heldBytes_ > Parcels::maxBytes) failure_ = "the room said too much while the match was being sent";
    held_.push_back(std::move(news));
  } else {
    heardOwnHello_ = news.member == visit_->self() && isOn(news, Topic::Hello);
  }
  // A parcel may overtake what was said before it.
  if (handover_.empty() || !heardOwnHello_) return;
  const Bytes handover = std::exchange(handover_, {});
  if (const Result<void> taken = takeHandover(ByteSpan(handover).subspan(1)); !taken) {
    failure_ = taken.error().message;
    return;
  }
  for (const RoomNews& each : std::exchange(held_, {})) handle(each);
}

void Peer::receive(double now) {
  if (!failure_.empty()) return;
  std::vector<RoomNews> news = visit_->receive(now);
  if (visit_->welcomed() && !inside_ && donor_ < 0) enter(now);
  for (RoomNews& each : news) {
    if (!failure_.empty()) return;
    inside_ ? handle(each) : awaitHandover(std::move(each));
  }
  const std::size_t arrived = donor_ < 0 ? 0 : visit_->parcels().arrived(donor_);
  if (std::exchange(handoverBytes_, arrived) != arrived) handoverMovedAt_ = now;
  if (failure_.empty()) watchConnection(now);
}

}  // namespace gesso::rollback
