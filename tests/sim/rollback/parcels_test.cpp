#include "sim/rollback/parcels.hpp"

#include <gtest/gtest.h>

#include "simulated_room.hpp"

namespace gesso::rollback::testing_rooms {
namespace {

constexpr std::uint8_t begins = 1;
constexpr std::uint8_t ends = 2;
constexpr std::uint8_t answers = 4;

Bytes chunk(std::uint8_t member, std::uint8_t flags, const Bytes& contents) {
  ByteWriter out{{static_cast<std::uint8_t>(PacketKind::Bulk), member, flags}};
  out.append(contents);
  return out.bytes;
}

int chunksSent(Parcels& parcels, double now) {
  int count = 0;
  parcels.flush(now, [&](ByteSpan) { ++count; });
  return count;
}

TEST(Parcels, OfEverySizeArriveWholeAndInOrderOverABadLineWithACut) {
  Rooms rooms;
  Visitor& sender = rooms.enter({}, dreadful);
  const Visitor& receiver = rooms.enter(sender.visit.secret(), dreadful);
  const Visitor& bystander = rooms.enter(sender.visit.secret());
  std::vector<Bytes> sent;
  const std::size_t sizes[] = {0, 1, bulkChunkBytes - 1, bulkChunkBytes, bulkChunkBytes + 1, 1'000'000};
  for (const std::size_t size : sizes) sender.visit.sendParcel(1, sent.emplace_back(numbered(size, size)));
  rooms.run(2);
  EXPECT_FALSE(sender.visit.parcels().allDelivered());
  receiver.line->cutUntil = rooms.network.now() + 5;
  rooms.run(30);
  EXPECT_TRUE(receiver.heard(RoomNews::Kind::Parcel, 0) == sent);
  EXPECT_TRUE(sender.visit.parcels().allDelivered());
  EXPECT_TRUE(bystander.heard(RoomNews::Kind::Parcel, 0).empty());
}

TEST(Parcels, ToAWholeRoomAtOnceStayWithinTheRelaysRates) {
  Rooms rooms;
  Visitor& host = rooms.enter();
  for (int member = 1; member < maxMembers; ++member) rooms.enter(host.visit.secret());
  for (int member = 1; member < maxMembers; ++member) host.visit.sendParcel(member, Bytes(1 << 20));
  rooms.run(16);
  EXPECT_EQ(host.visit.refusal(), "");
  EXPECT_TRUE(host.visit.parcels().allDelivered());
}

TEST(Parcels, AreForgottenWhenTheOtherMemberHasGone) {
  Rooms rooms;
  Visitor& host = rooms.enter();
  rooms.enter(host.visit.secret()).visit.sendParcel(0, Bytes(1 << 20));
  host.visit.sendParcel(1, Bytes(1 << 20));
  rooms.run(0.2);
  EXPECT_GT(host.visit.parcels().arrived(1), 0U);
  rooms.visitors.pop_back();
  rooms.run(0.2);
  EXPECT_EQ(host.visit.parcels().arrived(1), 0U);
  EXPECT_TRUE(host.visit.parcels().allDelivered());
}

TEST(Parcels, KeepEightChunksOnTheirWayWhateverIsAnswered) {
  Parcels parcels;
  parcels.send(3, Bytes(1 << 20));
  EXPECT_EQ(chunksSent(parcels, 1), 8);
  EXPECT_EQ(chunksSent(parcels, 2), 0);
  parcels.read(chunk(3, answers, {2}));
  EXPECT_EQ(chunksSent(parcels, 3), 2);
  parcels.read(chunk(3, answers, {100}));
  EXPECT_EQ(chunksSent(parcels, 4), 8);
}

TEST(Parcels, IgnoreAChunkWithoutABeginningOrASender) {
  Parcels parcels;
  EXPECT_FALSE(parcels.read(chunk(1, ends, {1})));
  EXPECT_FALSE(parcels.read(chunk(maxMembers, begins | ends, {1})));
  EXPECT_FALSE(parcels.read(chunk(1, begins, {2})));
  EXPECT_EQ(parcels.read(chunk(1, begins | ends, {3})), Bytes{3});
}

TEST(Parcels, DropTheOneThatPassesTheLimitOfAllTogether) {
  Parcels parcels;
  const Bytes full(bulkChunkBytes);
  for (const std::uint8_t member : {1, 2}) {
    parcels.read(chunk(member, begins, full));
    const Bytes more = chunk(member, 0, full);
    for (std::size_t size = full.size(); size < Parcels::maxBytes / 2; size += full.size()) parcels.read(more);
  }
  EXPECT_FALSE(parcels.read(chunk(2, ends, {1})));
  EXPECT_EQ(parcels.arrived(2), 0U);
  EXPECT_EQ(parcels.read(chunk(1, ends, {1})).value().size(), Parcels::maxBytes / 2 + 1);
}

}  // namespace
}  // namespace gesso::rollback::testing_rooms
