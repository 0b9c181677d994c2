// Real games, through a real relay.

#include <gmock/gmock.h>

#include "fixture.hpp"

namespace gesso::test {
namespace {

using testing::HasSubstr;

class RealMatch : public RealRelay {
 protected:
  Arguments duel(const std::string& name, const std::string& script) const {
    return {GESSO_DUEL, "--headless", "--input", folder.write(name + ".txt", script), "--record", folder / name};
  }
  Arguments hosting() const { return {"--host", "127.0.0.1:" + std::to_string(port)}; }

  static std::string codeOf(const Program& host) {
    EXPECT_TRUE(host.prints("\n")) << host.errors();
    EXPECT_THAT(host.output(), testing::StartsWith("room "));
    return host.output().substr(5, host.output().find('\n') - 5);
  }

  Outcome replay(const std::string& name) const {
    return runToEnd({GESSO_DUEL, "--headless", "--fps=1", "--hash", "--replay", folder / name});
  }

  TempFolder folder;
};

TEST_F(RealMatch, TwoProgramsEndOnOneHashThatTheirRecordingsGiveToo) {
  const std::string script =
      "5 player 0 down right\n9 player 1 down up\n40 player 0 down whirl\n70 player 1 down left\n";
  const Arguments ending{"--steps", "120", "--hash"};
  Program host(duel("host", script) + hosting() + ending);
  const Outcome guest = runToEnd(duel("guest", script) + Arguments{"--join", codeOf(host)} + ending);
  ASSERT_EQ(guest.status, 0) << guest.errors;
  ASSERT_EQ(host.wait(), 0) << host.errors();
  EXPECT_THAT(host.output(), testing::EndsWith('\n' + guest.output));
  EXPECT_EQ(replay("host").output, guest.output);
  EXPECT_EQ(replay("guest").output, guest.output);
}

TEST_F(RealMatch, AKilledRelayEndsItWithAMessageAndAWholeRecording) {
  Program host(duel("host", "5 down right") + hosting());
  Program guest(duel("guest", "5 down left") + Arguments{"--join", codeOf(host)});
  ASSERT_TRUE(eventually([&] { return folder.read("guest").size() > 200; }));
  relay.stop(SIGKILL);
  for (const auto& [program, name] : {std::pair{&host, "host"}, {&guest, "guest"}}) {
    EXPECT_EQ(program->wait(), 1);
    EXPECT_THAT(program->errors(), HasSubstr("lost the relay at 127.0.0.1:"));
    const Outcome replayed = replay(name);
    EXPECT_EQ(replayed.status, 0);
    EXPECT_EQ(replayed.errors, "");
  }
}

TEST_F(RealMatch, AWrongCodeOrFlagIsRefusedWithTheReason) {
  const auto answerTo = [](const Arguments& flags) {
    return runToEnd(Arguments{GESSO_DUEL, "--headless"} + flags).errors;
  };
  EXPECT_THAT(answerTo({"--join", "0000-0000-0000@127.0.0.1:" + std::to_string(port)}), HasSubstr("no such room"));
  EXPECT_THAT(answerTo({"--join", "hello"}), HasSubstr("\"hello\" is no room code"));
  EXPECT_THAT(answerTo(hosting() + Arguments{"--players", "5"}), HasSubstr("from 1 to 4"));
  EXPECT_THAT(answerTo(hosting() + Arguments{"--join", "x"}), HasSubstr("--host excludes --join"));
}

}  // namespace
}  // namespace gesso::test
