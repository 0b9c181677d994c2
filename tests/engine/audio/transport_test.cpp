// Pausing, resuming and seeking.

#include <gesso/engine.hpp>

#include "engine/audio/mixing.hpp"
#include "support/warning_log.hpp"

namespace gesso::test {
namespace {

using Transport = Mixing;

/// Each sample is a tenth of its time in seconds.
Sound clockSound(double seconds = 4) {
  std::vector<float> samples(std::lround(seconds * 48000));
  for (int i = 0; i < std::ssize(samples); ++i) samples[i] = static_cast<float>(i / 480000.0);
  return {samples, 48000};
}

TEST_F(Transport, APausedVoiceIsSilentAndGoesOnFromWhereItWas) {
  const Voice voice = audio.play(clockSound(), {.pitch = 2});
  hear(0.25);
  audio.pause(voice);
  hear(0.01);
  EXPECT_EQ(peakOf(hear(5)), 0);
  EXPECT_TRUE(audio.playing(voice));
  EXPECT_TRUE(audio.paused(voice));
  EXPECT_EQ(audio.position(voice), 0.5);
  audio.resume(voice);
  EXPECT_NEAR(hear(0.25).back(), 0.1, 1e-5);
  EXPECT_EQ(audio.position(voice), 1);
}

TEST_F(Transport, AGroupsPauseHoldsItsNewVoicesTooAndLeavesOtherPausesAlone) {
  const Voice own = audio.play(cosine(300));
  audio.pause(own);
  audio.pause(SoundGroup::Effects);
  const Voice waiting = audio.play(cosine(500));
  audio.play(cosine(700), {.group = SoundGroup::Interface});
  const std::vector<float> during = hear(0.2);
  EXPECT_NEAR(amplitudeAt(during, 700), 0.5, 0.003);
  EXPECT_NEAR(amplitudeAt(during, 500), 0, 0.003);
  EXPECT_TRUE(audio.paused(waiting));
  EXPECT_EQ(audio.position(waiting), 0);
  audio.resume(SoundGroup::Effects);
  const std::vector<float> after = hear(0.2);
  EXPECT_NEAR(amplitudeAt(after, 500), 0.5, 0.003);
  EXPECT_NEAR(amplitudeAt(after, 300), 0, 0.003);
  EXPECT_TRUE(audio.paused(own));
}

TEST_F(Transport, PausedMusicIsNotStartedAgainByAskingForIt) {
  const Sound theme = clockSound();
  const Voice voice = audio.playMusic(theme);
  hear(0.5);
  audio.pause(SoundGroup::Music);
  hear(0.5);
  EXPECT_EQ(audio.playMusic(theme), voice);
  EXPECT_EQ(peakOf(hear(0.5)), 0);
  EXPECT_EQ(audio.position(SoundGroup::Music), 0.5);
}

TEST_F(Transport, AVoiceThatIsStoppedWhilePausedIsForgottenInSilence) {
  audio.pause(audio.play(cosine(300)));
  hear(0.1);
  audio.stop(SoundGroup::Effects, 0.2);
  EXPECT_EQ(peakOf(hear(0.25)), 0);
  EXPECT_TRUE(audio.playbacks().empty());
}

TEST_F(Transport, ASeekIsHeardWhetherTheVoiceIsPausedOrNot) {
  const Voice voice = audio.play(clockSound());
  hear(0.1);
  audio.seek(voice, 3);
  EXPECT_NEAR(hear(0.5).back(), 0.35, 1e-5);
  audio.pause(voice);
  hear(0.1);
  audio.seek(voice, 1);
  EXPECT_EQ(peakOf(hear(0.1)), 0);
  audio.resume(voice);
  EXPECT_NEAR(hear(0.5).back(), 0.15, 1e-5);
}

TEST_F(Transport, ASeekOutsideTheSoundWrapsALoopAndEndsAnyOther) {
  const WarningLog log;
  const Voice once = audio.play(clockSound());
  const Voice loop = audio.play(clockSound(), {.loop = true});
  const Voice speech = audio.play(clockSound(), {.group = SoundGroup::Speech, .offset = 2});
  audio.seek(SoundGroup::Effects, 5);
  audio.seek(loop, std::nan(""));
  EXPECT_FALSE(audio.playing(once));
  EXPECT_EQ(audio.position(once), 0);
  EXPECT_EQ(audio.position(loop), 1);
  EXPECT_EQ(audio.position(speech), 2);
  audio.seek(speech, -1);
  EXPECT_EQ(audio.position(speech), 0);
  EXPECT_EQ(log.messages().size(), 1U);
}

TEST_F(Transport, SeekingToWhereAVoiceIsChangesNoSample) {
  const Sound sound = cosine(440);
  const Voice voice = audio.play(sound, {.loop = true});
  for (int step = 0; step < 30; ++step, hear(1 / 60.0)) audio.seek(voice, step / 60.0);
  const std::vector<float> expected = sound.samples();
  for (int i = 100; i < 24000; ++i) ASSERT_EQ(all[i + 1], expected[i]) << i;
}

TEST_F(Transport, ASeekBringsBackAVoiceThatSlowMotionHasLetRunOut) {
  const Voice voice = audio.play(cosine(0, 0.1));
  mixer.follow(audio);
  std::vector<float> ahead(48000);
  mixer.mix(ahead);
  audio.advance(0.05);
  EXPECT_EQ(peakOf(hear(0.01)), 0);
  audio.seek(voice, 0);
  EXPECT_EQ(hear(0.05).back(), 0.5);
}

TEST_F(Transport, AFadeInGoesOnFromWhereAPauseLeftIt) {
  const Voice voice = audio.play(cosine(0, 4), {.fadeIn = 2});
  hear(1);
  audio.pause(voice);
  hear(3);
  audio.resume(voice);
  EXPECT_NEAR(hear(0.02).back(), 0.5 * 1.02 / 2, 0.003);
}

TEST_F(Transport, NoPauseOrSeekClicks) {
  const Voice voice = audio.play(cosine(20), {.loop = true});
  hear(0.05);
  all = {all.back()};
  Random random(5);
  for (int change = 0; change < 200; ++change) {
    if (random.chance(0.5)) audio.seek(voice, random.between(0.01, 1));
    random.chance(0.2) ? audio.pause(voice) : audio.resume(voice);
    random.chance(0.2) ? audio.pause(SoundGroup::Effects) : audio.resume(SoundGroup::Effects);
    hear(1 / 60.0);
  }
  // At worst the wave's own slope, and a crossing from crest to trough in 5 ms.
  EXPECT_LT(largestJump(all), 0.5 * tau * 20 / 48000 + 1 / 240.0 + 1e-4);
  EXPECT_NEAR(peakOf(all), 0.5, 0.003);
}

TEST_F(Transport, ACopyKeepsPausesAndPositions) {
  const Voice voice = audio.play(clockSound());
  hear(0.5);
  audio.pause(voice);
  const Audio snapshot = audio;
  audio.resume(voice);
  audio.seek(voice, 3);
  hear(0.2);
  audio = snapshot;
  mixer.silence();
  hear(0.01);
  EXPECT_EQ(peakOf(hear(0.2)), 0);
  audio.resume(voice);
  EXPECT_NEAR(hear(0.5).back(), 0.1, 1e-5);
}

}  // namespace
}  // namespace gesso::test
