#include "engine/online/match.hpp"

#include "engine/game/simulation_snapshot.hpp"
#include "engine/online/identity.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>

namespace gesso::online {
namespace {

static_assert(rollback::maxSeats == maxPlayerSeats);

constexpr double secondsForEvidence = 10;
constexpr double secondsForFarewell = 2;

Result<void> aimAt(const MatchRequest& request, rollback::PeerOptions& options) {
  if (!request.code.empty()) {
    // A code that is read aloud may come without its relay.
    const bool bare = !request.relay.empty() && request.code.find_first_of("@%") == std::string::npos;
    const Result<rollback::RoomCode> code =
        rollback::parseRoomCode(bare ? request.code + '@' + request.relay : request.code);
    if (!code) return code.error();
    options.relay = code->relay;
    options.secret = code->secret;
    options.watches = request.watch;
    return {};
  }
  const Result<rollback::RelayAddress> relay = rollback::parseRelayAddress(request.relay);
  if (!relay) return relay.error();
  options.relay = *relay;
  options.wanted = request.players;
  if (options.wanted >= 1 && options.wanted <= options.seats) return {};
  return Error{"this game is for 1 to " + std::to_string(options.seats) + " players"};
}

}  // namespace

Result<std::unique_ptr<Match>> Match::open(RunPlan plan, CommandLine line, const MatchRequest& request,
                                           const Simulation& local, rollback::Dial dial, double now) {
  const MultiplayerOptions& game = *plan.factory().multiplayer;
  GESSO_ASSERT(game.inputDelay >= 0 && game.inputDelay <= 30, "MultiplayerOptions::inputDelay must be from 0 to 30");
  GESSO_ASSERT(game.maxRollback >= 1 && game.maxRollback <= 60, "MultiplayerOptions::maxRollback must be from 1 to 60");
  if (!local.copy()) return Error{"a game that cannot be copied cannot be rolled back, and so cannot be played online"};
  if (local.drawingIsState()) {
    warnOnce(
        "some of the game's members are not state, so a desync shows only in what it draws, and a newcomer must play "
        "the match from its start; give its classes a GESSO_FIELDS");
  }
  rollback::PeerOptions options{.dial = std::move(dial),
                                .seats = game.maxPlayers,
                                .stepRate = plan.options().stepRate,
                                .inputDelay = game.inputDelay,
                                .maxRollback = game.maxRollback};
  if (const Result<void> aimed = aimAt(request, options); !aimed) return aimed.error();
  for (const auto& [name, value] : request.flags) {
    if (!plan.setup.flags.contains(name)) return Error{"RunOptions::flags has no flag named \"" + name + '"'};
    plan.setup.flags[name] = value;
  }
  plan.setup.tweaks = local.tweaks();
  options.identity = identityOf(plan.setup, local);
  return std::unique_ptr<Match>(new Match(std::move(plan), std::move(line), std::move(options), local, now));
}

Match::Match(RunPlan plan, CommandLine line, rollback::PeerOptions options, const Simulation& local, double now)
    : plan_(std::move(plan)),
      line_(std::move(line)),
      script_(std::exchange(plan_.script, {})),
      peer_(std::move(options), *this, now),
      sounds_(local.audio()),
      now_(now),
      movedAt_(now) {
  copyBindings(local.inputOf(0));  // Whoever owns a machine is its first player.
  plan_.setup.online = true;
  plan_.writesSaves = peer_.code().empty();
  // To the game that is put aside, the match is another run.
  if (plan_.saveFolder) plan_.saveFolder = std::make_shared<SaveFolder>(plan_.saveFolder->path());
  std::shared_ptr<SaveSource> own = plan_.givenSaves;
  if (plan_.saveFolder) own = plan_.saveFolder;
  plan_.standInSaves = saves_ = std::make_shared<SharedSaves>(peer_, plan_.writesSaves ? own : nullptr);
}

void Match::copyBindings(const Input& from) {
  for (const std::string_view action : from.actionNames()) {
    const std::span<const Key> keys = from.keysOf(action);
    if (!std::ranges::equal(keys, held_.keysOf(action))) held_.bind(action, {keys.begin(), keys.end()});
  }
}

Bytes Match::describeMatch() {
  ByteWriter out;
  out.natural(plan_.setup.seed);
  for (const auto& [name, value] : plan_.setup.flags) out.text(value);
  Result<Bytes> snapshot = snapshot_;
  if (timeline_ && timeline_->confirmed().steps() > 0)
    snapshot = detail::SimulationSnapshot::take(timeline_->confirmed());
  constexpr std::size_t maxSnapshotBytes = rollback::Parcels::maxBytes - rollback::Roster::maxLogBytes;
  out.block(snapshot && snapshot->size() < maxSnapshotBytes ? *snapshot : Bytes());
  saves_->write(out);
  return std::move(out.bytes);
}

Result<void> Match::adoptMatch(ByteSpan description) {
  ByteReader in(description);
  RunSetup setup = plan_.setup;
  setup.seed = in.natural();
  for (auto& [name, value] : setup.flags) value = in.text();
  const ByteSpan snapshot = in.block();
  // A host writes its saves from what it has played itself, never from another's word. One that has only dropped plays
  // on from where it was too.
  if (!plan_.writesSaves) saves_->read(in);
  if (!in.ok()) return Error{"the match that the room sent makes no sense"};
  if (timeline_ || plan_.writesSaves) return {};
  plan_.setup = std::move(setup);
  snapshot_.assign(snapshot.begin(), snapshot.end());
  return {};
}

void Match::hear(int member, rollback::Topic topic, ByteSpan bytes) {
  if (ByteReader in(bytes); topic == rollback::Topic::Save && member == peer_.roster()->host()) saves_->read(in);
  if (topic == rollback::Topic::Hashes && desync_) desync_->hearHashes(member, bytes);
  if (topic == rollback::Topic::Evidence && desync_) desync_->hearEvidence(member, bytes);
}

void Match::give(InputEvent event) {
  // Every pad here is this one player's.
  if (event.type != InputEvent::Type::TouchStart && event.type != InputEvent::Type::TouchMove &&
      event.type != InputEvent::Type::TouchEnd) {
    event.device = 0;
  }
  held_.apply(event);
  if (!greetsGame_) peer_.give(std::move(event));
}

void Match::seated() {
  player_ = peer_.seat();
  seatedFrom_ = peer_.roster()->next(player_);
  greetsGame_ = true;
}

void Match::aboutToSend(std::int64_t step) {
  if (std::exchange(greetsGame_, false)) {
    // Bindings travel as input, so the players' own make no states differ.
    for (const std::string_view action : held_.actionNames()) {
      if (std::ranges::equal(held_.keysOf(action), timeline_->shown().inputOf(player_).keysOf(action))) continue;
      peer_.give({.type = InputEvent::Type::Bind, .text = std::string(action)});
      for (const Key key : held_.keysOf(action))
        peer_.give({.type = InputEvent::Type::Bind, .key = key, .text = std::string(action)});
    }
    for (InputEvent& event : Input().catchUpWith(held_)) peer_.give(std::move(event));
  }
  for (; !script_.events.empty() && script_.events.begin()->first <= step;
       script_.events.erase(script_.events.begin())) {
    for (InputEvent& event : script_.events.begin()->second) {
      nameKey(event, held_);
      if (event.player < 0 || event.player == player_) give(std::move(event));
    }
  }
}

Result<void> Match::startGame() {
  if (startMissed_ == saves_->revision()) return {};
  plan_.setup.players = peer_.roster()->wanted();
  Result<std::unique_ptr<GameRun>> run = GameRun::start(plan_, line_);
  if (!run) return run.error();
  if (saves_->takeMiss()) {
    startMissed_ = saves_->revision();
    return {};
  }
  timeline_.emplace(std::move(*run), peer_, *saves_, sounds_);
  // Without a snapshot that this machine can read, it plays the match from its start.
  if (const Bytes snapshot = std::exchange(snapshot_, {}); !snapshot.empty()) {
    const Result<Simulation> moment = detail::SimulationSnapshot::restore(snapshot, timeline_->confirmed());
    counts_.hadSnapshot =
        moment && moment->steps() <= std::min(peer_.roster()->complete(), plan_.end().value_or(maxSteps));
    if (counts_.hadSnapshot) timeline_->skipTo(*moment);
  }
  desync_.emplace(peer_, *timeline_);
  return {};
}

void Match::noteSaves(const Simulation& confirmed) {
  if (std::ranges::count(confirmed.saves().events(), SaveEvent::Kind::Saved, &SaveEvent::kind) == 0) return;
  hasSaved_ = plan_.writesSaves;
  if (plan_.writesSaves || peer_.roster()->host() >= 0) return;
  unwrittenAt_ = now_;
  warnOnce("the match's host has left, so what it saves from now on may be kept nowhere");
}

void Match::noteConfirmed() {
  const Simulation& confirmed = timeline_->confirmed();
  desync_->noteConfirmed();
  noteSaves(confirmed);
  if (player_ < 0 || confirmed.steps() <= seatedFrom_) return;
  for (const RumbleRequest& rumble : confirmed.rumbles()) {
    if (rumble.player < 0 || rumble.player == player_) rumbles_.push_back(rumble);
  }
  if (confirmed.party().sentAway(player_)) end({});
  // The player may have changed them in a menu, and keeps them through a drop.
  if (confirmed.steps() > seatedFrom_ + Timeline::stepsPerCheckpoint && peer_.seat() >= 0)
    copyBindings(confirmed.inputOf(player_));
}

Result<void> Match::play() {
  const rollback::Roster* const roster = peer_.roster();
  if (!roster) return {};
  if (roster->begun() && !timeline_) {
    if (Result<void> started = startGame(); !started) return started;
  }
  if (saves_->lost()) return Error{"the game needs a save of the host, who has left"};
  if (roster->begun() && !timeline_) return {};
  const std::int64_t last = plan_.end().value_or(maxSteps);
  peer_.keepPace(now_, timeline_ ? timeline_->confirmed().steps() : 0, last);
  held_.endStep();
  if (!timeline_) return {};
  counts_.frames += peer_.seat() >= 0;
  counts_.stalls += peer_.stalled();
  if (!peer_.stalled()) movedAt_ = now_;
  Result<void> ran = timeline_->runTo(std::min(peer_.clock().steps(), last), [this] { noteConfirmed(); });
  if (timeline_->confirmed().hasQuit() || timeline_->confirmed().steps() >= last) end({});
  return ran;
}

void Match::end(std::string failure) {
  if (failure_.empty()) failure_ = std::move(failure);
  if (!endedAt_) endedAt_ = now_;
  peer_.leave();
}

void Match::advance(double now) {
  if (over_) return;
  now_ = now;
  peer_.receive(now);
  if (!endedAt_ && !peer_.failure().empty()) end(peer_.failure());
  if (desync_ && desync_->found()) {
    if (!desyncAt_) desyncAt_ = now;
    failure_ = desync_->describe();
    if (desync_->explained() || now - *desyncAt_ > secondsForEvidence) end({});
  } else if (const Result<void> played = endedAt_ ? Result<void>() : play(); !played) {
    end(played.error().message);
  }
  peer_.flush(now);
  const double patience = desyncAt_ ? secondsForEvidence : secondsForFarewell;
  over_ = endedAt_ && (peer_.settled() || !peer_.failure().empty() || now - *endedAt_ > patience);
  if (over_) peer_.hangUp();
}

MatchStatus Match::status() const {
  MatchStatus status = counts_;
  status.playing = timeline_ && !endedAt_;
  status.ended = over_;
  status.failure = failure_;
  status.player = peer_.seat() >= 0 || endedAt_ ? player_ : -1;
  if (!timeline_) return status;
  status.steps = timeline_->shown().steps();
  status.confirmedSteps = timeline_->confirmed().steps();
  status.rollbacks = timeline_->rollbacks();
  return status;
}

Result<void> Match::finish() {
  if (!std::exchange(over_, true)) {
    leave();
    peer_.flush(now_);
    peer_.hangUp();
  }
  if (failure_.empty()) return timeline_ ? timeline_->run().finish() : Result<void>();
  if (timeline_) timeline_->run().abandon();
  return Error{failure_};
}

}  // namespace gesso::online
