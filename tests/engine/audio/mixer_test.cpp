#include <gmock/gmock.h>
#include <gesso/engine/audio/mixer.hpp>
#include <gesso/engine/audio/synth.hpp>
#include <gesso/sim/math/functions.hpp>
#include <gesso/sim/state/state.hpp>

#include "engine/audio/mixing.hpp"
#include "support/warning_log.hpp"

#include <atomic>
#include <thread>

namespace gesso::test {
namespace {

TEST_F(Mixing, ASoundStartsAtItsOffset) {
  const Sound sound = cosine(3);
  const Voice voice = audio.play(sound, {.offset = 0.6});
  const std::vector<float> heard = hear(0.3);
  for (int i = 500; i < std::ssize(heard); ++i)
    ASSERT_NEAR(heard[i], 0.5 * std::cos(tau * 3 * (0.6 + i / 48000.0)), 1e-4);
  EXPECT_TRUE(audio.playing(voice));
  hear(0.11);
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Mixing, AnOffsetOutsideTheSoundWrapsALoopAndSilencesAnyOther) {
  const Sound sound = cosine(3);
  const WarningLog log;
  EXPECT_FALSE(audio.playing(audio.play(sound, {.offset = 1})));
  EXPECT_FALSE(audio.playing(audio.play(sound, {.offset = std::nan("")})));
  audio.play(sound, {.offset = -5});
  audio.playMusic(sound, {.offset = 2.25});
  audio.playMusic(sound, {.offset = 0.5});
  ASSERT_EQ(audio.playbacks().size(), 2U);
  EXPECT_EQ(audio.playbacks()[0].position, 0);
  EXPECT_EQ(audio.playbacks()[1].position, 0.25);
}

TEST_F(Mixing, AnyRateKeepsItsPitchAndLength) {
  for (const int rate : {8000, 11025, 22050, 44100, 48000, 96000, 192000}) {
    audio.play(cosine(440, 0.4, rate));
    EXPECT_NEAR(amplitudeAt(hear(0.4), 440), 0.5, 0.003) << rate;
    EXPECT_LT(peakOf(hear(0.01)), 1e-6) << rate;
  }
}

TEST_F(Mixing, PitchChangesFrequencyAndLength) {
  const Voice voice = audio.play(cosine(440), {.pitch = 2});
  EXPECT_NEAR(amplitudeAt(hear(0.25), 880), 0.5, 0.003);
  audio.setPitch(voice, 0.5);
  EXPECT_NEAR(amplitudeAt(hear(0.5), 220), 0.5, 0.003);
  EXPECT_TRUE(audio.playing(voice));
  hear(0.5);
  EXPECT_FALSE(audio.playing(voice));
}

TEST_F(Mixing, NoRateOrPitchAliases) {
  const auto heardAt = [&](const Sound& sound, double pitch, double hertz) {
    const Voice voice = audio.play(sound, {.pitch = pitch, .loop = true});
    hear(0.05);
    const double amplitude = amplitudeAt(hear(0.1), hertz);
    audio.stop(voice);
    return amplitude;
  };
  EXPECT_LT(heardAt(cosine(30000, 1, 96000), 1, 18000), 2e-4);
  EXPECT_LT(heardAt(cosine(15000), 3, 3000), 2e-4);
  EXPECT_LT(heardAt(cosine(3000, 1, 8000), 1, 5000), 2e-4);
  EXPECT_NEAR(heardAt(cosine(16000, 1, 44100), 1, 16000), 0.5, 0.002);
  EXPECT_NEAR(heardAt(cosine(100, 1, 384000), 16, 1600), 0.5, 0.002);
}

TEST_F(Mixing, AVoiceThatIsFadingOutFollowsItsVolumesAndCanBeCutShort) {
  audio.playMusic(cosine(1000));
  hear(0.1);
  audio.playMusic(cosine(2000), {.crossFade = 4});
  hear(1);
  audio.setVolume(SoundGroup::Music, 0.5);
  hear(0.95);
  EXPECT_NEAR(amplitudeAt(hear(0.1), 1000), 0.125, 0.002);
  mixer.silence();
  hear(0.9);
  EXPECT_NEAR(amplitudeAt(hear(0.1), 1000), 0.0625, 0.002) << "it goes on after a pause";
  audio.stopMusic();
  hear(0.01);
  EXPECT_EQ(peakOf(hear(0.1)), 0);
  EXPECT_TRUE(audio.playbacks().empty());
}

TEST_F(Mixing, MusicThatDoesNotLoopPlaysOnceWhileItIsAskedFor) {
  const Sound jingle = cosine(1000, 0.15);
  const Voice first = audio.playMusic(jingle, {.loop = false});
  for (int step = 0; step < 5; ++step, hear(0.1)) EXPECT_EQ(audio.playMusic(jingle, {.loop = false}), first);
  EXPECT_EQ(peakOf(hear(0.1)), 0);
  EXPECT_TRUE(audio.playing(audio.playMusic(jingle, {.loop = false})));
}

TEST_F(Mixing, PanTurnsTheFarSideDown) {
  const double half = 0.5 * std::sqrt(0.5);
  for (const auto& [pan, left, right] :
       {std::tuple{-1.0, 0.5, 0.0}, {0.0, 0.5, 0.5}, {0.5, half, 0.5}, {9.0, 0.0, 0.5}}) {
    audio.play(cosine(400, 0.1), {.pan = pan});
    EXPECT_NEAR(peakOf(hear(0.1)), left, 1e-6) << pan;
    EXPECT_NEAR(peakOf(side(pairs, 1)), right, 1e-6) << pan;
  }
}

TEST_F(Mixing, EffectsOverlapUnderTheirOwnGroupAndMasterVolumes) {
  audio.play(cosine(300), {.volume = 0.5});
  audio.playMusic(cosine(700));
  audio.setVolume(SoundGroup::Music, 0.2);
  audio.setMasterVolume(0.5);
  const std::vector<float> heard = hear(0.5);
  EXPECT_NEAR(amplitudeAt(heard, 300), 0.125, 0.001);
  EXPECT_NEAR(amplitudeAt(heard, 700), 0.05, 0.001);
}

TEST_F(Mixing, ALoopHasNoSeamAtAnyRate) {
  audio.playMusic(cosine(300, 0.01, 44100));
  const std::vector<float> heard = hear(0.5);
  for (int i = 100; i < std::ssize(heard); ++i) ASSERT_NEAR(heard[i], 0.5 * std::cos(tau * 300 * i / 48000), 1e-4) << i;
}

TEST_F(Mixing, NoStartStopOrChangeClicks) {
  const Voice voice = audio.play(cosine(20));
  hear(0.05);
  audio.setVolume(voice, 0);
  hear(0.05);
  audio.setVolume(voice, 1);
  hear(0.05);
  audio.setPan(voice, 1);
  hear(0.05);
  audio.setPan(voice, 0);
  hear(0.05);
  mixer.silence();
  hear(0.05);
  audio.stop(voice);
  hear(0.05);
  audio.play(cosine(20, 0.05));
  hear(0.1);
  EXPECT_NEAR(peakOf(all), 0.5, 0.001);
  EXPECT_LT(largestJump(all), 0.012);
  EXPECT_EQ(all.back(), 0);
}

TEST_F(Mixing, MusicCrossFadesAndIsNotRestartedByAskingAgain) {
  const Sound second = cosine(700);
  audio.playMusic(cosine(300));
  hear(0.1);
  const Voice voice = audio.playMusic(second, {.crossFade = 1});
  const std::vector<float> early = hear(0.5);
  EXPECT_NEAR(amplitudeAt(early, 300), 0.375, 0.002);
  EXPECT_NEAR(amplitudeAt(early, 700), 0.125, 0.002);
  EXPECT_EQ(audio.playMusic(second).id, voice.id);
  hear(0.5);
  const std::vector<float> late = hear(0.5);
  EXPECT_NEAR(amplitudeAt(late, 300), 0, 1e-4);
  EXPECT_NEAR(amplitudeAt(late, 700), 0.5, 1e-4);
}

TEST_F(Mixing, ARewoundAudioIsTakenUpWhereItWas) {
  audio.playMusic(cosine(3));
  hear(0.25);
  const Audio snapshot = audio;
  const std::vector<float> first = hear(0.1);
  audio = snapshot;
  mixer.silence();
  EXPECT_EQ(hear(0.1).back(), first.back());
}

TEST_F(Mixing, ALoudCrowdIsTurnedDownNotClippedAndSparesTheMusic) {
  const Voice music = audio.playMusic(cosine(100));
  const Sound loud = cosine(100, 1, 48000, 1);
  for (int i = 0; i < 1000; ++i) audio.play(loud, {.volume = 16});
  EXPECT_EQ(audio.playbacks().size(), 64U);
  EXPECT_TRUE(audio.playing(music));
  hear(0.1);
  EXPECT_NEAR(amplitudeAt(hear(0.1), 100), 1, 0.03) << "a clipped wave would be a square, of 1.27";
  EXPECT_LE(peakOf(all), 1);
}

TEST_F(Mixing, NonsenseIsHarmless) {
  const WarningLog log;
  const float nan = std::nanf("");
  EXPECT_FALSE(audio.playing(audio.play(Sound())));
  EXPECT_FALSE(audio.playing(audio.play(cosine(1), {.pitch = nan})));
  audio.stop({99});
  audio.play(Sound(std::vector{nan, HUGE_VALF, 1e30F}, 1000), {.pitch = 1e300, .loop = true});
  EXPECT_THAT(hear(0.01), testing::Each(0));
  EXPECT_EQ(log.messages().size(), 1U);
}

TEST_F(Mixing, TheGameMaySteerWhileAnotherThreadMixes) {
  constexpr float level = 0.01F;
  std::atomic<int> blocksHeard = 0;
  std::atomic<bool> inRange = true;
  {
    const std::jthread device([&](const std::stop_token& stop) {
      for (float block[64]; !stop.stop_requested();) {
        mixer.mix(block);
        if (peakOf(block) > 0) ++blocksHeard;
        // Every voice is the same constant in the middle, so a torn or stale one shows in the sum.
        for (std::size_t i = 0; i < std::size(block); i += 2) {
          if (block[i] != block[i + 1] || !(block[i] > -10 * level && block[i] <= 1)) inRange = false;
        }
      }
    });
    const Sound blip = cosine(0, 0.002, 48000, level);
    for (int step = 0; step < 5000 || (blocksHeard < 10 && step < 50'000'000); ++step) {
      audio.advance(0.001);
      audio.play(blip);
      if (step % 50 == 0) mixer.silence();
      mixer.follow(audio);
    }
  }
  EXPECT_GE(blocksHeard, 10);
  EXPECT_TRUE(inRange);

  // No channel was lost or left sounding.
  audio.advance(1);
  hear(0.05);
  EXPECT_EQ(peakOf(hear(0.01)), 0);
  audio.play(cosine(0));
  EXPECT_NEAR(hear(0.1).back(), 0.5, 1e-3);
}

TEST(Synth, EachWaveHasItsTextbookSpectrum) {
  for (const auto& [wave, first, third] : {std::tuple{Waveform::Sine, 1.0, 0.0},
                                           {Waveform::Square, 4 / pi, 4 / pi / 3},
                                           {Waveform::Sawtooth, 2 / pi, 2 / pi / 3},
                                           {Waveform::Triangle, 8 / pi / pi, 8 / pi / pi / 9}}) {
    const std::vector<float> samples = synthesize({.wave = wave, .duration = 1, .volume = 1, .sustain = 1}).samples();
    EXPECT_NEAR(amplitudeAt(samples, 440), first, 0.01);
    EXPECT_NEAR(amplitudeAt(samples, 1320), third, 0.01);
    EXPECT_EQ(samples.front(), 0);
    EXPECT_NEAR(samples.back(), 0, 0.001);
  }
}

TEST(Synth, TonesFollowEachOtherAndSlide) {
  const Sound sound =
      synthesize({{.wave = Waveform::Noise, .duration = 0.5},
                  {.wave = Waveform::Sine, .frequency = noteFrequency(69), .endFrequency = 880, .duration = 1}});
  EXPECT_EQ(sound.duration(), 1.5);
  const std::vector<float> samples = sound.samples();
  EXPECT_GT(peakOf(std::span(samples).first(24000)), 0.3);
  int periods = 0;
  for (std::size_t i = 24002; i < samples.size(); ++i) periods += samples[i - 1] < 0 && samples[i] >= 0;
  EXPECT_NEAR(periods, 440 / std::log(2), 1);
}

TEST(Synth, AChordHasItsEqualTemperedNotesAndNoOthers) {
  const std::vector<float> samples =
      synthesize({.wave = Waveform::Sine, .duration = 4, .volume = 0.8, .sustain = 1, .chord = {4, 7, -12}}).samples();
  for (const double hertz : {220.0, 440.0, 554.3653, 659.2551}) EXPECT_NEAR(amplitudeAt(samples, hertz), 0.2, 0.002);
  EXPECT_NEAR(rmsOf(samples), std::sqrt(4 * 0.2 * 0.2 / 2), 0.002) << "those four are all of its energy";
  EXPECT_LE(peakOf(samples), 0.8);
}

TEST(Synth, AChordComesBackFromASave) {
  const Sound cadence = synthesize({{.chord = {4, 7, 10}}, {.frequency = 587, .chord = {3, 7}}});
  const Result<Sound> loaded = deserializeState<Sound>(serializeState(cadence), "cadence");
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(loaded->samples(), cadence.samples());
}

struct Jukebox {
  Tone tone{};
  PlayOptions play{};
  MusicOptions music{};
  GESSO_FIELDS(tone, play, music)
};

TEST(Synth, TonesAndOptionsThatWereSavedByNumberStillLoad) {
  const WarningLog log;
  const Result<Jukebox> loaded = deserializeState<Jukebox>(R"(gesso state 1
tone.0 = 3
tone.1 = 220
tone.2.has_value() = false
tone.3 = 0.5
tone.4 = 0.25
tone.5 = 0.01
tone.6 = 0.75
tone.7 = 0.125
tone.8 = 2
tone.9 = 6
play.0 = 0.5
play.1 = 2
play.2 = -1
play.3 = true
play.4 = 3
play.5 = 2
music.0 = 0.25
music.1 = 4
music.2 = false
end
)",
                                                           "jukebox");
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_EQ(dumpState(*loaded), dumpState(Jukebox{{Waveform::Sine, 220, {}, 0.5, 0.25, 0.01, 0.75, 0.125, 2, 6},
                                                  {0.5, 2, -1, true, 3, SoundGroup::Speech},
                                                  {0.25, 4, false}}));
  EXPECT_THAT(log.messages(), testing::IsEmpty());
}

TEST(Synth, ABadToneIsReportedAndSilent) {
  const WarningLog log;
  EXPECT_TRUE(synthesize({.frequency = 0}).empty());
  EXPECT_TRUE(synthesize({.duration = 1e9}).empty());
  EXPECT_TRUE(synthesize({.chord = {4, 49}}).empty());
  EXPECT_EQ(log.messages().size(), 1U);
}

}  // namespace
}  // namespace gesso::test
