// Four connections send a relay anything. An honest member of their room must be told only what makes sense.

#include "sim/rollback/relay.hpp"

#include <set>

#include "fuzz.hpp"
#include "packet_script.hpp"
#include "sim/rollback/room_visit.hpp"

namespace {

using namespace gesso;
using namespace gesso::rollback;

constexpr Relay::ConnectionId honestId = 9;

struct World final : Relay::Outlet {
  void send(Relay::ConnectionId to, ByteSpan packet) override {
    GESSO_ASSERT(open.contains(to) && packet.size() <= maxPacketBytes, "a packet went astray, or was too long");
    if (to == honestId) forHonest.emplace_back(packet.begin(), packet.end());
  }
  void close(Relay::ConnectionId id) override { open.erase(id); }

  /// Secrets are 0, 1 and so on, so that an input can name a room.
  std::uint64_t secrets = 0;
  Relay relay{*this, [this] { return secrets++ << (64 - RoomCode::secretBits); }};
  std::set<Relay::ConnectionId> open;
  std::deque<Bytes> forHonest;
  double now = 0;
};

struct HonestConnection final : Connection {
  explicit HonestConnection(World& joined) : world(joined) {}

  void send(ByteSpan packet) override { world.relay.receive(honestId, packet, world.now); }
  void flush() override {}
  std::optional<Bytes> receive() override {
    if (world.forHonest.empty()) return std::nullopt;
    Bytes first = std::move(world.forHonest.front());
    world.forHonest.pop_front();
    return first;
  }
  std::string failure() const override { return ""; }

  World& world;
};

}  // namespace

void fuzz(std::string_view input) {
  World world;
  const auto open = [&](Relay::ConnectionId id) {
    if (world.open.insert(id).second) world.relay.open(id, std::to_string(id % 2), world.now);
  };
  open(honestId);
  RoomVisit honest(std::make_unique<HonestConnection>(world), std::nullopt, 0);
  honest.flush(0);

  forEachRecord(input, [&](int control, ByteSpan packet) {
    const Relay::ConnectionId id = control & 3;
    open(id);
    world.relay.receive(id, packet, world.now);
    if ((control & 4) != 0 && world.open.erase(id) > 0) world.relay.closed(id);
    world.now += (control >> 3) * 0.1;
    world.relay.update(world.now);
    for (const RoomNews& news : honest.receive(world.now)) {
      GESSO_ASSERT(news.kind != RoomNews::Kind::Said || news.member != honest.self(), "one spoke as another");
    }
    honest.flush(world.now);
    GESSO_ASSERT(honest.failure().empty(), "the relay passed on nonsense");
  });

  for (const Relay::ConnectionId id : world.open) world.relay.closed(id);
  GESSO_ASSERT(world.relay.roomCount() == 0 && world.relay.connectionCount() == 0, "something outlived its peers");
}
