#include "sim/rollback/roster.hpp"

#include "sim/rollback/wire_input.hpp"

#include <algorithm>

namespace gesso::rollback {
namespace {

/// No honest peer is this many steps ahead of another.
constexpr std::size_t maxWaitingSteps = 512;

/// A step is a byte with a bit for each seat that did something, and then what each did.
StepInputs readStep(ByteReader& in) {
  StepInputs inputs;
  const std::uint64_t active = in.fixed(1);
  for (int seat = 0; seat < maxSeats; ++seat) {
    if ((active >> seat & 1) == 0) continue;
    const ByteSpan input = in.take(in.natural(maxInputBytes));
    inputs[seat].assign(input.begin(), input.end());
  }
  return inputs;
}

}  // namespace

Roster::Roster(int seats, int wanted, int host) : seats_(seats), wanted_(wanted), host_(host) {
  if (host >= 0) greet(host, true);
}

void Roster::greet(int member, bool admit) {
  greeted_.set(member);
  admitted_[member] = admit;
}

int Roster::seatOf(int member) const {
  const auto found = std::ranges::find(seats_, member, &Seat::member);
  return member < 0 || found == seats_.end() ? -1 : static_cast<int>(found - seats_.begin());
}

int Roster::seated() const {
  return static_cast<int>(std::ranges::count_if(seats_, [](const Seat& seat) { return seat.member >= 0; }));
}

void Roster::sit(int member, int preferred, std::uint64_t lead) {
  if (!admitted(member) || seatOf(member) >= 0) return;
  auto seat = std::ranges::find(seats_, true, &Seat::dropped);
  if (seat == seats_.end()) seat = std::ranges::find(seats_, -1, &Seat::member);
  if (begun_ && preferred >= 0 && preferred < seatCount() && !taken(preferred)) seat = seats_.begin() + preferred;
  std::size_t newest = 0;
  for (const Seat& each : seats_) newest = std::max(newest, each.waiting.size());
  if (seat == seats_.end() || newest > maxWaitingSteps) return;

  seat->member = member;
  seat->dropped = false;
  if (!begun_) {
    begun_ = seated() >= wanted_;
    return;
  }
  seat->waiting.resize(newest + std::min(lead, maxLead));
  seat->waiting.push_back(bareInput(InputEvent::Type::PlayerJoin));
  completeSteps();
}

void Roster::addInput(int member, ByteSpan input) {
  const int seat = seatOf(member);
  if (!begun_ || seat < 0) return;
  if (input.size() > maxInputBytes || seats_[seat].waiting.size() > maxWaitingSteps) return standUp(member, true);
  seats_[seat].waiting.emplace_back(input.begin(), input.end());
  completeSteps();
}

void Roster::standUp(int member, bool dropped) {
  if (seatOf(member) < 0) return;
  Seat& seat = seats_[seatOf(member)];
  seat.member = -1;
  if (!begun_) return;
  seat.dropped = dropped;
  seat.waiting.push_back(bareInput(dropped ? InputEvent::Type::PlayerDrop : InputEvent::Type::PlayerLeave));
  completeSteps();
}

void Roster::remove(int member) {
  standUp(member, true);
  greeted_.reset(member);
  admitted_.reset(member);
  if (host_ == member) host_ = -1;
}

void Roster::announce(int member, std::string key) {
  if (member == host_ && announced_.size() < maxAnnounced) announced_.insert(std::move(key));
}

void Roster::completeSteps() {
  const auto holdsUp = [](const Seat& seat) { return seat.member >= 0 && seat.waiting.empty(); };
  for (; seated() > 0 && std::ranges::none_of(seats_, holdsUp); ++complete_) {
    const std::size_t start = log_.bytes.size();
    log_.fixed(0, 1);
    for (int index = 0; index < seatCount(); ++index) {
      std::deque<Bytes>& waiting = seats_[index].waiting;
      if (waiting.empty()) continue;
      if (!waiting.front().empty()) {
        log_.bytes[start] |= 1 << index;
        log_.block(waiting.front());
      }
      waiting.pop_front();
    }
  }
}

StepInputs Roster::read(std::size_t& place) const {
  ByteReader in(log_.bytes);
  in.take(place - forgotten_);
  StepInputs inputs = readStep(in);
  place = forgotten_ + log_.bytes.size() - in.left();
  return inputs;
}

StepInputs Roster::partial(std::int64_t step) const {
  StepInputs inputs;
  for (int seat = 0; seat < seatCount(); ++seat) {
    if (step < next(seat)) inputs[seat] = seats_[seat].waiting[step - complete_];
  }
  return inputs;
}

void Roster::mayForget(std::size_t place) {
  if (log_.bytes.size() <= maxLogBytes) return;
  log_.bytes.erase(log_.bytes.begin(), log_.bytes.begin() + static_cast<std::ptrdiff_t>(place - forgotten_));
  forgotten_ = place;
}

bool Roster::continues(const Roster& earlier) const {
  const Bytes& known = earlier.log_.bytes;
  return earlier.hasWholeLog() && begun_ >= earlier.begun_ && known.size() <= log_.bytes.size() &&
         std::equal(known.begin(), known.end(), log_.bytes.begin());
}

void Roster::write(ByteWriter& out) const {
  out.natural(wanted_);
  out.natural(host_ + 1);
  out.natural(begun_);
  out.natural(greeted_.to_ulong());
  out.natural(admitted_.to_ulong());
  out.natural(announced_.size());
  for (const std::string& key : announced_) out.text(key);
  for (const Seat& seat : seats_) {
    out.natural(seat.member + 1);
    out.natural(seat.dropped);
    out.natural(seat.waiting.size());
    for (const Bytes& input : seat.waiting) out.block(input);
  }
  out.block(log_.bytes);
}

std::optional<Roster> Roster::read(ByteReader& in, int seats) {
  const auto wanted = static_cast<int>(in.natural(seats));
  Roster roster(seats, wanted, static_cast<int>(in.natural(maxMembers)) - 1);
  roster.begun_ = in.natural(1) != 0;
  roster.greeted_ = in.natural((1 << maxMembers) - 1);
  roster.admitted_ = in.natural((1 << maxMembers) - 1);
  for (std::uint64_t count = in.natural(maxAnnounced); count > 0; --count) roster.announced_.insert(in.text());
  for (Seat& seat : roster.seats_) {
    const int member = static_cast<int>(in.natural(maxMembers)) - 1;
    in.require(roster.seatOf(member) < 0);
    seat.member = member;
    seat.dropped = in.natural(member < 0 ? 1 : 0) != 0;
    for (std::uint64_t count = in.natural(2 * maxWaitingSteps); count > 0; --count) {
      const ByteSpan input = in.take(in.natural(maxInputBytes));
      seat.waiting.emplace_back(input.begin(), input.end());
    }
  }
  roster.log_.append(in.block());
  ByteReader log(roster.log_.bytes);
  for (; log.left() > 0; ++roster.complete_) readStep(log);
  if (!in.require(log.ok() && wanted > 0)) return std::nullopt;
  return roster;
}

}  // namespace gesso::rollback
