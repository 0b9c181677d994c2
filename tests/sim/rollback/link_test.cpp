#include "sim/rollback/link.hpp"

#include <gtest/gtest.h>

#include "simulated_room.hpp"

namespace gesso::rollback::testing_rooms {
namespace {

std::vector<Bytes> packetsOf(Link& link, double now) {
  std::vector<Bytes> packets;
  link.flush(now, [&](ByteSpan packet) { packets.emplace_back(packet.begin(), packet.end()); });
  return packets;
}

TEST(Link, ThreeLostPacketsCostNoRoundTrip) {
  Link sender(0);
  Link receiver(0);
  std::vector<Bytes> said;
  std::vector<Bytes> packets;
  for (int step = 0; step < 4; ++step) {
    sender.write(said.emplace_back(numbered(step, 12)));
    packets = packetsOf(sender, step * frame);
  }
  std::vector<Bytes> heard;
  ASSERT_EQ(packets.size(), 1U);
  EXPECT_TRUE(receiver.read(packets[0], 0.1, heard));
  EXPECT_TRUE(receiver.read(packets[0], 0.1, heard));
  EXPECT_EQ(heard, said);
}

TEST(Link, WritesThePacketThatTheDocsDescribe) {
  Link link(0);
  link.write(Bytes{7, 8});
  EXPECT_EQ(packetsOf(link, 0), std::vector<Bytes>{Bytes({0, 0, 0, 0, 2, 7, 8})});
}

TEST(Link, RefusesWhatMakesNoSense) {
  Bytes overLong{0, 0, 0, 0};
  overLong.resize(4 + 1001);
  const Bytes unknownKind{9, 0, 0, 0};
  const Bytes acknowledgesTheUnsent{0, 0, 1, 0};
  const Bytes announcesAHugeMessage{0, 0, 0, 0, 0xff, 0x7f};
  for (const Bytes& packet : {Bytes(), Bytes(3), unknownKind, acknowledgesTheUnsent, announcesAHugeMessage, overLong}) {
    std::vector<Bytes> heard;
    EXPECT_FALSE(Link(0).read(packet, 0, heard)) << testing::PrintToString(packet);
    EXPECT_TRUE(heard.empty());
  }
}

TEST(Link, HearingWithoutBeingHeardIsSilence) {
  Link sender(0);
  Link deaf(0);
  sender.write(Bytes{1});
  std::vector<Bytes> heard;
  for (int second = 0; second <= 3; ++second) {
    packetsOf(sender, second);
    for (const Bytes& packet : packetsOf(deaf, second)) ASSERT_TRUE(sender.read(packet, second, heard));
  }
  EXPECT_EQ(sender.silence(3), 3);
}

TEST(Link, DeliversOnceAndInOrderThroughLossReorderingDuplicatesAndACut) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Rooms rooms(seed);
    Visitor& visitor = rooms.enter({}, dreadful);
    Random random(seed);
    std::vector<Bytes> said;
    for (int step = 0; step < 600; ++step) {
      if (step == 120) visitor.line->cutUntil = rooms.network.now() + 5;
      const bool large = random.chance(0.02);
      visitor.visit.say(said.emplace_back(numbered(step, large ? maxMessageBytes : step % 20)));
      rooms.run(frame);
    }
    rooms.run(5);
    ASSERT_TRUE(visitor.heard(RoomNews::Kind::Said, 0) == said) << "seed " << seed;
    EXPECT_EQ(visitor.visit.link().backlog(), 0U);
  }
}

TEST(Link, CatchesUpWithAFullRoomAfterACut) {
  Rooms rooms;
  Visitor& cut = rooms.enter({}, dreadful);
  for (int count = 1; count < maxMembers; ++count) rooms.enter(cut.visit.secret());
  cut.line->cutUntil = rooms.network.now() + 5;
  for (int step = 0; step < 14 * 60; ++step) {
    for (Visitor& visitor : rooms.visitors) visitor.visit.say(numbered(step, 12));
    rooms.run(frame);
  }
  EXPECT_GT(cut.heard(RoomNews::Kind::Said, 1).size(), 13U * 60) << "it is over a second behind";
}

TEST(Link, MeasuresRoundTripAndLoss) {
  Rooms rooms;
  Visitor& visitor = rooms.enter({}, {.roundTrip = 0.1, .loss = 0.1});
  for (int step = 0; step < 1200; ++step) {
    visitor.visit.say(numbered(step, 12));
    rooms.run(frame);
  }
  // Each end adds up to a frame before it looks.
  EXPECT_NEAR(visitor.visit.link().roundTrip(), 0.1 + frame, frame);
  EXPECT_NEAR(visitor.visit.link().loss(), 0.1, 0.05);
}

TEST(Link, SendsTenPacketsASecondWhenIdle) {
  Link link(0);
  std::size_t packets = 0;
  for (int tick = 0; tick < 1000; ++tick) packets += packetsOf(link, tick / 1000.0).size();
  EXPECT_EQ(packets, 10U);
}

}  // namespace
}  // namespace gesso::rollback::testing_rooms
