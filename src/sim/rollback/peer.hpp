#pragma once

#include "sim/rollback/match_clock.hpp"
#include "sim/rollback/room_visit.hpp"
#include "sim/rollback/wire_input.hpp"

namespace gesso::rollback {

/// What peers must have in common.
struct GameIdentity {
  std::string game{};
  std::string release{};
  std::uint64_t build = 0;
  std::uint64_t assets = 0;
};

struct PeerOptions {
  Dial dial{};
  RelayAddress relay{};
  std::optional<std::uint64_t> secret{};  ///< Without one, it is the host.
  GameIdentity identity{};
  int seats = 2;
  int wanted = 2;
  bool watches = false;
  double stepRate = 60;
  int inputDelay = 2;
  int maxRollback = 15;
};

/// The first byte of what a peer says, or of a parcel.
enum class Topic : std::uint8_t { Input, Hello, Sit, Leave, Announce, Hashes, Handover, Save, Evidence };

/// One machine's part in a match, but for the game itself: getting in and back in, a seat, its input, and its pace.
class Peer {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    /// What a newcomer needs beside the roster.
    virtual Bytes describeMatch() = 0;
    virtual Result<void> adoptMatch(ByteSpan description) = 0;
    /// Hashes, a save or evidence, from another member that was admitted.
    virtual void hear(int member, Topic topic, ByteSpan bytes) = 0;
    /// It has a seat, in which nothing is held.
    virtual void seated() = 0;
    /// The last chance to `give` something to that step.
    virtual void aboutToSend(std::int64_t step) = 0;
  };

  Peer(PeerOptions options, Listener& listener, double now);

  void receive(double now);
  /// Moves the clock on, up to `end`, and sends input to match. `confirmed` steps have been run.
  void keepPace(double now, std::int64_t confirmed, std::int64_t end);
  void flush(double now) { visit_->flush(now); }

  /// It is dropped unless this peer has a seat.
  void give(InputEvent event);
  void say(Topic topic, ByteSpan bytes = {});
  void sendParcel(int member, Topic topic, ByteSpan bytes);
  /// Gives up its seat for good.
  void leave();
  void hangUp() { visit_->hangUp(); }
  /// Whether all that it has sent has arrived.
  bool settled() const { return visit_->link().backlog() == 0 && visit_->parcels().allDelivered(); }

  /// Null until it is in the match.
  Roster* roster() { return roster_ ? &*roster_ : nullptr; }
  const Roster* roster() const { return roster_ ? &*roster_ : nullptr; }
  /// Its number in the room; -1 while it is not in the match, or getting back in.
  int self() const { return inside_ ? visit_->self() : -1; }
  int seat() const { return inside_ ? roster_->seatOf(self()) : -1; }
  /// Of a step that is not complete: what has come, and its own input. No input is the guess that nothing changed.
  StepInputs bestGuess(std::int64_t step) const;
  const MatchClock& clock() const { return clock_; }
  /// Whether the latest `keepPace` had to wait for others.
  bool stalled() const { return stalled_; }
  /// Empty until the relay has given one.
  std::string code() const;
  const Link& link() const { return visit_->link(); }
  /// Seconds since the relay was last heard.
  double silence(double now) const { return now - heardAt_; }
  /// Why it cannot go on; empty if it can.
  const std::string& failure() const { return failure_; }

 private:
  void connect(double now);
  void watchConnection(double now);
  void enter(double now);
  void awaitHandover(RoomNews news);
  Result<void> takeHandover(ByteSpan parcel);
  void handle(const RoomNews& news);
  void greet(int member, ByteReader& hello);
  void takeSeat();

  PeerOptions options_;
  Listener& listener_;
  std::optional<RoomVisit> visit_;
  double connectedAt_ = 0;
  double heardAt_;
  std::string failure_;

  // Getting in.
  bool inside_ = false;
  int donor_ = -1;
  bool lostDonor_ = false;
  int attempts_ = 0;
  bool heardOwnHello_ = false;
  std::vector<RoomNews> held_;
  std::size_t heldBytes_ = 0;
  Bytes handover_;
  std::size_t handoverBytes_ = 0;
  double handoverMovedAt_ = 0;

  std::optional<Roster> roster_;
  bool askedToSit_ = false;
  bool left_ = false;
  int lastSeat_ = -1;
  InputOutbox outbox_;
  std::deque<Bytes> unechoed_;
  MatchClock clock_;
  double pacedAt_;
  bool stalled_ = false;
};

}  // namespace gesso::rollback
