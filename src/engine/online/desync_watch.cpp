#include "engine/online/desync_watch.hpp"

#include "sim/state/text_writer.hpp"

#include <algorithm>

namespace gesso::online {
namespace {

constexpr std::size_t reportsKept = 64;
constexpr std::size_t maxDumpBytes = 4 << 20;
constexpr std::int64_t perCheckpoint = Timeline::stepsPerCheckpoint;

std::string firstDifference(const std::string& own, const std::string& theirs) {
  const std::vector<FieldDifference> fields = detail::diffDumps(own, theirs);
  if (fields.empty()) return "their dumps are the same";
  constexpr std::size_t longestValue = 60;
  return rollback::printable(fields[0].path, 200) + " is " + rollback::printable(fields[0].left, longestValue) +
         " here and " + rollback::printable(fields[0].right, longestValue) + " there" +
         (fields.size() > 1 ? " (" + std::to_string(fields.size()) + " values differ)" : "");
}

}  // namespace

void DesyncWatch::noteConfirmed() {
  const std::int64_t steps = timeline_.confirmed().steps();
  const std::uint64_t hash = timeline_.confirmed().hash();
  marks_.push_back(static_cast<std::uint16_t>(hash));
  if (steps % perCheckpoint != 0) return;
  const Report& report = own_[steps] = {hash, std::exchange(marks_, {})};
  if (own_.size() > reportsKept) own_.erase(own_.begin());
  if (peer_.seat() >= 0) {
    ByteWriter out;
    out.natural(steps);
    out.fixed(hash, 8);
    for (const std::uint16_t mark : report.marks) out.fixed(mark, 2);
    peer_.say(rollback::Topic::Hashes, out.bytes);
  }
  for (; !early_.empty() && early_.begin()->first.first <= steps; early_.erase(early_.begin())) {
    compare(early_.begin()->first.first, early_.begin()->first.second, early_.begin()->second);
  }
}

void DesyncWatch::hearHashes(int member, ByteSpan bytes) {
  const int seat = peer_.roster()->seatOf(member);
  ByteReader in(bytes);
  const auto checkpoint = static_cast<std::int64_t>(in.natural(peer_.roster()->complete()));
  Report report{in.fixed(8), {}, member};
  while (in.left() > 0) report.marks.push_back(static_cast<std::uint16_t>(in.fixed(2)));
  if (!in.ok() || seat < 0 || checkpoint % perCheckpoint != 0 || std::ssize(report.marks) > perCheckpoint) return;
  if (checkpoint <= timeline_.confirmed().steps()) return compare(checkpoint, seat, report);
  if (early_.size() < reportsKept * rollback::maxSeats) early_[{checkpoint, seat}] = std::move(report);
}

void DesyncWatch::compare(std::int64_t checkpoint, int seat, const Report& theirs) {
  const auto own = own_.find(checkpoint);
  if (found() || own == own_.end() || own->second.hash == theirs.hash) return;
  // One that came by a snapshot has only the last few.
  const std::vector<std::uint16_t>& marks = own->second.marks;
  std::int64_t step = checkpoint;
  for (std::size_t back = 0; back < std::min(marks.size(), theirs.marks.size()); ++back) {
    if (marks[marks.size() - 1 - back] != theirs.marks[theirs.marks.size() - 1 - back])
      step = checkpoint - static_cast<std::int64_t>(back);
  }
  difference_ = {checkpoint, step, theirs.member, seat};
  sendEvidence(theirs.member, checkpoint, step);
}

std::string DesyncWatch::dumpAt(std::int64_t step, std::int64_t checkpoint) const {
  const auto own = own_.find(checkpoint);
  if (own == own_.end() || checkpoint - step >= std::ssize(own->second.marks)) return "";
  const std::optional<Simulation> moment = timeline_.confirmedAt(step);
  if (!moment || static_cast<std::uint16_t>(moment->hash()) != own->second.marks.rbegin()[checkpoint - step]) return "";
  return moment->dump();
}

void DesyncWatch::sendEvidence(int member, std::int64_t checkpoint, std::int64_t step) {
  if (hasEvidence_[member]) return;
  hasEvidence_.set(member);
  ByteWriter out;
  out.natural(checkpoint);
  out.natural(step);
  // What came from a clock will not come again, but the checkpoint is a true copy.
  for (const std::int64_t each : {step, checkpoint}) {
    const std::string dump = dumpAt(each, checkpoint);
    out.text(dump.size() <= maxDumpBytes ? dump : "");
  }
  peer_.sendParcel(member, rollback::Topic::Evidence, out.bytes);
}

void DesyncWatch::hearEvidence(int member, ByteSpan bytes) {
  ByteReader in(bytes);
  const auto checkpoint = static_cast<std::int64_t>(in.natural(timeline_.confirmed().steps()));
  const auto step = static_cast<std::int64_t>(in.natural(checkpoint));
  const std::string dumps[] = {in.text(), in.text()};
  if (!in.ok() || bytes.size() > 3 * maxDumpBytes) return;
  sendEvidence(member, checkpoint, step);
  // A parcel may overtake the hashes. A spectator that differs ends only its own match.
  const int seat = peer_.roster()->seatOf(member);
  if (!found() && seat >= 0) difference_ = {checkpoint, step, member, seat};
  if (!found() || difference_->member != member || explained()) return;

  field_ = "the state is too large or too old to compare";
  for (const bool atCheckpoint : {true, false}) {
    const std::string own = dumps[atCheckpoint].empty() ? "" : dumpAt(atCheckpoint ? checkpoint : step, checkpoint);
    if (own.empty()) continue;
    const bool later = atCheckpoint && checkpoint != step;
    field_ = (later ? "by step " + std::to_string(checkpoint) + ", " : "") + firstDifference(own, dumps[atCheckpoint]);
  }
}

std::string DesyncWatch::describe() const {
  return "this game and that of player " + std::to_string(difference_->seat) + " differ from step " +
         std::to_string(difference_->step) + (explained() ? ": " + field_ : "") +
         ". Something reaches it other than through Step; --check and the recording help to find it";
}

}  // namespace gesso::online
