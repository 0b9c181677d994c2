#include <gesso/engine.hpp>

#include "engine/audio/mixing.hpp"
#include "support/warning_log.hpp"

#include <numeric>
#include <thread>

namespace gesso::test {
namespace {

/// Noise within a band, as many sines that start and end smoothly.
Sound bandOfNoise(double low, double high, double seconds) {
  Random random(1);
  std::vector<float> samples(std::lround(seconds * 48000));
  for (int sine = 0; sine < 60; ++sine) {
    const double hertz = random.between(low, high);
    const double phase = random.between(0, tau);
    for (int i = 0; i < std::ssize(samples); ++i) {
      const double window = std::sin(pi * i / static_cast<double>(samples.size()));
      samples[i] += static_cast<float>(0.01 * window * window * std::sin(tau * hertz * i / 48000 + phase));
    }
  }
  return {samples, 48000};
}

/// T30 of ISO 3382: twice the time in which the energy that is yet to come falls from -5 to -35 dB.
double decayTimeOf(std::span<const float> tail) {
  std::vector<double> toCome(tail.size() + 1);
  for (std::size_t i = tail.size(); i-- > 0;) toCome[i] = toCome[i + 1] + double{tail[i]} * tail[i];
  const auto reaches = [&](double decibels) {
    return std::ranges::find_if(toCome, [&](double left) { return left < toCome[0] * std::pow(10, decibels / 10); });
  };
  return 2 * static_cast<double>(reaches(-35) - reaches(-5)) / 48000;
}

class Effects : public Mixing {
 protected:
  double gainAt(double hertz, SoundGroup group = SoundGroup::Effects) {
    const Voice voice = audio.play(cosine(hertz, 0.1), {.loop = true, .group = group});
    hear(0.3);
    const double gain = amplitudeAt(hear(0.1), hertz) / 0.5;
    audio.stop(voice);
    return gain;
  }

  double decayOf(const ReverbOptions& reverb, double low, double high) {
    mixer.discard();
    audio.setReverb(SoundGroup::Effects, reverb);
    audio.play(bandOfNoise(low, high, 0.05));
    hear(0.1);
    return decayTimeOf(hear(reverb.decay));
  }
};

TEST_F(Effects, TheLowPassIsAButterworthFilterOfTheSecondOrder) {
  for (const double cutoff : {200.0, 1000.0, 8000.0}) {
    audio.setLowPass(SoundGroup::Effects, cutoff);
    for (const double hertz : {cutoff / 4, cutoff, 2 * cutoff}) {
      const double warped = std::tan(pi * hertz / 48000) / std::tan(pi * cutoff / 48000);
      EXPECT_NEAR(gainAt(hertz), 1 / std::sqrt(1 + std::pow(warped, 4)), 1e-4) << hertz << " through " << cutoff;
    }
  }
  EXPECT_NEAR(gainAt(16000, SoundGroup::Speech), 1, 1e-6);
}

TEST_F(Effects, OnceTurnedOffTheyChangeNoSample) {
  const Sound sound = cosine(15000, 2);
  audio.play(sound);
  audio.setLowPass(SoundGroup::Effects, 300);
  audio.setReverb(SoundGroup::Effects);
  audio.setDucking(SoundGroup::Effects);
  audio.play(cosine(0, 2, 48000, 0), {.group = SoundGroup::Speech});
  hear(0.2);
  audio.setLowPass(SoundGroup::Effects, 20000);
  audio.setReverb(SoundGroup::Effects, {.volume = 0});
  audio.setDucking(SoundGroup::Effects, {.volume = 1});
  hear(0.8);
  const std::vector<float> samples = sound.samples();
  EXPECT_TRUE(std::ranges::equal(hear(0.5), std::span(samples).subspan(48000, 24000)));
}

TEST_F(Effects, ASoundThatStartsWithItsFilterIsMuffledFromItsFirstSample) {
  audio.setLowPass(SoundGroup::Effects, 200);
  audio.play(cosine(8000));
  EXPECT_LT(peakOf(hear(0.05)), 0.001);
}

TEST_F(Effects, TheReverbDecaysInTheTimeThatIsAskedFor) {
  for (const double decay : {0.5, 1.5, 4.0}) {
    EXPECT_NEAR(decayOf({.decay = decay, .treble = 1}, 200, 8000), decay, 0.05 * decay);
  }
  EXPECT_NEAR(decayOf({.decay = 2}, 100, 500), 2, 0.1);
  EXPECT_NEAR(decayOf({.decay = 2}, 3800, 4200), 1, 0.05);
}

TEST_F(Effects, TheEchoesHaveTheSoundsEnergyAtAnyDecayAndDifferOnEachSide) {
  constexpr float click = 0.5;
  std::vector<float> samples(200);
  samples[100] = click;
  for (const double decay : {0.3, 1.5, 4.0}) {
    mixer.discard();
    audio.setReverb(SoundGroup::Effects, {.volume = 1, .decay = decay, .treble = 1});
    audio.play(Sound(samples, 48000));
    EXPECT_EQ(peakOf(hear(0.01)), click);
    const std::vector<float> left = hear(decay);
    const std::vector<float> right = side(pairs, 1);
    const double energy = std::inner_product(left.begin(), left.end(), left.begin(), 0.0);
    EXPECT_NEAR(10 * std::log10(energy / (click * click)), 0, 1) << decay;
    EXPECT_NEAR(std::inner_product(left.begin(), left.end(), right.begin(), 0.0) / energy, 0, 0.2) << decay;
  }
}

TEST_F(Effects, EchoesEndInTrueSilence) {
  audio.setReverb(SoundGroup::Effects, {.decay = 0.3});
  audio.setLowPass(SoundGroup::Effects, 100);
  audio.play(cosine(100, 0.1));
  hear(2);
  EXPECT_EQ(peakOf(hear(0.1)), 0);
}

TEST_F(Effects, TheRunnersPauseAndAMuteEndTheEchoesButAGroupsPauseLetsThemRing) {
  const auto echoesAfter = [&](const auto& change) {
    audio = {};
    mixer.discard();
    audio.setReverb(SoundGroup::Effects, {.decay = 10});
    audio.play(cosine(440, 0.1));
    hear(0.2);
    change();
    hear(0.01);
    return peakOf(hear(0.2));
  };
  EXPECT_EQ(echoesAfter([&] { mixer.silence(); }), 0);
  EXPECT_EQ(echoesAfter([&] { audio.setMasterVolume(0); }), 0);
  EXPECT_GT(echoesAfter([&] { audio.pause(SoundGroup::Effects); }), 0.01);
}

TEST_F(Effects, MusicDucksInItsAttackAndComesBackInItsRelease) {
  audio.playMusic(cosine(0));
  audio.setDucking(SoundGroup::Music, {.volume = 0.2, .attack = 0.2, .release = 1});
  EXPECT_EQ(hear(0.1).back(), 0.5);
  const Voice line = audio.play(cosine(0, 1, 48000, 0), {.group = SoundGroup::Speech});
  EXPECT_NEAR(hear(0.1).back(), 0.5 * 0.6, 1e-4);
  EXPECT_NEAR(hear(0.1).back(), 0.5 * 0.2, 1e-4);
  EXPECT_NEAR(hear(0.5).back(), 0.5 * 0.2, 1e-4);
  audio.pause(line);
  EXPECT_NEAR(hear(0.5).back(), 0.5 * 0.6, 1e-4);
  EXPECT_NEAR(hear(0.5).back(), 0.5, 1e-4);
}

TEST_F(Effects, SpeechThatIsNotHeardDucksNothing) {
  audio.playMusic(cosine(0));
  audio.setDucking(SoundGroup::Music);
  audio.play(cosine(300), {.group = SoundGroup::Speech, .place = Vec2{9000, 0}});
  EXPECT_EQ(hear(0.2).back(), 0.5);
  audio.setVolume(SoundGroup::Speech, 0);
  audio.play(cosine(300), {.group = SoundGroup::Speech});
  EXPECT_EQ(hear(0.2).back(), 0.5);
}

TEST_F(Effects, NoChangeOfAnEffectClicks) {
  audio.play(cosine(20, 1, 48000, 0.2), {.loop = true});
  hear(0.05);
  all = {all.back()};
  const Sound quiet = cosine(0, 0.03, 48000, 0);
  Random random(2);
  for (int change = 0; change < 100; ++change) {
    audio.setLowPass(SoundGroup::Effects, random.chance(0.5) ? 20000 : random.between(20, 400));
    const double volume = random.chance(0.5) ? 0 : 1;
    audio.setReverb(SoundGroup::Effects, {.volume = volume, .decay = random.between(0.1, 5)});
    audio.setDucking(SoundGroup::Effects, {.volume = random.between(0, 1), .attack = 0, .release = 0});
    if (random.chance(0.3)) audio.play(quiet, {.group = SoundGroup::Speech});
    if (random.chance(0.1)) mixer.silence();
    hear(random.chance(0.1) ? 0.25 : 1 / 60.0);
  }
  // The steepest that is allowed: the wave's own slope, and all of its level in 5 ms.
  EXPECT_LT(largestJump(all), peakOf(all) * (tau * 20 / 48000 + 1 / 240.0));
}

TEST_F(Effects, ExtremeSettingsAreBroughtIntoRangeAndNonsenseIsReported) {
  const WarningLog log;
  audio.play(cosine(100), {.volume = 16, .loop = true});
  for (const double extreme : {-HUGE_VAL, 0.0, HUGE_VAL, std::nan("")}) {
    audio.setLowPass(SoundGroup::Effects, extreme);
    audio.setReverb(SoundGroup::Effects, {.volume = 9, .decay = extreme, .treble = -extreme});
    audio.setDucking(SoundGroup::Effects, {.volume = extreme, .attack = extreme, .release = extreme});
    EXPECT_GT(rmsOf(hear(0.3)), 0.05) << extreme;
  }
  audio.setDucking(SoundGroup::Speech);
  EXPECT_LE(peakOf(all), 1);
  EXPECT_EQ(log.messages().size(), 2U);
}

TEST_F(Effects, TheGameMaySetThemWhileAnotherThreadMixes) {
  std::atomic<int> blocksHeard = 0;
  std::atomic<bool> inRange = true;
  {
    const std::jthread device([&](const std::stop_token& stop) {
      for (float block[64]; !stop.stop_requested();) {
        mixer.mix(block);
        if (peakOf(block) > 0) ++blocksHeard;
        if (!(rmsOf(block) <= 1)) inRange = false;
      }
    });
    const Voice voice = audio.play(cosine(440), {.loop = true});
    for (int step = 0; step < 2000 || (blocksHeard < 10 && step < 5'000'000); ++step) {
      const auto group = static_cast<SoundGroup>(step / 100 % 4);
      audio.setLowPass(group, 100 + step % 1000);
      audio.setReverb(group, {.decay = 1.0 + step % 3});
      if (step % 70 == 0) audio.seek(voice, 0.5);
      if (step % 50 == 0) mixer.silence();
      mixer.follow(audio);
      audio.advance(0.001);
    }
  }
  EXPECT_GE(blocksHeard, 10);
  EXPECT_TRUE(inRange);
}

}  // namespace
}  // namespace gesso::test
