// A relay sends a peer anything.

#include "sim/rollback/room_visit.hpp"

#include <utility>

#include "fuzz.hpp"
#include "packet_script.hpp"

namespace {

using namespace gesso;
using namespace gesso::rollback;

struct HostileRelay final : Connection {
  void send(ByteSpan packet) override { GESSO_ASSERT(packet.size() <= maxPacketBytes, "a packet was too long"); }
  void flush() override {}
  std::optional<Bytes> receive() override { return std::exchange(next, std::nullopt); }
  std::string failure() const override { return ""; }

  std::optional<Bytes> next;
};

}  // namespace

void fuzz(std::string_view input) {
  auto owned = std::make_unique<HostileRelay>();
  HostileRelay& relay = *owned;
  double now = 0;
  RoomVisit visit(std::move(owned), std::nullopt, now);
  const auto isMember = [](int number) { return number >= 0 && number < maxMembers; };

  forEachRecord(input, [&](int control, ByteSpan packet) {
    if ((control & 1) != 0) visit.say(Bytes((control & 2) != 0 ? maxMessageBytes : 5));
    if ((control & 4) != 0) visit.sendParcel(1, Bytes(bulkChunkBytes + 1));
    now += (control >> 3) * 0.01;
    visit.flush(now);
    relay.next.emplace(packet.begin(), packet.end());
    for (const RoomNews& news : visit.receive(now)) GESSO_ASSERT(isMember(news.member), "news of no member");
  });

  GESSO_ASSERT(!visit.welcomed() || isMember(visit.self()), "it was welcomed as no member");
  GESSO_ASSERT(std::ranges::all_of(visit.elders(), isMember), "an elder is no member");
  GESSO_ASSERT(visit.refusal() == printable(visit.refusal()), "a refusal is not safe to print");
  GESSO_ASSERT(visit.link().loss() >= 0 && visit.link().loss() <= 1, "the loss is no share");
}
