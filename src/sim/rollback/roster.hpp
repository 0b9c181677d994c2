#pragma once

#include "sim/core/bytes.hpp"
#include "sim/rollback/protocol.hpp"

#include <array>
#include <bitset>
#include <deque>
#include <optional>
#include <set>

namespace gesso::rollback {

inline constexpr int maxSeats = 8;

/// The input of each seat for one step.
using StepInputs = std::array<Bytes, maxSeats>;

/// Who has which seat, and all their input. It follows from what a room has been told and from nothing else, so it is
/// the same on every peer, with no voting. A call that makes no sense does nothing.
class Roster {
 public:
  /// Past this, the match goes on, but can no longer be joined.
  static constexpr std::size_t maxLogBytes = 64 << 20;
  static constexpr std::uint64_t maxLead = 60;
  static constexpr std::size_t maxAnnounced = 2000;

  /// The match begins when `wanted` have a seat.
  Roster(int seats, int wanted, int host);

  /// A member has said hello, and is admitted if it has the same game.
  void greet(int member, bool admit);
  /// Gives `preferred` if that is vacant, else a seat whose player has dropped, else a free one. The member's input
  /// begins `lead` steps after the newest so far.
  void sit(int member, int preferred, std::uint64_t lead);
  /// For the member's next step.
  void addInput(int member, ByteSpan input);
  /// A member that has dropped, and not left, keeps its player in the game.
  void standUp(int member, bool dropped);
  void remove(int member);
  /// The host promises to send that save.
  void announce(int member, std::string key);

  bool greeted(int member) const { return greeted_[member]; }
  bool admitted(int member) const { return admitted_[member]; }
  /// -1 once it has gone.
  int host() const { return host_; }
  const std::set<std::string>& announced() const { return announced_; }
  int wanted() const { return wanted_; }
  int seated() const;
  bool begun() const { return begun_; }
  int seatCount() const { return static_cast<int>(seats_.size()); }
  /// -1 if it has none.
  int seatOf(int member) const;
  bool taken(int seat) const { return seats_[seat].member >= 0; }

  /// How many steps have everybody's input.
  std::int64_t complete() const { return complete_; }
  /// The first step for which the seat has no input.
  std::int64_t next(int seat) const { return complete_ + std::ssize(seats_[seat].waiting); }
  /// Reads a complete step from the log, where the first is at 0, and moves `place` on to the next.
  StepInputs read(std::size_t& place) const;
  /// What there is of a step that is not complete.
  StepInputs partial(std::int64_t step) const;
  /// Lets a log that is over its limit lose what is before `place`.
  void mayForget(std::size_t place);
  bool hasWholeLog() const { return forgotten_ == 0; }
  /// Whether this is a later moment of the same match.
  bool continues(const Roster& earlier) const;

  void write(ByteWriter& out) const;
  static std::optional<Roster> read(ByteReader& in, int seats);

 private:
  struct Seat {
    int member = -1;
    bool dropped = false;
    std::deque<Bytes> waiting;  ///< From the first step that is not complete.
  };

  void completeSteps();

  std::vector<Seat> seats_;
  int wanted_;
  int host_;
  bool begun_ = false;
  std::bitset<maxMembers> greeted_;
  std::bitset<maxMembers> admitted_;
  std::set<std::string> announced_;
  std::int64_t complete_ = 0;
  ByteWriter log_;
  std::size_t forgotten_ = 0;
};

}  // namespace gesso::rollback
