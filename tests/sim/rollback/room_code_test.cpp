#include "sim/rollback/room_code.hpp"

#include <gmock/gmock.h>

#include <gesso/sim/math/random.hpp>

namespace gesso::rollback::testing_rooms {
namespace {

std::string tidyCode(std::string_view text) {
  const Result<RoomCode> code = parseRoomCode(text);
  return code ? code->text() : code.error().message;
}

TEST(RoomCode, IsCrockfordsBase32AndItsRelay) {
  EXPECT_EQ((RoomCode{32 * 32 * 10 + 32 * 18 + 31, {"example.org"}}.text()), "0000-0000-0AJZ@example.org");
  EXPECT_EQ((RoomCode{(std::uint64_t{1} << 60) - 1, {"127.0.0.1", 80}}.text()), "ZZZZ-ZZZZ-ZZZZ@127.0.0.1:80");
}

TEST(RoomCode, ReadsBackWhatItWrote) {
  Random random(5);
  for (int port = 1; port <= 65535; port += 62) {
    const RoomCode written{random.next() >> 4, {"relay-2.example.org", port}};
    const Result<RoomCode> read = parseRoomCode(written.text());
    ASSERT_TRUE(read) << read.error().message;
    EXPECT_EQ(read->secret, written.secret);
    EXPECT_EQ(read->relay.host, written.relay.host);
    EXPECT_EQ(read->relay.port, port);
  }
}

TEST(RoomCode, IsReadAsPeoplePassItOn) {
  for (const char* text :
       {"k7q2m9xd01ab@Example.ORG:81", " \"K7Q2 M9XD OIAB@example.org:81\"\r\n", "room K7Q2-M9XD-0lAB@example.org:81",
        "<https://games.test/duel/?seed=1&join=K7Q2-M9XD-01AB%40example.org%3A81&x=1>",
        "https://games.test/?watch=K7Q2-M9XD-01AB@example.org:81#top"}) {
    EXPECT_EQ(tidyCode(text), "K7Q2-M9XD-01AB@example.org:81");
  }
}

TEST(RoomCode, AnythingElseIsAnErrorThatShowsTheForm) {
  for (const char* text : {"", "@", "K7Q2-M9XD-01AB", "K7Q2-M9XD-01AB@", "K7Q2-M9XD-01A@a", "K7Q2-M9XD-01ABC@a",
                           "K7Q2-M9XD-01AU@a", "K7Q2-M9XD-01AB@a@b", "?join="}) {
    EXPECT_THAT(tidyCode(text), testing::HasSubstr("is no room code, which is like")) << text;
  }
}

TEST(RelayAddress, HoldsNothingThatCouldBendAUrl) {
  EXPECT_EQ(parseRelayAddress("Example.org")->port, 7457);
  EXPECT_TRUE(parseRelayAddress(std::string(253, 'a')));
  EXPECT_FALSE(parseRelayAddress(std::string(254, 'a')));
  for (const char* text :
       {"", ":80", "a:", "a:0", "a:65536", "a:-1", "a:80/x", "a/x", "a?x", "u@a", "a b", "[::1]:80"}) {
    EXPECT_FALSE(parseRelayAddress(text)) << text;
  }
}

}  // namespace
}  // namespace gesso::rollback::testing_rooms
