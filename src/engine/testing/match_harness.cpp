#include <gesso/engine/testing/match_harness.hpp>

#include "engine/online/match_screen.hpp"
#include "engine/testing/test_run.hpp"
#include "sim/rollback/simulated_network.hpp"
#include "sim/state/text_writer.hpp"
#include "system/file.hpp"

#include <algorithm>
#include <limits>

namespace gesso {
namespace {

/// Long enough for any peer to get in, or to give up.
constexpr double patienceSeconds = 60;

/// Counts what a peer would put on the wire.
class MeteredConnection final : public rollback::Connection {
 public:
  MeteredConnection(std::unique_ptr<Connection> inner, std::int64_t& bytes) : inner_(std::move(inner)), bytes_(bytes) {}

  void send(ByteSpan packet) override {
    constexpr std::int64_t headersOfIpUdpAndEnet = 20 + 8 + 14;
    bytes_ += headersOfIpUdpAndEnet + std::ssize(packet);
    inner_->send(packet);
  }
  void flush() override { inner_->flush(); }
  std::optional<Bytes> receive() override { return inner_->receive(); }
  std::string failure() const override { return inner_->failure(); }

 private:
  std::unique_ptr<Connection> inner_;
  std::int64_t& bytes_;
};

}  // namespace

struct MatchHarnessBase::Impl {
  struct Machine {
    RunPlan plan;
    Simulation local;
    std::shared_ptr<rollback::BadLine> line;
    std::int64_t bytesSent = 0;
    std::unique_ptr<online::Match> match{};
    std::vector<Playback> sounds{};
  };

  int add(const HarnessOptions& own, const MatchRequest& request) {
    RunPlan plan = planForTest(makeGame, options, own);
    Machine& machine = machines.emplace_back(Machine{plan, plan.start(), network.addLine(conditions)});
    const auto dial = [this, &machine](const rollback::RelayAddress&) {
      return std::make_unique<MeteredConnection>(network.connect(machine.line), machine.bytesSent);
    };
    machine.match =
        *online::Match::open(std::move(plan), {.headless = true}, request, machine.local, dial, network.now());
    return static_cast<int>(machines.size()) - 1;
  }

  Machine& operator[](int peer) {
    GESSO_ASSERT(peer >= 0 && peer < std::ssize(machines), "the match has no such peer");
    return machines[peer];
  }

  const online::Timeline& timelineOf(int peer) {
    const online::Match& match = *(*this)[peer].match;
    GESSO_ASSERT(match.timeline(), ("this peer has no game yet; " + match.failure()).c_str());
    return *match.timeline();
  }

  Key keyOn(int peer, Control control) { return keyOf(control, (*this)[peer].match->bindings()); }

  void frame() {
    network.advance(1 / options.stepRate);
    for (Machine& machine : machines) {
      const bool played = machine.match->status().playing;
      machine.match->advance(network.now());
      for (const Playback& playback : machine.match->heard().playbacks()) {
        if (playback.fresh && played) machine.sounds.push_back(playback);
      }
    }
  }

  template <typename Predicate>
  void framesUntilAll(Predicate holds) {
    const auto isDone = [&](const Machine& machine) { return machine.match->over() || holds(*machine.match); };
    for (const double start = network.now(); network.now() - start < patienceSeconds; frame()) {
      if (std::ranges::all_of(machines, isDone)) return;
    }
  }

  std::string code() const { return machines.front().match->peer().code(); }

  detail::GameFactory makeGame;
  RunOptions options;
  NetworkConditions conditions;
  rollback::SimulatedNetwork network;
  std::deque<Machine> machines{};
};

MatchHarnessBase::MatchHarnessBase(detail::GameFactory makeGame, const RunOptions& options,
                                   const HarnessOptions& harnessOptions, const NetworkConditions& network)
    : impl_(new Impl{makeGame, options, network, rollback::SimulatedNetwork(harnessOptions.seed)}) {
  const int players =
      harnessOptions.players > 0 ? harnessOptions.players : std::min(2, makeGame.multiplayer->maxPlayers);
  // One at a time, so that each has the seat of its number.
  for (int peer = 0; peer < players; ++peer) {
    peer == 0 ? impl_->add(harnessOptions, {.relay = "relay", .players = players}) : join();
    impl_->framesUntilAll([](const online::Match& match) { return match.player() >= 0; });
  }
  impl_->framesUntilAll([](const online::Match& match) { return match.timeline() != nullptr; });
}

MatchHarnessBase::~MatchHarnessBase() = default;

void MatchHarnessBase::hold(Control control, int peer) { send(InputEvent::down(impl_->keyOn(peer, control)), peer); }
void MatchHarnessBase::release(Control control, int peer) { send(InputEvent::up(impl_->keyOn(peer, control)), peer); }
void MatchHarnessBase::send(const InputEvent& event, int peer) { (*impl_)[peer].match->give(event); }

void MatchHarnessBase::step(std::int64_t count) {
  for (; count > 0; --count) impl_->frame();
}

Result<void> MatchHarnessBase::finish() {
  impl_->framesUntilAll([](const online::Match& match) { return match.timeline() != nullptr; });
  std::vector<int> staying;
  std::int64_t last = 0;
  for (int peer = 0; peer < std::ssize(impl_->machines); ++peer) {
    if (status(peer).playing) staying.push_back(peer);
    last = std::max(last, status(peer).steps);
  }
  // All that was pressed so far takes effect.
  last += 2 * std::int64_t{impl_->makeGame.multiplayer->inputDelay} + 2;
  for (const int peer : staying) (*impl_)[peer].match->endAt(last);
  impl_->framesUntilAll([](const online::Match&) { return false; });

  for (int peer = 0; peer < std::ssize(impl_->machines); ++peer) {
    const MatchStatus own = status(peer);
    const std::string name = "peer " + std::to_string(peer);
    if (!own.failure.empty()) return Error{name + ": " + own.failure};
    if (!own.ended) return Error{name + " is stuck at step " + std::to_string(own.confirmedSteps)};
    if (std::ranges::count(staying, peer) == 0 || hash(peer) == hash(staying.front())) continue;
    const std::vector<FieldDifference> fields = detail::diffDumps(
        impl_->timelineOf(peer).confirmed().dump(), impl_->timelineOf(staying.front()).confirmed().dump());
    return Error{
        name + " ends with another state than peer " + std::to_string(staying.front()) +
        (fields.empty() ? "" : ": " + fields[0].path + " is " + fields[0].left + " and not " + fields[0].right)};
  }
  return {};
}

int MatchHarnessBase::join(const std::vector<std::pair<std::string, std::string>>& saves) {
  return impl_->add({.saves = saves}, {.code = impl_->code()});
}

int MatchHarnessBase::watch() { return impl_->add({}, {.code = impl_->code(), .watch = true}); }
void MatchHarnessBase::leave(int peer) { (*impl_)[peer].match->leave(); }
void MatchHarnessBase::cut(int peer, double seconds) { (*impl_)[peer].line->cutUntil = impl_->network.now() + seconds; }

void MatchHarnessBase::kill(int peer) {
  cut(peer, std::numeric_limits<double>::infinity());
  (void)(*impl_)[peer].match->finish();
}

void MatchHarnessBase::stopRelay() { impl_->network.stopRelay(); }

MatchStatus MatchHarnessBase::status(int peer) const {
  MatchStatus status = (*impl_)[peer].match->status();
  status.bytesSent = (*impl_)[peer].bytesSent;
  return status;
}

std::uint64_t MatchHarnessBase::hash(int peer) const { return impl_->timelineOf(peer).confirmed().hash(); }
detail::AnyGame& MatchHarnessBase::anyGame(int peer) const { return impl_->timelineOf(peer).shown().game(); }
std::vector<Playback> MatchHarnessBase::takeSounds(int peer) { return std::exchange((*impl_)[peer].sounds, {}); }
const Audio& MatchHarnessBase::audio(int peer) const { return (*impl_)[peer].match->heard(); }
std::vector<RumbleRequest> MatchHarnessBase::takeRumbles(int peer) { return (*impl_)[peer].match->takeRumbles(); }

std::vector<std::pair<std::string, std::string>> MatchHarnessBase::saves(int peer) const {
  const online::Timeline* const timeline = (*impl_)[peer].match->timeline();
  return savesOf((*impl_)[peer].plan,
                 timeline && timeline->run().plan().writesSaves ? &timeline->confirmed() : nullptr);
}

ImageData MatchHarnessBase::picture(int peer) {
  const Impl::Machine& machine = (*impl_)[peer];
  const Simulation& shown = machine.match->timeline() ? machine.match->timeline()->shown() : machine.local;
  FrameRenderer renderer(impl_->options, 0);
  const int player = renderer.controls().player = machine.match->player();
  const std::string code = machine.match->peer().code();
  const unsigned local = player < 0 ? 0 : 1U << player;
  renderer.draw(shown, {.dt = shown.dt(), .time = shown.time(), .fps = 60, .localPlayers = local, .roomCode = code}, 1);
  Canvas canvas(renderer.canvas().width(), renderer.canvas().height());
  canvas.drawImage(renderer.canvas(), 0, 0);
  if (const std::optional<online::MatchNotice> notice = online::noticeOf(*machine.match)) drawNotice(canvas, *notice);
  return canvas.toImage().toImageData();
}

Result<void> MatchHarnessBase::writeRecording(int peer, std::string_view path) {
  GameRun& run = impl_->timelineOf(peer).run();
  return os::writeFile(path, run.recorder().soFar(run.simulation()));
}

}  // namespace gesso
