#pragma once

#include "engine/online/timeline.hpp"

namespace gesso::online {

/// Compares the confirmed game with those of the other players. Where two differ, they send each other their dumps.
class DesyncWatch {
 public:
  DesyncWatch(rollback::Peer& peer, const Timeline& timeline) : peer_(peer), timeline_(timeline) { noteConfirmed(); }

  /// Call it after each confirmed step.
  void noteConfirmed();
  void hearHashes(int member, ByteSpan bytes);
  void hearEvidence(int member, ByteSpan bytes);

  bool found() const { return difference_.has_value(); }
  /// Whether the other peer's dump has come.
  bool explained() const { return !field_.empty(); }
  /// Names the step, and the field once that is known.
  std::string describe() const;

 private:
  /// Of the steps up to a checkpoint.
  struct Report {
    std::uint64_t hash = 0;
    std::vector<std::uint16_t> marks{};  ///< A little of each step's hash.
    int member = 0;
  };
  struct Difference {
    std::int64_t checkpoint;
    std::int64_t step;
    int member;
    int seat;
  };

  void compare(std::int64_t checkpoint, int seat, const Report& theirs);
  /// Empty if it is out of reach, or does not come out as it did.
  std::string dumpAt(std::int64_t step, std::int64_t checkpoint) const;
  void sendEvidence(int member, std::int64_t checkpoint, std::int64_t step);

  rollback::Peer& peer_;
  const Timeline& timeline_;
  std::vector<std::uint16_t> marks_;
  std::map<std::int64_t, Report> own_;
  std::map<std::pair<std::int64_t, int>, Report> early_;  ///< Of steps not confirmed here yet, by checkpoint and seat.
  std::bitset<rollback::maxMembers> hasEvidence_;
  std::optional<Difference> difference_;
  std::string field_;
};

}  // namespace gesso::online
