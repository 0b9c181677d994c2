// What leaves a match, and what differs between its machines.

#include <gmock/gmock.h>

#include "support/listening.hpp"
#include "support/tally.hpp"
#include "support/temp_folder.hpp"
#include "support/warning_log.hpp"

namespace gesso {
namespace {

using test::Tally;

constexpr NetworkConditions slow{.roundTrip = 0.2};

/// All goes off at step 100, unless player 1 has fired before.
struct Bomb : Tally {
  Sound bang = synthesize({.duration = 2});
  Sound music = synthesize({.frequency = 220, .duration = 3});
  GESSO_FIELDS(GESSO_BASE(Tally), bang, music)

  void start(Step& step) { step.audio().playMusic(music); }
  void update(Step& step) {
    Tally::update(step);
    if (step.index() != 100 || scores[1].shots > 0) return;
    step.audio().play(bang);
    step.audio().stopMusic();
    step.rumble(1);
    step.save("bomb", true);
    if (step.flagOn("quit")) step.quit();
  }

  static RunOptions options() {
    RunOptions options = Tally::options();
    options.flags = {{"quit", "", "false"}};
    return options;
  }
};

bool isHeard(const Audio& audio, const Sound& sound) {
  return std::ranges::any_of(audio.playbacks(),
                             [&](const Playback& each) { return each.sound == sound && !each.fadeOut; });
}

/// Too late for the host to know of it at step 100.
void defuseAtTheLastMoment(MatchHarnessBase& match) {
  while (match.status(1).steps < 95) match.step();
  match.hold("fire", 1);
  while (match.status(0).steps < 101) match.step();
}

TEST(Effects, AMispredictedSoundStopsAndMusicThatWasWronglyStoppedGoesOn) {
  MatchHarness<Bomb> match(Bomb::options(), {}, slow);
  const Sound bang = match.game(0).bang;
  const Sound music = match.game(0).music;
  defuseAtTheLastMoment(match);
  EXPECT_TRUE(isHeard(match.audio(0), bang));
  EXPECT_FALSE(isHeard(match.audio(0), music));
  bool fadedOut = false;
  for (int frame = 0; frame < 20; ++frame) {
    match.step();
    for (const Playback& each : match.audio(0).playbacks()) fadedOut = fadedOut || (each.sound == bang && each.fadeOut);
  }
  EXPECT_TRUE(fadedOut);
  EXPECT_FALSE(isHeard(match.audio(0), bang));
  const std::vector<Playback> begun = match.takeSounds(0);
  const auto resumed =
      std::ranges::find_if(begun, [&](const Playback& each) { return each.sound == music && each.position > 0; });
  ASSERT_NE(resumed, begun.end());
  EXPECT_NEAR(resumed->position, 1.8, 0.2);
  EXPECT_TRUE(isHeard(match.audio(0), music));
}

TEST(Effects, EachSoundAndRumbleComesOnceHoweverOftenItsStepIsRun) {
  MatchHarness<Tally> match(Tally::options(), {}, {.roundTrip = 0.15, .loss = 0.05, .jitter = 0.02});
  match.step(30);
  for (int step = 0; step < 600; ++step) {
    for (int peer = 0; peer < 2; ++peer) {
      step % (peer == 0 ? 4 : 6) == 0 ? match.hold("fire", peer) : match.release("fire", peer);
    }
    match.step();
  }
  match.step(40);
  for (int peer = 0; peer < 2; ++peer) {
    const Tally& game = match.game(peer);
    EXPECT_GT(match.status(peer).rollbacks, 100);
    EXPECT_EQ(game.shotsByAll, 250);
    EXPECT_EQ(match.takeSounds(peer).size(), 250U);
    EXPECT_EQ(match.takeRumbles(peer).size(), peer == 0 ? 150U : 100U);
  }
}

TEST(Effects, AMispredictedSaveRumbleAndQuitNeverHappen) {
  MatchHarness<Bomb> match(Bomb::options(), {.flags = {{"quit", "true"}}}, slow);
  defuseAtTheLastMoment(match);
  EXPECT_EQ(match.game(0).scores[1].shots, 0);
  match.step(60);
  EXPECT_TRUE(match.status(0).playing);
  EXPECT_GT(match.status(0).confirmedSteps, 140);
  EXPECT_TRUE(match.saves(0).empty());
  EXPECT_TRUE(match.takeRumbles(0).empty());
}

TEST(Effects, OnceConfirmedTheyDoAndOnlyTheHostSaves) {
  MatchHarness<Bomb> match(Bomb::options(), {.flags = {{"quit", "true"}}}, slow);
  match.step(200);
  for (int peer = 0; peer < 2; ++peer) {
    EXPECT_TRUE(match.status(peer).ended);
    EXPECT_EQ(match.status(peer).failure, "");
    EXPECT_EQ(match.status(peer).confirmedSteps, 101);
    EXPECT_EQ(match.takeRumbles(peer).size(), 1U);
  }
  EXPECT_EQ(match.saves(0).size(), 1U);
  EXPECT_TRUE(match.saves(1).empty());
}

/// The peaks on the left and on the right, for a mixer that takes `audio` up where it is.
std::array<double, 2> peaksOf(const Audio& audio) {
  Mixer mixer;
  mixer.follow(audio);
  std::vector<float> pairs(9600);
  mixer.mix(pairs);
  return {test::peakOf(test::side(pairs, 0)), test::peakOf(test::side(pairs, 1))};
}

/// Each player's camera is far from the others', and only player 1's sees the hum. Firing pauses it or winds it on.
struct Apart : Tally {
  Sound hum = synthesize({.wave = Waveform::Sine, .frequency = 1000, .duration = 20, .sustain = 1});
  Voice voice{};
  double heardUpTo = 0;
  GESSO_FIELDS(GESSO_BASE(Tally), hum, voice, heardUpTo)

  void start(Step& step) {
    voice = step.audio().play(hum, {.place = Vec2{5000, 0}});
    step.audio().setLowPass(SoundGroup::Effects, 1000);
  }
  void update(Step& step) {
    Audio& audio = step.audio();
    for (const int player : {0, 1}) {
      Camera camera;
      camera.teleport({5000.0 * player, 0});
      audio.hearFrom(camera, player);
    }
    if (step.player(0).input().pressed("fire")) audio.seek(voice, audio.position(voice) + 5);
    if (step.player(1).input().pressed("fire")) audio.pause(SoundGroup::Effects);
    heardUpTo = audio.position(voice);
  }
};

TEST(Effects, EachMachineHearsFromItsOwnCameraThroughTheGamesFilter) {
  MatchHarness<Apart> match(Tally::options(), {}, slow);
  match.step(60);
  const int spectator = match.watch();
  match.step(120);
  EXPECT_TRUE(match.status(spectator).hadSnapshot);
  EXPECT_EQ(peaksOf(match.audio(0))[0], 0);
  for (const int peer : {1, spectator}) EXPECT_NEAR(peaksOf(match.audio(peer))[0], 0.4 * std::sqrt(0.5), 0.003);
}

TEST(Effects, PausesAndSeeksSurviveRollbacksAndReachALateJoiner) {
  MatchHarness<Apart> match(Tally::options(), {}, slow);
  for (const int peer : {0, 1}) {
    match.step(30);
    match.hold("fire", peer);
  }
  match.step(60);
  const int late = match.join();
  match.step(120);
  EXPECT_TRUE(match.status(late).hadSnapshot);
  EXPECT_GT(match.game(0).heardUpTo, 5.9);
  for (int peer = 0; peer <= late; ++peer) {
    EXPECT_EQ(match.status(peer).failure, "");
    EXPECT_EQ(match.game(peer).heardUpTo, match.game(0).heardUpTo);
    EXPECT_EQ(match.audio(peer).position(SoundGroup::Effects), match.game(0).heardUpTo);
    EXPECT_EQ(peaksOf(match.audio(peer))[0], 0);
  }
  EXPECT_GT(match.status(0).rollbacks, 0);
}

struct Settings {
  Action fire{"fire", {Key::Space}};
  double volume = 1;
};

struct Remembering : Tally {
  Settings settings{};
  int best = -1;
  bool hasOther = false;
  GESSO_FIELDS(GESSO_BASE(Tally), settings, best, hasOther)

  void start(Step& step) {
    settings = *step.load<Settings>("settings");
    step.player(0).bind("fire", settings.fire.keys);
    step.audio().setMasterVolume(settings.volume);
  }
  void update(Step& step) {
    Tally::update(step);
    if (scores[1].shots == 0 || best >= 0) return;
    best = *step.load("best", 0);
    hasOther = step.hasSave("other");
    step.save("best", best + 1);
  }
};

TEST(Effects, AMatchHasTheHostsSavesAndEachPlayerTheirOwnKeysAndVolume) {
  for (const double roundTrip : {0.0, 0.2}) {
    MatchHarness<Remembering> match(Tally::options(),
                                    {.saves = {{"settings", serializeState(Settings{{"fire", {Key::KeyH}}, 0.25})},
                                               {"best", serializeState(41)},
                                               {"other", serializeState(true)}},
                                     .players = 1},
                                    {.roundTrip = roundTrip, .loss = roundTrip / 2});
    const std::vector<std::pair<std::string, std::string>> own{
        {"best", serializeState(7)}, {"settings", serializeState(Settings{{"fire", {Key::KeyG}}, 0.5})}};
    const int guest = match.join(own);
    match.step(200);
    match.hold(Key::KeyH, guest);
    match.step(30);
    EXPECT_EQ(match.game(0).scores[1].shots, 0);
    match.hold(Key::KeyG, guest);
    match.step(120);
    const int late = match.join();
    match.step(200);
    const Result<void> finished = match.finish();
    ASSERT_TRUE(finished) << finished.error().message;

    EXPECT_TRUE(match.status(late).hadSnapshot);
    EXPECT_EQ(match.game(late).best, 41);
    EXPECT_TRUE(match.game(guest).hasOther);
    EXPECT_EQ(match.game(guest).shotsByAll, 1);
    EXPECT_EQ(match.audio(0).masterVolume(), 0.25);
    EXPECT_EQ(match.audio(guest).masterVolume(), 0.5);
    EXPECT_EQ(match.saves(0)[0].second, serializeState(42));
    EXPECT_EQ(match.saves(guest), own);
    const test::TempFolder folder;
    for (int peer = 0; peer <= late; ++peer) {
      ASSERT_TRUE(match.writeRecording(peer, folder / "match.replay"));
      Harness<Remembering> offline(Tally::options());
      EXPECT_EQ(offline.verifyReplay(folder / "match.replay").error().message, "");
      EXPECT_EQ(offline.hash(), match.hash(0));
    }
  }
}

TEST(Effects, OnceTheHostHasLeftASaveThatWasNeverSentIsEmptyForAll) {
  MatchHarness<Remembering> match(Tally::options(), {.saves = {{"best", serializeState(41)}}, .players = 3}, slow);
  const test::WarningLog warnings;
  match.step(30);
  match.leave(0);
  match.step(60);
  match.hold("fire", 1);
  match.step(60);
  ASSERT_TRUE(match.finish());
  EXPECT_EQ(match.game(2).best, 0);
  EXPECT_THAT(warnings.messages(), testing::ElementsAre(testing::HasSubstr("host has left")));
}

struct Rebinding : Remembering {
  Menu menu{};
  GESSO_FIELDS(GESSO_BASE(Remembering), menu)

  void update(Step& step) {
    menu.update(step, step.player(1), [&](MenuRows& rows) { rows.binding("Fire", settings.fire); });
  }
};

TEST(Effects, AGuestsMenuShowsTheKeysThatTheyBrought) {
  MatchHarness<Rebinding> match(Tally::options(), {.players = 1});
  match.join({{"settings", serializeState(Settings{{"fire", {Key::KeyG}}})}});
  match.step(60);
  EXPECT_THAT(match.game(0).menu.rows()[0].keys, testing::ElementsAre(Key::KeyG));
}

/// Each machine's copy counts itself in a static.
struct Wayward : Tally {
  inline static int made = 0;
  inline static std::array<Sound, 2> marks{};
  double luck = 0;
  GESSO_FIELDS(GESSO_BASE(Tally), luck)

  void start(Step& step) {
    if (step.online()) marks[made++ % 2] = shot;
  }
  void update(Step& step) {
    Tally::update(step);
    if (step.index() == 133) luck = shot == marks[0] ? 1.5 : 2.5;
  }
};

TEST(Desync, NamesTheStepAndTheFieldOnBothMachines) {
  Wayward::made = 0;
  MatchHarness<Wayward> match(Tally::options(), {}, {.roundTrip = 0.1, .loss = 0.1});
  match.step(300);
  for (int peer = 0; peer < 2; ++peer) {
    EXPECT_TRUE(match.status(peer).ended);
    EXPECT_THAT(match.status(peer).failure,
                testing::ContainsRegex("player " + std::to_string(1 - peer) +
                                       " differ from step 134: luck is ..5 here and ..5 there"));
  }
}

}  // namespace
}  // namespace gesso
