// A match in a window, by flags and from the lobby, and what a stranger's machine may and may not do.

#include <gmock/gmock.h>

#include "engine/devtools/check.hpp"
#include "engine/game/game_build.hpp"
#include "engine/game/simulation_snapshot.hpp"
#include "engine/host/interactive_loop.hpp"
#include "engine/online/identity.hpp"
#include "engine/online/match.hpp"
#include "engine/online/services.hpp"
#include "sim/rollback/simulated_network.hpp"
#include "support/tally.hpp"
#include "support/temp_folder.hpp"
#include "system/folder.hpp"

#include <sstream>

namespace gesso {
namespace {

using test::Tally;
using testing::HasSubstr;

struct Salon : Tally {
  OnlineLobby lobby{{.relay = "relay", .menu = {.rowHeight = 20, .gap = 2}}};
  Vec2 size{};
  Image picture{};
  int best = 0;
  GESSO_FIELDS(GESSO_BASE(Tally), lobby, size, picture, best)

  void start(Step& step) { best = *step.load("best", 0); }
  void update(Step& step) {
    size = step.size() + step.window().size();
    step.online() ? Tally::update(step) : lobby.update(step);
    if (scores[0].shots > best) step.save("best", best = scores[0].shots);
  }
  void draw(Canvas& canvas, const Frame& frame) const {
    shownCode = frame.roomCode;
    Tally::draw(canvas, frame);
  }

  inline static std::string shownCode;
};

class OnlineWindow : public testing::Test {
 protected:
  OnlineWindow() { current = this; }
  ~OnlineWindow() override { detail::gameBuild = {}; }

  static rollback::Dial dial() {
    return [line = current->network.addLine({.roundTrip = 0.05})](const rollback::RelayAddress&) {
      return current->network.connect(line);
    };
  }

  static RunPlan plan(const std::string& id = "salon") {
    static constexpr detail::OnlineServices services{
        [](GameRun& local, const MatchRequest* request) {
          return online::openInWindow(local, request,
                                      {dial(), [](const std::string& code) { return "page?join=" + code; }});
        },
        nullptr, nullptr};
    detail::GameFactory factory = detail::GameModel<Salon>::factory();
    factory.online = &services;
    RunOptions options = Tally::options();
    options.id = id;
    options.scaling = Scaling::Resize;
    return {factory, options};
  }

  InteractiveLoop& open(const std::optional<MatchRequest>& request = {}, RunPlan own = plan(),
                        const CommandLine& files = {}) {
    CommandLine line;
    if (request) line = {.match = *request, .ofMatch = std::make_shared<const CommandLine>(files)};
    return loops.emplace_back(*GameRun::start(std::move(own), line));
  }

  void frames(int count) {
    for (; count > 0; --count) {
      network.advance(1.0 / 60);
      for (InteractiveLoop& loop : loops) {
        if (!loop.done()) loop.frame(network.now());
      }
    }
  }

  void tap(InteractiveLoop& loop, Key key) {
    loop.handle(InputEvent::down(key));
    loop.handle(InputEvent::up(key));
    frames(3);
  }

  /// From the waiting room.
  std::string invitationOf(InteractiveLoop& host) {
    frames(20);
    tap(host, Key::KeyC);
    return host.takeWishes().copiedText.value_or("");
  }

  static const Salon& gameOf(const InteractiveLoop& loop) {
    return static_cast<detail::GameModel<Salon>&>(loop.simulation().game()).game;
  }

  inline static OnlineWindow* current = nullptr;
  rollback::SimulatedNetwork network{1};
  std::deque<InteractiveLoop> loops;
};

TEST_F(OnlineWindow, TheLobbyLeadsIntoAMatchThatNoWindowCanPauseOrResizeAndBackOut) {
  InteractiveLoop& host = open();
  frames(3);
  tap(host, Key::Enter);
  ASSERT_TRUE(host.inMatch());
  const std::int64_t putAsideAt = host.run().simulation().steps();
  InteractiveLoop& guest = open(MatchRequest{.code = invitationOf(host)});
  guest.resize({{1000, 700}, {2000, 1400}});
  frames(60);
  tap(guest, Key::Space);
  guest.setHidden(true);
  tap(host, Key::F6);
  tap(host, Key::Escape);
  tap(host, Key::Space);  // The question has the keys.
  frames(120);
  EXPECT_GT(host.simulation().steps(), 150);
  EXPECT_EQ(gameOf(host).scores[0].shots, 0);
  EXPECT_EQ(gameOf(host).scores[1].shots, 1);
  EXPECT_EQ(gameOf(guest).size, Vec2(640, 400));
  EXPECT_EQ(host.run().simulation().steps(), putAsideAt);

  tap(host, Key::Enter);
  frames(30);
  EXPECT_FALSE(host.inMatch());
  EXPECT_FALSE(host.done());
  EXPECT_GT(host.simulation().steps(), putAsideAt);
  EXPECT_EQ(gameOf(guest).scores[0].leaves, 1);
  guest.handle({.type = InputEvent::Type::CloseRequest});
  EXPECT_TRUE(guest.done());
  EXPECT_TRUE(guest.finish());
}

TEST_F(OnlineWindow, AfterAMatchThatSavedTheHostsOwnGameLoadsThatSave) {
  const test::TempFolder saves;
  RunPlan own = plan();
  own.saveFolder = std::make_shared<SaveFolder>(saves.path());
  InteractiveLoop& host = open({}, own);
  frames(3);
  tap(host, Key::Enter);
  open(MatchRequest{.code = invitationOf(host)});
  frames(60);
  for (int shot = 0; shot < 5; ++shot) tap(host, Key::Space);
  frames(30);
  for (const Key key : {Key::Escape, Key::Enter}) tap(host, key);
  frames(30);
  ASSERT_FALSE(host.inMatch());
  EXPECT_EQ(gameOf(host).best, 5);
  EXPECT_EQ(saves.read("best.save"), serializeState(5));
  EXPECT_TRUE(host.finish());
}

TEST_F(OnlineWindow, ScriptsGiveTheSameGameOnlineAsOnACouch) {
  const test::TempFolder folder;
  const InputScript script = *parseInputScript(
      "0 player 0 down right\n7 player 1 down fire\n9 player 1 up fire\n30 player 0 down fire\n31 player 1 down up\n"
      "50 player 1 move 3.5 4\n60 player 0 axis RightX -1\n",
      "script");
  const auto scripted = [&] {
    RunPlan own = plan();
    own.script = script;
    own.stepLimit = 100;
    return own;
  };
  InteractiveLoop& host = open(MatchRequest{.relay = "relay"}, scripted(), {.dump = folder / "host"});
  InteractiveLoop& guest = open(MatchRequest{.code = invitationOf(host)}, scripted(), {.dump = folder / "guest"});
  frames(200);
  ASSERT_TRUE(host.done() && guest.done() && host.finish() && guest.finish());

  RunPlan couch(detail::GameModel<Tally>::factory(), Tally::options());
  couch.script = script;
  couch.setup.players = 2;
  Simulation offline = couch.start();
  while (offline.steps() < 100) couch.step(offline, {});
  const Tally& expected = static_cast<detail::GameModel<Tally>&>(offline.game()).game;
  EXPECT_EQ(expected.shotsByAll, 2);
  const std::string online = folder.read("host");
  std::istringstream lines(dumpState(expected));
  for (std::string line; std::getline(lines, line);) EXPECT_THAT(online, HasSubstr("Tally." + line + '\n'));
  EXPECT_EQ(folder.read("guest"), folder.read("host"));
}

TEST_F(OnlineWindow, AnotherGameBuildOrAssetSetIsRefusedWithTheReasonAndTheRoomWaitsOn) {
  const test::TempFolder assets;
  assets.write("maps/level.txt", "one\ntwo\n");
  detail::gameBuild = {.sources = "1234", .assets = assets.path().c_str()};
  InteractiveLoop& host = open(MatchRequest{.relay = "relay"});
  const std::string code = invitationOf(host);
  const auto answerTo = [&](RunPlan own) {
    InteractiveLoop& guest = open(MatchRequest{.code = code}, std::move(own));
    frames(300);
    return guest.done() ? guest.finish().error().message : "admitted";
  };
  EXPECT_THAT(answerTo(plan("chess")), HasSubstr("another game, \"salon\""));
  detail::gameBuild.sources = "1235";
  EXPECT_THAT(answerTo(plan()), HasSubstr("another build"));
  detail::gameBuild.sources = "1234";
  assets.write("maps/level.txt", "one\nthree\n");
  EXPECT_THAT(answerTo(plan()), HasSubstr("other assets"));
  assets.write("maps/level.txt", "one\r\ntwo\r\n");
  assets.write(".DS_Store", "clutter");
  EXPECT_EQ(answerTo(plan()), "admitted");
}

TEST_F(OnlineWindow, AWrongCodeEndsAProgramButOnlyInterruptsAGameThatAskedItself) {
  InteractiveLoop& byFlag = open(MatchRequest{.code = "0000-0000-0000@relay"});
  InteractiveLoop& byLobby = open();
  frames(3);
  for (const Key key : {Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::Enter}) tap(byLobby, key);
  byLobby.handle({.type = InputEvent::Type::Text, .text = "nonsense"});
  for (const Key key : {Key::ShiftLeft, Key::Enter, Key::ArrowDown, Key::Enter}) tap(byLobby, key);
  frames(60);
  EXPECT_FALSE(byFlag.done());  // It shows why.
  frames(240);
  ASSERT_TRUE(byFlag.done());
  EXPECT_THAT(byFlag.finish().error().message, HasSubstr("no such room"));
  EXPECT_TRUE(byLobby.inMatch());
  tap(byLobby, Key::Enter);
  EXPECT_FALSE(byLobby.inMatch() || byLobby.done());
}

TEST_F(OnlineWindow, ACodeNeedsNoRelayOfItsOwnAndDrawIsToldOfIt) {
  const std::string link = invitationOf(open(MatchRequest{.relay = "relay"}));
  EXPECT_EQ(Salon::shownCode, "");
  const std::string code = link.substr(link.find('=') + 1);
  InteractiveLoop& guest = open(MatchRequest{.relay = "relay", .code = code.substr(0, code.find('@'))});
  frames(120);
  EXPECT_GT(guest.simulation().steps(), 60);
  EXPECT_EQ(Salon::shownCode, code);
}

TEST_F(OnlineWindow, ASnapshotCanNameNoFileButAnAsset) {
  const test::TempFolder elsewhere;
  ASSERT_TRUE(Canvas(2, 2).savePng(elsewhere / "private.png"));
  const std::string beside = os::joinPath(os::programFolder(), "online_test_assets");
  ASSERT_TRUE(os::createFolders(beside) && Canvas(2, 2).savePng(beside + "/hero.png") &&
              Canvas(2, 2).savePng(beside + ".png"));
  detail::gameBuild.assets = "online_test_assets";
  const Simulation started = plan().start();
  const auto sendWith = [&](const std::string& path) {
    const Simulation stranger = plan().start();
    static_cast<detail::GameModel<Salon>&>(stranger.game()).game.picture = *loadImage(path);
    return detail::SimulationSnapshot::restore(*detail::SimulationSnapshot::take(stranger), started).error().message;
  };
  EXPECT_EQ(sendWith(beside + "/hero.png"), "");
  // A save may name both, as this run has loaded them.
  EXPECT_THAT(sendWith(beside + ".png"), HasSubstr("not among the game's assets"));
  EXPECT_THAT(sendWith(elsewhere / "private.png"), HasSubstr("not among the game's assets"));
}

/// Its copies forget a member that matters for only one step.
struct Forgetful {
  struct Spark {
    int heat = 0;
    Spark() = default;
    Spark(const Spark& /*other*/) {}
    Spark& operator=(const Spark&) = default;
    GESSO_FIELDS(heat)
  };
  Spark spark{};
  int total = 0;

  void update(Step& step) { total += std::exchange(spark.heat, step.index() == 43); }
  void draw(Canvas& /*canvas*/) const {}
};

TEST(RollbackCheck, FindsACopyThatIsWrongOnOneStepOnly) {
  RunPlan plan(detail::GameModel<Forgetful>::factory(), {});
  plan.stepLimit = 100;
  EXPECT_THAT(checkDeterminism(plan, 1.0 / 60).error().message, HasSubstr("its copy differ at step 45: total is 1"));
}

/// A copy has its streak, but a snapshot does not.
class Secretive {
 public:
  static constexpr MultiplayerOptions multiplayer{};
  void update(Step& /*step*/) { total_ += ++streak_; }
  void draw(Canvas& /*canvas*/) const {}

 private:
  int total_ = 0;
  int streak_ = 0;
  GESSO_FIELDS(total_)
};

TEST(RollbackCheck, FindsAMemberThatALateJoinerWouldLack) {
  static constexpr detail::OnlineServices services{nullptr, nullptr, detail::SimulationSnapshot::withGameHandedOver};
  detail::GameFactory factory = detail::GameModel<Secretive>::factory();
  factory.online = &services;
  RunPlan plan(factory, {});
  plan.stepLimit = 100;
  EXPECT_THAT(checkDeterminism(plan, 1.0 / 60).error().message, HasSubstr("its snapshot differ at step 31: total"));
}

}  // namespace
}  // namespace gesso
