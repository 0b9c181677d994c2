// What another member of a room can say or send to a peer. The first byte chooses the stranger's part.

#include "engine/game/simulation_snapshot.hpp"
#include "engine/online/identity.hpp"
#include "engine/online/match.hpp"
#include "fuzz.hpp"
#include "sim/rollback/simulated_network.hpp"
#include "sim/state/encoder.hpp"
#include "sim/state/resource.hpp"
#include "support/tally.hpp"
#include "system/file.hpp"

#include <gesso/engine/audio/mixer.hpp>

using namespace gesso;
using rollback::Topic;

namespace {

struct Saver : test::Tally {
  int best = 0;
  GESSO_FIELDS(GESSO_BASE(Tally), best)

  void update(Step& step) {
    Tally::update(step);
    if (const Result<int> loaded = step.load("best", 0); loaded) best = *loaded;
  }
};

struct Room {
  RunPlan plan{detail::GameModel<Saver>::factory(), Saver::options()};
  Simulation local = plan.start();
  rollback::SimulatedNetwork network{1};
  std::unique_ptr<online::Match> match;
  std::optional<rollback::RoomVisit> stranger;

  void open(const MatchRequest& request) {
    const auto dial = [this](const rollback::RelayAddress&) { return network.connect(network.addLine({})); };
    match = *online::Match::open(plan, {.headless = true}, request, local, dial, network.now());
  }
  void enter(std::optional<std::uint64_t> secret) {
    stranger.emplace(network.connect(network.addLine({})), secret, network.now());
  }

  void frames(int count) {
    for (; count > 0; --count) {
      network.advance(1.0 / 60);
      if (match) match->advance(network.now());
      if (!stranger) continue;
      stranger->receive(network.now());
      stranger->flush(network.now());
    }
  }

  /// `start`, and then what tells a peer that the stranger has its game.
  ByteWriter withIdentity(Bytes start) const {
    const rollback::GameIdentity identity = online::identityOf(plan.setup, local);
    ByteWriter out{std::move(start)};
    out.text(identity.game);
    out.text(identity.release);
    out.fixed(identity.build, 8);
    out.fixed(identity.assets, 8);
    return out;
  }

  /// Each block is a message, or if its topic calls for that, a parcel.
  void talk(ByteReader& in, int listener) {
    for (int count = 0; in.left() > 0 && count < 100; ++count) {
      const ByteSpan block = in.block();
      if (!block.empty() && Topic{block[0]} >= Topic::Handover) {
        stranger->sendParcel(listener, {block.begin(), block.end()});
      } else if (block.size() <= rollback::maxMessageBytes) {
        stranger->say(block);
      }
      frames(1);
    }
    frames(10);
    (void)match->finish();
  }
};

void asGuest(ByteReader& in) {
  Room room;
  room.open({.relay = "relay", .players = 1});
  room.frames(40);
  room.enter(rollback::parseRoomCode(room.match->peer().code())->secret);
  room.stranger->say(room.withIdentity({static_cast<std::uint8_t>(Topic::Hello), 0}).bytes);
  room.talk(in, 0);
}

void asHost(ByteReader& in) {
  Room room;
  room.enter(std::nullopt);
  room.frames(3);
  room.open({.code = rollback::RoomCode{room.stranger->secret(), {"relay"}}.text()});
  room.frames(3);
  ByteWriter handover = room.withIdentity({static_cast<std::uint8_t>(Topic::Handover)});
  handover.append(in.block());
  room.stranger->sendParcel(1, handover.bytes);
  room.talk(in, 1);
}

/// Changes the bytes of a true snapshot's second part, and mends the checksum that would hide them.
void asDonor(ByteReader& in) {
  RunPlan plan(detail::GameModel<Saver>::factory(), Saver::options());
  plan.setup.players = 2;
  plan.setup.online = true;
  const Simulation started = plan.start();
  Simulation played = *started.copy();
  plan.step(played, {.events = {{.key = Key::Space, .player = 1}}});
  Bytes snapshot = *detail::SimulationSnapshot::take(played);
  ByteReader parts(snapshot);
  parts.fixed(8);
  parts.block();
  const std::size_t size = parts.block().size() - detail::snapshotHeaderBytes;
  std::uint8_t* const contents = snapshot.data() + snapshot.size() - size;
  while (in.left() > 0) {
    const std::size_t place = in.fixed(2) % size;
    contents[place] = static_cast<std::uint8_t>(in.fixed(1));
  }
  ByteWriter checksum;
  checksum.fixed(detail::hashBytes(contents, size), 8);
  std::ranges::copy(checksum.bytes, contents - 8);

  Result<Simulation> restored = detail::SimulationSnapshot::restore(snapshot, started);
  if (!restored) return;
  Mixer mixer;
  std::vector<float> samples(1600);
  for (int step = 0; step < 3; ++step) {
    mixer.follow(restored->audio());
    mixer.mix(samples);
    plan.step(*restored, {});
  }
}

}  // namespace

void fuzz(std::string_view input) {
  ByteReader in(os::asBytes(input));
  const std::uint64_t part = in.fixed(1) % 3;
  part == 0 ? asGuest(in) : part == 1 ? asHost(in) : asDonor(in);
}
