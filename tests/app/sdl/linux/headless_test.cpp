// The flags of a real game, without a window.

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/canvas/trace/trace.hpp>
#include <gesso/sim/core/version.hpp>
#include <gesso/sim/state/state.hpp>

#include "app/sdl/linux/fixture.hpp"
#include "engine/replay/recording.hpp"

namespace gesso::test {
namespace {

using Flags = ProbeTest;
using Replays = ProbeTest;
using Check = ProbeTest;
using SaveFiles = ProbeTest;

const char* const walk = "0 down ArrowRight\n30 up ArrowRight\n40 down Space\n41 up Space\n";

TEST_F(Flags, HelpAndVersionGoToStandardOutput) {
  EXPECT_THAT(headless({"unlisted", "--help"}), testing::AllOf(HasSubstr("--replay"), HasSubstr("Per step (1)")));
  EXPECT_EQ(headless({"walker", "--version"}), std::string("Walker (gesso ") + version() + ")\n");
}

TEST_F(Flags, WrongUsageExitsWithTwo) {
  for (const Arguments& wrong : std::vector<Arguments>{{"--nonsense"},
                                                       {"--steps"},
                                                       {"--steps", "-1"},
                                                       {"--steps", "1.5"},
                                                       {"--steps", "-1s"},
                                                       {"--from", "s"},
                                                       {"--fps", "30/0"},
                                                       {"--fps", "-60/-1"},
                                                       {"--fps", "1/2"},
                                                       {"--motion-blur", "2"},
                                                       {"--motion-blur", "257", "--export", "a/"},
                                                       {"--export-quality", "0", "--export", "a.mp4"},
                                                       {"--export-quality", "9", "--export", "a/"},
                                                       {"--fps", "0"},
                                                       {"--fps", "nan"},
                                                       {"--seed", "-1"},
                                                       {"--threads", "999"},
                                                       {"--renderer", "vulkan"},
                                                       {"--speed", "fast"},
                                                       {"--scale", "0"},
                                                       {"--export", "a.avi"},
                                                       {"--screenshot", "a.jpg"},
                                                       {"--stepz", "5"},
                                                       {"--export", "endless.gif"},
                                                       {"--replay", "a", "--seed", "2"},
                                                       {"--from", "9", "--steps", "9"}}) {
    expectRefusal(probe(Arguments{"unlisted", "--headless"} + wrong), 2, wrong[0]);
  }
}

TEST_F(Flags, NoDisplayPointsToHeadlessAndReplacesNothing) {
  folder.write("old.replay", "precious");
  expectRefusal(probe({"walker", "--record", "old.replay"}), 1, "--headless");
  EXPECT_EQ(folder.read("old.replay"), "precious");
}

TEST_F(Flags, TheRendererChangesNoHashAndOnlyTheGpuNeedsADriver) {
  const Arguments run{"walker", "--headless", "--steps", "1", "--hash", "--renderer"};
  const Arguments noDriver{"__EGL_VENDOR_LIBRARY_FILENAMES=none.json", GESSO_PROBE};
  const std::string hash = headless({"walker", "--steps", "1", "--hash", "--renderer", "gpu"});
  for (const char* renderer : {"cpu", "auto"}) EXPECT_EQ(runToEnd(noDriver + run + Arguments{renderer}).output, hash);
  expectRefusal(runToEnd(noDriver + run + Arguments{"gpu"}), 1, "use --renderer cpu");
}

TEST_F(Flags, APictureHasItsPostShaderOrIsNotMade) {
  const Arguments run{"--headless", "--steps", "3", "--screenshot", "a.png", "--renderer"};
  expectRefusal(probe(Arguments{"shaded"} + run + Arguments{"cpu"}), 1, "the post shader is left out");
  expectRefusal(probe(Arguments{"misshaded"} + run + Arguments{"auto"}), 1, "the post shader, line 2: ");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.png"));
  EXPECT_EQ(probe({"shaded", "--headless", "--steps", "3", "--hash"}).errors, "");
  for (const char* renderer : {"auto", "gpu"}) {
    EXPECT_EQ(probe(Arguments{"shaded"} + run + Arguments{renderer}).errors, "");
    EXPECT_EQ(picture("a.png").pixel(5, 5), Color("blue"));
  }
  expectRefusal(probe(Arguments{"misshaded"} + run + Arguments{"gpu"}), 1, "the post shader, line 2: ");
  EXPECT_EQ(probe({"misshaded", "--check", "--steps", "1", "--renderer", "gpu"}).status, 1);
}

TEST_F(Flags, NoOutputTakesThePlaceOfAnInputOrOfAnotherOutput) {
  folder.write("keys.txt", "1 down Space\n");
  const Arguments run{"walker", "--headless", "--steps", "5"};
  expectRefusal(probe(run + Arguments{"--input", "keys.txt", "--record", "./keys.txt"}), 2,
                "--record would write over the file of --input");
  EXPECT_EQ(folder.read("keys.txt"), "1 down Space\n");
  expectRefusal(probe(run + Arguments{"--screenshot", "new", "--dump", folder / "new"}), 2, "the file of --screenshot");
}

TEST_F(Flags, ARecordingCutBeforeItsFirstStepIsAFailure) {
  headless({"walker", "--steps", "5", "--record", "a.replay"});
  std::string bytes = folder.read("a.replay");
  while (loadRecording(folder.write("a.replay", bytes))->steps > 0) bytes.pop_back();
  expectRefusal(probe({"walker", "--check", "--replay", "a.replay"}), 1,
                "a.replay: is cut short before its first step");
}

TEST_F(Flags, BadFilesAreNamedBeforeTheRunStarts) {
  folder.write("keys.txt", "1 down Space\n2 down Spcae\n");
  const Arguments endless{"walker", "--headless", "--steps", "2000000000"};
  expectRefusal(probe(endless + Arguments{"--input", "keys.txt"}), 1, "keys.txt:2: expected an action, or a key");
  for (const char* flag : {"--input", "--replay", "--record", "--trace", "--dump", "--export"}) {
    expectRefusal(probe(endless + Arguments{flag, "no/where.gif"}), 1, "no/where.gif: ");
  }
  expectRefusal(probe(endless + Arguments{"--screenshot", "no/where.png"}), 1, "no/where.png: ");
}

TEST_F(Flags, ScreenshotShowsTheLastStepAtAnyFrameRate) {
  folder.write("keys.txt", "0 down KeyD\n");
  for (const char* fps : {"1", "24", "60", "144"}) {
    headless({"walker", "--steps", "31", "--input", "keys.txt", "--fps", fps, "--screenshot", "end.png"});
    const ImageData end = picture("end.png");
    EXPECT_EQ(end.pixel(81, 25), Color("white")) << fps;
    EXPECT_EQ(end.pixel(82, 25), Color("red")) << fps;
    EXPECT_EQ(end.pixel(91, 25), Color("red")) << fps;
  }
}

TEST_F(Flags, AGameThatQuitsBeforeItsStepsSaysSo) {
  folder.write("keys.txt", "4 down KeyQ\n");
  expectRefusal(probe({"walker", "--headless", "--steps", "9", "--input", "keys.txt"}), 0, "quit early, at step 5");
}

TEST_F(Flags, ScaleEnlargesVectorsAndPixelArt) {
  for (const char* game : {"walker", "pixels"}) {
    headless({game, "--steps", "0", "--scale", "3", "--screenshot", "big.png"});
    const ImageData big = picture("big.png");
    EXPECT_EQ(big.width(), 960);
    EXPECT_EQ(big.pixel(59, 60), Color("white"));
    EXPECT_EQ(big.pixel(60, 60), Color("red"));
  }
}

TEST_F(Flags, HashFollowsTheSeedAndTheGamesOwnFlagsButNotTheDisplay) {
  const Arguments walker{"walker", "--steps", "50", "--hash"};
  EXPECT_THAT(headless(walker), testing::MatchesRegex("[0-9a-f]{16}\n"));
  EXPECT_EQ(headless(walker), headless(walker + Arguments{"--seed", "1"}));
  EXPECT_NE(headless(walker), headless(walker + Arguments{"--seed", "2"}));
  const Arguments unlisted{"unlisted", "--steps", "50", "--hash"};
  EXPECT_EQ(headless(unlisted), headless(unlisted + Arguments{"--fps", "144", "--scale", "2"}));
  EXPECT_NE(headless(unlisted), headless(unlisted + Arguments{"--speed", "2"}));
}

TEST_F(Flags, TraceHoldsEveryFrameAndEndsInTheScreenshot) {
  headless({"untidy", "--steps", "30", "--fps", "30", "--trace", "calls.json", "--screenshot", "end.png"});
  const Trace trace = *loadTrace(folder / "calls.json");
  EXPECT_EQ(trace.frameCount(), 15);
  Canvas canvas(trace.width(), trace.height());
  trace.play(canvas);
  EXPECT_TRUE(canvas.toImage().toImageData() == picture("end.png"));
  EXPECT_EQ(picture("end.png").pixel(2, 5), Color("black"));
}

TEST_F(Replays, EndInTheRecordedState) {
  folder.write("keys.txt", walk);
  for (const char* game : {"walker", "variable"}) {
    const std::string hash = headless({game, "--steps", "150", "--seed", "9", "--fps", "77", "--input", "keys.txt",
                                       "--record=-a 'b\".replay", "--hash"});
    EXPECT_EQ(headless({game, "--replay=-a 'b\".replay", "--hash"}), hash);
  }
}

TEST_F(Replays, KeepTheGamesFlags) {
  const std::string hash = headless({"unlisted", "--steps", "9", "--speed", "3", "--record", "a.replay", "--hash"});
  EXPECT_EQ(headless({"unlisted", "--replay", "a.replay", "--hash"}), hash);
}

TEST_F(Replays, AMismatchNamesTheFirstStepKnownToDiffer) {
  headless({"faulty", "--fault", "seconds", "--steps", "200", "--record", "a.replay"});
  const std::time_t recorded = std::time(nullptr);
  ASSERT_TRUE(eventually([&] { return std::time(nullptr) > recorded; }));
  folder.write("end.txt", "old");
  expectRefusal(probe({"faulty", "--headless", "--replay", "a.replay", "--dump", "end.txt"}), 1,
                "a.replay: the state differs from the recording at step 60; it was still equal at step 0");
  EXPECT_EQ(folder.read("end.txt"), "old");
}

TEST_F(Replays, ThoseOfAnotherGameOrStepAreRefused) {
  headless({"walker", "--steps", "5", "--record", "a.replay"});
  expectRefusal(probe({"film", "--headless", "--replay", "a.replay"}), 1, "another game, \"Walker\"");
  EXPECT_EQ(probe({"retitled", "--headless", "--replay", "a.replay"}).status, 0);
  expectRefusal(probe({"variable", "--headless", "--replay", "a.replay"}), 1, "recorded with 60 steps a second");
}

TEST_F(Replays, OneFromAKilledGamePlaysWhatIsWholeAndSaysSo) {
  Program game({GESSO_PROBE, "walker", "--headless", "--record", "a.replay"}, folder.path());
  ASSERT_TRUE(eventually([&] { return folder.read("a.replay").size() > 300; }));
  game.stop(SIGKILL);
  const std::string steps = std::to_string(loadRecording(folder / "a.replay")->steps);
  const Outcome replayed = probe({"walker", "--headless", "--replay", "a.replay", "--hash"});
  expectRefusal(replayed, 0, "a.replay: is cut short; playing the " + steps + " steps");
  EXPECT_EQ(replayed.output, headless({"walker", "--steps", steps, "--hash"}));
}

TEST_F(Replays, HoldTheStepThatKilledTheGame) {
  folder.write("keys.txt", "71 down Space\n");
  const Arguments game{"faulty", "--headless"};
  EXPECT_EQ(probe(game + Arguments{"--fault", "crash", "--input", "keys.txt", "--record", "a.replay"}).status, 99);
  EXPECT_EQ(loadRecording(folder / "a.replay")->steps, 72);
  EXPECT_EQ(probe(game + Arguments{"--replay", "a.replay"}).status, 99);
}

TEST_F(Replays, OneThatDiffersIsStillFilmedToItsEnd) {
  headless({"faulty", "--fault", "process", "--steps", "120", "--record", "a.replay"});
  const Outcome filmed = probe({"faulty", "--replay", "a.replay", "--export", "film/", "--fps", "2"});
  EXPECT_EQ(filmed.status, 0);
  EXPECT_THAT(filmed.errors, HasSubstr("differs from the recording at step 60"));
  EXPECT_TRUE(std::filesystem::exists(folder / "film/000003.png"));
}

TEST_F(Replays, ARunThatFailsBeforeItsFirstStepLeavesAnOlderOneAlone) {
  folder.write("a.replay", "precious");
  const Arguments noEncoder{"PATH=/nowhere", GESSO_PROBE, "walker", "--steps", "5", "--export", "a.mp4"};
  EXPECT_EQ(runToEnd(noEncoder + Arguments{"--record", "a.replay"}, folder.path()).status, 1);
  EXPECT_EQ(folder.read("a.replay"), "precious");
}

TEST_F(Check, PassesAnHonestGameAndStillGivesItsHash) {
  folder.write("keys.txt", walk);
  EXPECT_EQ(headless({"walker", "--check", "--input", "keys.txt", "--hash"}),
            "check passed: 600 steps were the same in three runs and in copies\n" +
                headless({"walker", "--steps", "600", "--input", "keys.txt", "--hash"}));
}

TEST_F(Check, CatchesEachUsualCauseAtItsStepAndField) {
  for (const auto& [fault, finding] : {std::pair{"clock", "two runs differ"},
                                       {"seconds", "two runs differ"},
                                       {"rand", "two runs differ"},
                                       {"static", "two runs differ"},
                                       {"process", "two runs differ"},
                                       {"pointer", "the game and its copy differ"},
                                       {"draw", "drawing changed the game"}}) {
    const Outcome outcome = probe({"faulty", "--check", "--steps", "40", "--fault", fault});
    expectRefusal(outcome, 1, std::string(finding) + " at step 40: inner.value is ");
  }
}

TEST_F(Check, WarnsOfWhatIsDrawnButNotListed) {
  const Outcome outcome = probe({"faulty", "--check", "--steps", "60", "--fault", "forgotten"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("at step 60, two runs with the same state draw differently"));
}

TEST_F(Check, NamesTheCanvasCallOfAGameWithoutFields) {
  expectRefusal(probe({"unlisted", "--check", "--fault", "rand"}), 1, "at step 1: draw[0].fillRect[0] is ");
}

TEST_F(SaveFiles, ARecordingHoldsTheSavesItBeganWith) {
  folder.write("keys.txt", walk);
  headless({"walker", "--steps", "50", "--input", "keys.txt", "--saves", "Jörg/セーブ データ"});
  const std::string hash =
      headless({"walker", "--steps", "1", "--saves", "Jörg/セーブ データ", "--record", "a.replay", "--hash"});
  EXPECT_NE(hash, headless({"walker", "--steps", "1", "--hash"}));
  EXPECT_EQ(hash, headless({"walker", "--replay", "a.replay", "--hash", "--dump", "end.txt"}));
  EXPECT_THAT(folder.read("end.txt"), HasSubstr("best = 1\n"));
}

TEST_F(SaveFiles, OnlyPlayInAWindowTouchesThePlayersOwn) {
  const Arguments game{
      "XDG_DATA_HOME=" + folder.path(), "SDL_VIDEODRIVER=dummy", GESSO_PROBE, "walker", "--steps", "3"};
  const Arguments jumping{"--input", folder.write("keys.txt", "0 down Space\n0 up Space\n1 down Space\n")};
  const std::string file = "gesso/probe/best.save";
  folder.write(file, serializeState(1));
  ASSERT_EQ(runToEnd(game + Arguments{"--headless", "--dump", folder / "end.txt"}).status, 0);
  EXPECT_THAT(folder.read("end.txt"), HasSubstr("best = 0\n"));
  ASSERT_EQ(runToEnd(game + jumping + Arguments{"--headless", "--record", folder / "a.replay"}).status, 0);
  ASSERT_EQ(runToEnd(game + Arguments{"--replay", folder / "a.replay"}).status, 0);
  EXPECT_EQ(folder.read(file), serializeState(1));
  ASSERT_EQ(runToEnd(game + jumping).status, 0);
  EXPECT_EQ(folder.read(file), serializeState(2));
}

TEST_F(SaveFiles, AFailedWriteIsReportedAndLeavesTheOldSave) {
  folder.write("hoard.save", serializeState(7));
  const Outcome outcome = runToEnd(
      {"prlimit", "--fsize=4096", GESSO_PROBE, "hoarder", "--headless", "--steps", "3", "--saves", folder.path()});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("hoard.save: cannot write: File too large"));
  EXPECT_EQ(folder.read("hoard.save"), serializeState(7));
  EXPECT_THAT(folder.names(), testing::ElementsAre("hoard.save", "hoard.save.backup"));
}

TEST_F(SaveFiles, TwoHundredKillsAlwaysLeaveAWholeSave) {
  std::set<std::int64_t> seen;
  for (int round = 0; round < 200; ++round) {
    Program game({GESSO_PROBE, "hoarder", "--headless", "--threads", "1", "--saves", folder.path()});
    ASSERT_TRUE(game.prints("saving"));
    usleep(round * 53);
    ASSERT_EQ(game.stop(SIGKILL), -1);
    const auto hoard = deserializeState<std::vector<std::int64_t>>(folder.read("hoard.save"), "hoard.save");
    ASSERT_TRUE(hoard) << hoard.error().message;
    ASSERT_EQ(std::ranges::count(*hoard, hoard->front()), 5000);
    seen.insert(hoard->front());
  }
  EXPECT_GT(seen.size(), 1U);
}

}  // namespace
}  // namespace gesso::test
