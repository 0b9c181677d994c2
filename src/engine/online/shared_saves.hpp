#pragma once

#include "engine/game/step_input.hpp"
#include "sim/rollback/peer.hpp"

#include <utility>

namespace gesso::online {

/// The saves of a match, which are the host's. It sends each as the game first asks for it, and no other.
class SharedSaves final : public SaveSource {
 public:
  /// `own` is null but for the host.
  SharedSaves(rollback::Peer& peer, std::shared_ptr<SaveSource> own) : peer_(peer), own_(std::move(own)) {}

  /// What cannot be known yet reads as empty, and is noted as a miss.
  SlotContents read(std::string_view slot, bool wantsText, std::int64_t step) override;
  /// Whether there was one since the last call. A step that had one must be run again.
  bool takeMiss() { return std::exchange(missed_, false); }
  /// Changes whenever a miss might now be answered.
  std::size_t revision() const;
  /// Whether the game needs a save that the host had promised, and has left without sending.
  bool lost() const { return lost_; }

  /// Each of these is answers, one after another.
  void write(ByteWriter& out) const;
  void read(ByteReader& in);
  void tell(AnswerListener& listener) const;

 private:
  void publish(const std::string& key, std::string_view slot, bool wantsText);

  rollback::Peer& peer_;
  std::shared_ptr<SaveSource> own_;
  std::map<std::string, SlotContents> answers_;  ///< By the slot, after a letter for what was asked of it.
  std::size_t bytes_ = 0;
  bool missed_ = false;
  bool lost_ = false;
};

}  // namespace gesso::online
