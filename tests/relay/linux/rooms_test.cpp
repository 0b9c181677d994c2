#include <gmock/gmock.h>

#include "app/net/endings.hpp"
#include "relay/linux/fixture.hpp"
#include "sim/rollback/relay.hpp"

namespace gesso::test {
namespace {

using Kind = rollback::RoomNews::Kind;
using testing::HasSubstr;

TEST_F(RealRelay, UdpAndWebSocketHearTheSameInOneRoom) {
  Guest& desktop = enter(byUdp());
  Guest& page = enter(byWebSocket(), desktop.visit.secret());
  ASSERT_EQ(page.visit.elders(), Bytes{0});
  std::vector<Bytes> said;
  for (std::uint8_t i = 0; i < 50; ++i) {
    said.emplace_back(i * 20, i);
    desktop.visit.say(said.back());
    page.visit.say(said.back());
  }
  ASSERT_TRUE(runUntil([&] { return desktop.news.size() >= 100 && page.news.size() >= 100; }));
  for (const int member : {0, 1}) {
    EXPECT_EQ(desktop.heard(Kind::Said, member), said);
    EXPECT_EQ(page.heard(Kind::Said, member), said);
  }
  EXPECT_TRUE(
      std::ranges::equal(desktop.news, page.news, {}, &rollback::RoomNews::member, &rollback::RoomNews::member));
}

TEST_F(RealRelay, LargeParcelsCrossInBothDirections) {
  Guest& desktop = enter(byUdp());
  Guest& page = enter(byWebSocket(), desktop.visit.secret());
  Bytes parcel(3 << 20);
  for (std::size_t i = 0; i < parcel.size(); ++i) parcel[i] = static_cast<std::uint8_t>(i % 251);
  desktop.visit.sendParcel(1, parcel);
  page.visit.sendParcel(0, parcel);
  ASSERT_TRUE(runUntil([&] { return desktop.visit.parcels().allDelivered() && page.visit.parcels().allDelivered(); }));
  EXPECT_TRUE(desktop.heard(Kind::Parcel, 1) == std::vector<Bytes>{parcel});
  EXPECT_TRUE(page.heard(Kind::Parcel, 0) == std::vector<Bytes>{parcel});
}

TEST_F(RealRelay, LastWordsArriveBeforeTheirSpeakerIsGone) {
  Guest& host = enter(byUdp());
  for (const bool udp : {true, false}) {
    host.news.clear();
    Guest& leaver = enter(udp ? byUdp() : byWebSocket(), host.visit.secret());
    // The relay finds the words and the goodbye waiting together.
    kill(relay.id(), SIGSTOP);
    leaver.visit.say(Bytes{42});
    leaver.visit.flush(os::monotonicSeconds());
    guests.pop_back();
    kill(relay.id(), SIGCONT);
    ASSERT_TRUE(runUntil([&] { return !host.heard(Kind::Gone, 1).empty(); }));
    EXPECT_EQ(host.heard(Kind::Said, 1), std::vector<Bytes>{Bytes{42}});
    EXPECT_TRUE(host.heard(Kind::Away, 1).empty()) << "it was only timed out";
  }
}

TEST_F(RealRelay, AMatchOutlivesFiveSecondsWithoutAnAnswer) {
  Guest& one = enter(byUdp());
  Guest& other = enter(byUdp(), one.visit.secret());
  kill(relay.id(), SIGSTOP);
  one.visit.say(Bytes{1});
  one.visit.sendParcel(1, Bytes(50'000, 2));
  ASSERT_TRUE(runUntil([&] { return one.visit.link().silence(os::monotonicSeconds()) > 5; }));
  kill(relay.id(), SIGCONT);
  ASSERT_TRUE(runUntil([&] { return !other.heard(Kind::Said, 0).empty() && !other.heard(Kind::Parcel, 0).empty(); }));
  EXPECT_EQ(one.visit.failure() + other.visit.failure(), "");
}

TEST_F(RealRelay, IsFoundByName) { EXPECT_TRUE(enter(net::dial({"localhost", port})).visit.welcomed()); }

TEST_F(RealRelay, ANameThatIsNotFoundIsAFailure) {
  // DNS cannot spell an empty label, so no server is asked.
  EXPECT_THAT(enter(net::dial({"no..name", port})).visit.failure(), HasSubstr("no IPv4 address"));
}

TEST_F(RealRelay, AWrongCodeIsToldWhyAndThenClosed) {
  const Guest& desktop = enter(byUdp(), 12345);
  const Guest& page = enter(byWebSocket(), 12345);
  EXPECT_THAT(desktop.visit.refusal(), HasSubstr("no such room"));
  EXPECT_THAT(page.visit.refusal(), HasSubstr("no such room"));
  ASSERT_TRUE(runUntil([&] { return !desktop.visit.failure().empty() && !page.visit.failure().empty(); }));
  EXPECT_EQ(desktop.visit.failure(), net::closedText);
}

TEST_F(RealRelay, SecretsUseAllTheirBits) {
  std::uint64_t ones = 0;
  std::uint64_t zeros = 0;
  for (int room = 0; room < 40; ++room) {
    ones |= enter(byWebSocket()).visit.secret();
    zeros |= ~guests.back().visit.secret();
  }
  EXPECT_EQ(ones & zeros, (std::uint64_t{1} << rollback::RoomCode::secretBits) - 1);
}

TEST_F(RealRelay, BeingKilledShowsAsAFailureOrAsSilence) {
  const Guest& desktop = enter(byUdp());
  const Guest& page = enter(byWebSocket(), desktop.visit.secret());
  relay.stop(SIGKILL);
  EXPECT_TRUE(runUntil([&] { return !page.visit.failure().empty(); }));
  EXPECT_TRUE(runUntil([&] { return desktop.visit.link().silence(os::monotonicSeconds()) > rollback::awayAfter; }));
}

TEST_F(RealRelay, BeingStoppedSaysGoodbyeAndFreesThePort) {
  const Guest& desktop = enter(byUdp());
  const Guest& page = enter(byWebSocket());
  EXPECT_EQ(relay.stop(SIGTERM), 0);
  EXPECT_EQ(relay.errors(), "");
  ASSERT_TRUE(runUntil([&] { return !desktop.visit.failure().empty() && !page.visit.failure().empty(); }));
  EXPECT_EQ(desktop.visit.failure(), net::closedText);

  Program again({GESSO_TOOL, "relay", "--port", std::to_string(port)});
  ASSERT_TRUE(again.prints(':' + std::to_string(port) + '\n')) << again.errors();
  EXPECT_EQ(again.stop(SIGINT), 0);
}

TEST_F(RealRelay, ListensOnOneThreadAndOnlyOnLoopbackByDefault) {
  EXPECT_TRUE(relay.output().ends_with(" 127.0.0.1:" + std::to_string(port) + '\n')) << relay.output();
  enter(byUdp());
  const std::filesystem::directory_iterator threads("/proc/" + std::to_string(relay.id()) + "/task");
  EXPECT_EQ(std::distance(threads, {}), 1);

  // Another address has the port free for both protocols, as it would not if the relay listened on all.
  Program beside({GESSO_TOOL, "relay", "--listen", "127.0.0.2", "--port", std::to_string(port)});
  ASSERT_TRUE(beside.prints(" 127.0.0.2:" + std::to_string(port) + '\n')) << beside.errors();
  const std::uint64_t secret = enter(net::dial({"127.0.0.2", port})).visit.secret();
  EXPECT_TRUE(enter(std::make_unique<WebSocket>(connectTo(port, 2), "/", ""), secret).visit.welcomed());
  EXPECT_FALSE(enter(byUdp(), secret).visit.welcomed());
}

TEST_F(RealRelay, ATakenPortAndWrongFlagsAreErrors) {
  const Outcome taken = runToEnd({GESSO_TOOL, "relay", "--port", std::to_string(port)});
  EXPECT_EQ(taken.status, 1);
  EXPECT_THAT(taken.errors, HasSubstr("127.0.0.1:" + std::to_string(port) + ": the port is taken"));
  for (const Arguments& wrong : {Arguments{"--port", "65536"}, {"--listen", "everywhere"}, {"extra"}}) {
    const Outcome outcome = runToEnd(Arguments{GESSO_TOOL, "relay"} + wrong);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.errors, HasSubstr(wrong.front()));
  }
}

TEST_F(RealRelay, LimitsCountAgainstTheAddressThatAProxyNames) {
  const std::uint64_t secret = enter(byUdp()).visit.secret();
  const auto from = [&](const std::string& addresses) { return byWebSocket("X-Forwarded-For: " + addresses + "\r\n"); };
  for (int count = 0; count < rollback::Relay::maxConnectionsPerAddress; ++count) {
    ASSERT_TRUE(enter(from("2001:db8::" + std::to_string(count))).visit.welcomed());
  }
  EXPECT_EQ(enter(from("203.0.113.1, 2001:db8::ffff")).visit.failure(), "closed with 1013");
  EXPECT_TRUE(enter(from("2001:db8::ffff, 203.0.113.1"), secret).visit.welcomed());
}

}  // namespace
}  // namespace gesso::test
