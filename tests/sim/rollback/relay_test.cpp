#include "sim/rollback/relay.hpp"

#include <gmock/gmock.h>

#include "simulated_room.hpp"

namespace gesso::rollback::testing_rooms {
namespace {

using Kind = RoomNews::Kind;
using testing::HasSubstr;

TEST(Relay, TellsEverybodyTheSameInTheSameOrder) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Rooms rooms(seed);
    const Visitor& host = rooms.enter({}, dreadful);
    for (int count = 1; count < 4; ++count) rooms.enter(host.visit.secret(), dreadful);
    EXPECT_EQ(rooms.visitors.back().visit.elders(), Bytes({0, 1, 2}));
    for (int step = 0; step < 200; ++step) {
      for (Visitor& each : rooms.visitors) each.visit.say(numbered(step, 10 + each.visit.self()));
      rooms.run(frame);
    }
    rooms.run(3);
    ASSERT_EQ(host.news.size(), 800U) << "seed " << seed;
    for (const RoomNews& news : host.news) ASSERT_EQ(news.bytes.size(), 10U + news.member);
    for (const Visitor& each : rooms.visitors) {
      EXPECT_TRUE(std::ranges::equal(each.news, host.news, {}, &RoomNews::bytes, &RoomNews::bytes));
    }
  }
}

TEST(Relay, KeepsRoomsApart) {
  Rooms rooms;
  Visitor& one = rooms.enter();
  const Visitor& other = rooms.enter();
  const Visitor& othersGuest = rooms.enter(other.visit.secret());
  one.visit.say(Bytes{1});
  one.visit.sendParcel(1, Bytes{2});
  rooms.run(1);
  EXPECT_EQ(one.news.size(), 1U);
  EXPECT_TRUE(other.news.empty());
  EXPECT_TRUE(othersGuest.news.empty());
}

TEST(Relay, LetsNoMemberSpeakAsAnotherOrAsTheRelay) {
  Rooms rooms;
  const Visitor& host = rooms.enter();
  Visitor& forger = rooms.enter(host.visit.secret());
  const std::vector<Bytes> forgeries = {{0, 42}, {static_cast<std::uint8_t>(Notice::Gone), 0}};
  for (const Bytes& forgery : forgeries) forger.visit.say(forgery);
  forger.visit.sendParcel(0, Bytes{7});
  rooms.run(1);
  EXPECT_EQ(host.news.size(), 3U);
  EXPECT_EQ(host.heard(Kind::Said, 1), forgeries);
  EXPECT_EQ(host.heard(Kind::Parcel, 1).size(), 1U);
}

TEST(Relay, CallsASilentMemberAwayAndThenGone) {
  Rooms rooms;
  const Visitor& host = rooms.enter();
  const Visitor& guest = rooms.enter(host.visit.secret());
  guest.line->cutUntil = 1e9;
  rooms.run(awayAfter - 0.2);
  EXPECT_TRUE(host.news.empty());
  rooms.run(0.4);
  EXPECT_EQ(host.heard(Kind::Away, 1).size(), 1U);
  EXPECT_EQ(rooms.enter(host.visit.secret()).visit.elders(), Bytes{0});
  rooms.run(goneAfter - awayAfter - 0.5);
  EXPECT_EQ(host.news.size(), 1U);
  rooms.run(0.6);
  EXPECT_EQ(host.heard(Kind::Gone, 1).size(), 1U);
}

TEST(Relay, KeepsARoomUntilItsLastMemberHasLeft) {
  Rooms rooms;
  const std::uint64_t secret = rooms.enter().visit.secret();
  rooms.enter(secret);
  rooms.visitors.pop_front();
  const Visitor& newcomer = rooms.enter(secret);
  EXPECT_EQ(newcomer.visit.self(), 0);
  EXPECT_EQ(newcomer.visit.elders(), Bytes{1});
  rooms.visitors.clear();
  EXPECT_EQ(rooms.network.relay().roomCount(), 0U);
  EXPECT_EQ(rooms.network.relay().connectionCount(), 0U);
  EXPECT_THAT(rooms.enter(secret).visit.refusal(), HasSubstr("no such room"));
}

TEST(Relay, RefusesASeventeenthMemberAndThenClosesIt) {
  Rooms rooms;
  const std::uint64_t secret = rooms.enter().visit.secret();
  for (int member = 1; member < 16; ++member) ASSERT_EQ(rooms.enter(secret).visit.self(), member);
  const Visitor& late = rooms.enter(secret, dreadful);
  EXPECT_EQ(late.visit.refusal(), "the room is full");
  rooms.run(3);
  EXPECT_NE(late.visit.failure(), "");
}

TEST(Relay, AfterTenWrongCodesEvenTheRightOneFailsFromThatAddressForAWhile) {
  Rooms rooms;
  const std::uint64_t secret = rooms.enter().visit.secret();
  const std::shared_ptr<BadLine> guesser = rooms.network.addLine({});
  for (int guess = 1; guess <= 10; ++guess) {
    ASSERT_THAT(rooms.enterBy(guesser, secret ^ guess).visit.refusal(), HasSubstr("no such room"));
    rooms.visitors.pop_back();
  }
  rooms.run(2);  // Having no connection does not clear its record.
  EXPECT_THAT(rooms.enterBy(guesser, secret).visit.refusal(), HasSubstr("too many wrong codes"));
  EXPECT_TRUE(rooms.enter(secret).visit.welcomed());
  rooms.run(5);
  EXPECT_TRUE(rooms.enterBy(guesser, secret).visit.welcomed());
}

/// What the relay tells a member that does this on each frame of ten seconds.
std::string refusalFor(const std::function<void(Visitor&)>& act) {
  Rooms rooms;
  const Visitor& host = rooms.enter();
  Visitor& guest = rooms.enter(host.visit.secret());
  for (int step = 0; step < 600 && guest.visit.refusal().empty(); ++step) {
    act(guest);
    rooms.run(frame);
  }
  rooms.run(0.5);
  EXPECT_EQ(host.heard(Kind::Gone, 1).size(), guest.visit.refusal().empty() ? 0U : 1U);
  EXPECT_EQ(host.visit.refusal() + host.visit.failure(), "");
  return guest.visit.refusal();
}

std::string refusalForSaying(std::size_t size) {
  return refusalFor([&](Visitor& guest) { guest.visit.say(Bytes(size)); });
}

/// They are for a member who is not there.
std::string refusalForBulk(int packets, std::size_t size) {
  Bytes packet(size, 9);
  packet[0] = static_cast<std::uint8_t>(PacketKind::Bulk);
  return refusalFor([&](Visitor& guest) {
    for (int count = 0; count < packets; ++count) guest.connection->send(packet);
  });
}

TEST(Relay, LimitsSizes) {
  EXPECT_THAT(refusalForSaying(maxMessageBytes + 1), HasSubstr("message was over the size limit"));
  EXPECT_THAT(refusalForBulk(1, maxPacketBytes + 1), HasSubstr("packet was over the size limit"));
  EXPECT_THAT(refusalFor([](Visitor& guest) { guest.connection->send(Bytes{77}); }), HasSubstr("made no sense"));
}

TEST(Relay, LimitsRates) {
  EXPECT_EQ(refusalForSaying(500), "");
  EXPECT_THAT(refusalForSaying(1000), HasSubstr("more than a relay allows"));
  EXPECT_EQ(refusalForBulk(9, 3), "");
  EXPECT_THAT(refusalForBulk(20, 3), HasSubstr("more than a relay allows"));
  EXPECT_EQ(refusalForBulk(2, maxPacketBytes), "");
  EXPECT_THAT(refusalForBulk(3, maxPacketBytes), HasSubstr("more than a relay allows"));
}

TEST(Relay, DropsAMemberWhoseBacklogIsOverHalfAMebibyte) {
  Rooms rooms;
  const Visitor& slow = rooms.enter();
  for (int count = 0; count < 5; ++count) rooms.enter(slow.visit.secret());
  slow.line->cutUntil = 1e9;
  for (Visitor& each : rooms.visitors) {
    for (int count = 0; count < 110; ++count) each.visit.say(Bytes(1000));
  }
  rooms.run(awayAfter);
  EXPECT_EQ(rooms.visitors.back().heard(Kind::Gone, 0).size(), 1U);
  EXPECT_EQ(rooms.network.relay().connectionCount(), 5U);
}

TEST(Relay, ClosesARoomThatIsIdleForHalfAnHour) {
  Rooms rooms;
  const Visitor& idle = rooms.enter();
  Visitor& busy = rooms.enter();
  rooms.run(Relay::maxIdleSeconds - 1);
  EXPECT_EQ(idle.visit.refusal(), "");
  busy.visit.say(Bytes{1});
  rooms.run(2);
  EXPECT_THAT(idle.visit.refusal(), HasSubstr("idle"));
  EXPECT_EQ(busy.visit.refusal(), "");
}

/// A relay with no network, for limits that take thousands of connections.
struct BareRelay final : Relay::Outlet {
  void send(Relay::ConnectionId to, ByteSpan packet) override { sent[to].append(packet.begin(), packet.end()); }
  void close(Relay::ConnectionId id) override { closed.push_back(id); }
  void ask(Relay::ConnectionId id, std::uint8_t version) { relay.receive(id, Bytes{0, 0, 0, 0, 1, version}, 0); }

  Random random;
  Relay relay{*this, [this] { return random.next(); }};
  std::map<Relay::ConnectionId, std::string> sent;
  std::vector<Relay::ConnectionId> closed;
};

TEST(Relay, LimitsConnectionsAndRooms) {
  BareRelay bare;
  Relay::ConnectionId id = 0;
  while (bare.relay.open(id, "203.0.113.1", 0)) ++id;
  EXPECT_EQ(id, 64U);
  bare.relay.closed(0);
  EXPECT_TRUE(bare.relay.open(0, "203.0.113.1", 0));
  while (bare.relay.open(id, "127.0.0.1", 0)) ++id;
  EXPECT_EQ(id, 4000U);

  for (id = 0; id <= 1000; ++id) bare.ask(id, protocolVersion);
  bare.relay.update(0);
  EXPECT_EQ(bare.relay.roomCount(), 1000U);
  EXPECT_THAT(bare.sent[1000], HasSubstr("no room to spare"));
}

TEST(Relay, RemembersOnlySoManyAddresses) {
  BareRelay bare;
  int addresses = 0;
  for (; addresses < 100'000 && bare.relay.open(1, std::to_string(addresses), 0); ++addresses) bare.relay.closed(1);
  EXPECT_EQ(addresses, 65'536);
  bare.relay.update(1);
  EXPECT_TRUE(bare.relay.open(1, "another", 1));
}

TEST(Relay, RefusesAnotherRelease) {
  BareRelay bare;
  ASSERT_TRUE(bare.relay.open(1, "a", 0));
  bare.ask(1, protocolVersion + 1);
  bare.relay.update(0);
  EXPECT_THAT(bare.sent[1], HasSubstr("another release"));
}

TEST(Relay, ClosesAConnectionThatAsksForNothing) {
  BareRelay bare;
  ASSERT_TRUE(bare.relay.open(1, "a", 0));
  for (int second = 0; second <= 10; ++second) {
    EXPECT_TRUE(bare.closed.empty());
    bare.relay.receive(1, Bytes(4), second);
    bare.relay.update(second);
  }
  EXPECT_EQ(bare.closed.size(), 1U);
}

}  // namespace
}  // namespace gesso::rollback::testing_rooms
