#pragma once

#include "engine/online/desync_watch.hpp"

#include <gesso/engine/online/match_status.hpp>

namespace gesso::online {

/// One machine's part in a match: a `Peer` and its games. It has no clock, socket or window of its own.
class Match final : private rollback::Peer::Listener {
 public:
  /// `local` is this machine's own game, started by `plan`. It gives the player's bindings and volumes, and the plan's
  /// script and saves are the player's too. The files that `line` asks for are the match's.
  static Result<std::unique_ptr<Match>> open(RunPlan plan, CommandLine line, const MatchRequest& request,
                                             const Simulation& local, rollback::Dial dial, double now);

  /// What this machine's player does, whatever its `player`.
  void give(InputEvent event);
  void advance(double now);
  void leave() { end({}); }
  /// Ends the match at that step, as `--steps` does.
  void endAt(std::int64_t steps) { plan_.stepLimit = steps; }
  /// Whether it has ended, and the others have been told as far as they can be.
  bool over() const { return over_; }
  /// Why it has ended, unless that was as it should.
  const std::string& failure() const { return failure_; }
  /// Writes what was asked for, or after a failure only the recording. Call it once.
  Result<void> finish();

  const rollback::Peer& peer() const { return peer_; }
  /// Null until the game has started.
  const Timeline* timeline() const { return timeline_ ? &*timeline_ : nullptr; }
  const Audio& heard() const { return sounds_.audio(); }
  /// This machine's seat, which it keeps through a drop; -1 for a spectator.
  int player() const { return player_; }
  /// Those of the confirmed steps since the last call that are for this machine.
  std::vector<RumbleRequest> takeRumbles() { return std::exchange(rumbles_, {}); }
  /// All but `bytesSent`.
  MatchStatus status() const;
  /// For how long it has been waiting for others, at the end of its guesses.
  double secondsStalled() const { return now_ - movedAt_; }
  /// With this player's own keys.
  const Input& bindings() const { return held_; }
  double silence() const { return peer_.silence(now_); }

 private:
  Match(RunPlan plan, CommandLine line, rollback::PeerOptions options, const Simulation& local, double now);

  Bytes describeMatch() override;
  Result<void> adoptMatch(ByteSpan description) override;
  void hear(int member, rollback::Topic topic, ByteSpan bytes) override;
  void seated() override;
  void aboutToSend(std::int64_t step) override;

  Result<void> startGame();
  Result<void> play();
  void noteConfirmed();
  void copyBindings(const Input& from);
  void end(std::string failure);

  RunPlan plan_;
  CommandLine line_;
  InputScript script_;
  Input held_;  ///< What the player is doing, with their own bindings.
  rollback::Peer peer_;
  std::shared_ptr<SharedSaves> saves_;
  HeardSounds sounds_;
  std::optional<Timeline> timeline_;
  std::optional<DesyncWatch> desync_;
  Bytes snapshot_;
  std::optional<std::size_t> startMissed_;

  int player_ = -1;
  std::int64_t seatedFrom_ = 0;  ///< The step of its first input since it last sat down.
  bool greetsGame_ = false;      ///< Whether the next input has to say what is bound and held.
  std::vector<RumbleRequest> rumbles_;
  MatchStatus counts_;

  double now_;
  double movedAt_;
  std::optional<double> desyncAt_;
  std::optional<double> endedAt_;
  std::string failure_;
  bool over_ = false;
};

}  // namespace gesso::online
