#include <gesso/engine.hpp>

#include "engine/audio/mixing.hpp"

namespace gesso::test {
namespace {

class VoiceLimits : public Mixing {
 protected:
  std::vector<Voice> fill(const Sound& sound, const PlayOptions& options = {}) {
    std::vector<Voice> voices(Audio::maxVoices);
    for (Voice& voice : voices) voice = audio.play(sound, options);
    return voices;
  }
  std::ptrdiff_t playingOf(std::span<const Voice> voices) const {
    return std::ranges::count_if(voices, [&](Voice voice) { return audio.playing(voice); });
  }

  Sound hit = cosine(1000, 0.2);
  Sound line = cosine(300, 2);
};

TEST_F(VoiceLimits, WithNothingConfiguredNoKindOfBurstCutsOffALineOrTheMusic) {
  const Sound rumble = cosine(50, 5);
  const std::function<Sound()> bursts[] = {[&] { return hit; }, [&] { return rumble; },
                                           [] { return cosine(1000, 0.2, 1000); }};
  for (const auto& nextSound : bursts) {
    audio = {};
    const Voice music = audio.playMusic(cosine(100, 0.1));
    const Voice speech = audio.play(line);
    for (int step = 0; step < 119; ++step, audio.advance(1 / 60.0)) {
      for (int i = 0; i < 10; ++i) ASSERT_TRUE(audio.playing(audio.play(nextSound())));
      ASSERT_TRUE(audio.playing(speech) && audio.playing(music)) << step;
    }
  }
}

TEST_F(VoiceLimits, ABurstDoesNotDrownALineEither) {
  audio.play(line);
  fill(hit);
  hear(0.05);
  // The hits are held to 1, so the sum reaches 1.5 at most. As one mix with the line, they would reach 32.
  EXPECT_GT(amplitudeAt(hear(0.1), 300), 0.5 / 1.5 - 0.005);
  EXPECT_LE(peakOf(all), 1);
}

TEST_F(VoiceLimits, NoSoundCutsOffOneOfHigherPriority) {
  const std::vector<Voice> alarms = fill(hit, {.priority = 1});
  EXPECT_EQ(audio.play(line, {.group = SoundGroup::Speech}), Voice());
  EXPECT_EQ(playingOf(alarms), 64);
  EXPECT_TRUE(audio.playing(audio.play(line, {.priority = 1})));
  EXPECT_FALSE(audio.playing(alarms[0]));
  EXPECT_EQ(playingOf(alarms), 63);
}

TEST_F(VoiceLimits, TheLowestPriorityGoesFirstHoweverLongItIs) {
  const Voice ambience = audio.play(line, {.loop = true, .priority = -1});
  EXPECT_EQ(playingOf(fill(hit)), 64);
  EXPECT_FALSE(audio.playing(ambience));
}

TEST_F(VoiceLimits, SpeechOutranksEffectsAndTheMusicOutranksAll) {
  const std::vector<Voice> words = fill(hit, {.group = SoundGroup::Speech});
  EXPECT_EQ(audio.play(line), Voice());
  EXPECT_EQ(playingOf(words), 64);
  fill(hit, {.priority = 9});
  const Voice music = audio.playMusic(line);
  fill(hit, {.priority = 9});
  EXPECT_TRUE(audio.playing(music));
}

TEST_F(VoiceLimits, SoundsOutOfEarshotGoFirstAndCutOffNoneThatIsHeard) {
  const Voice far = audio.play(line, {.place = Vec2{9000, 0}});
  const std::vector<Voice> near = fill(hit, {.place = Vec2{400, 300}});
  EXPECT_FALSE(audio.playing(far));
  EXPECT_EQ(audio.play(line, {.place = Vec2{9000, 0}}), Voice());
  EXPECT_EQ(playingOf(near), 64);
}

TEST_F(VoiceLimits, ALimitKeepsTheNewestVoicesOfOneSound) {
  const Voice other = audio.play(line, {.volume = 0});
  const std::vector<Voice> hits = fill(hit, {.volume = 0.2, .limit = 3});
  EXPECT_EQ(playingOf(hits), 3);
  EXPECT_EQ(playingOf(std::span(hits).last(3)), 3);
  EXPECT_TRUE(audio.playing(other));
  EXPECT_NEAR(amplitudeAt(hear(0.1), 1000), 3 * 0.1, 0.003);
  EXPECT_EQ(audio.play(hit, {.limit = 0}), Voice());
  EXPECT_EQ(audio.play(hit, {.priority = -1, .limit = 3}), Voice());
  EXPECT_EQ(playingOf(hits), 3);
  EXPECT_TRUE(audio.playing(audio.play(hit, {.limit = 1})));
  EXPECT_EQ(playingOf(hits), 0);
}

TEST_F(VoiceLimits, AVoiceThatGivesWayDoesNotClick) {
  const Sound level = cosine(0);
  for (int step = 0; step < 10; ++step, hear(0.02)) audio.play(level, {.limit = 1});
  EXPECT_LT(largestJump(all), 0.5 / 48 + 1e-4) << "the rise of a sound's first millisecond";
}

}  // namespace
}  // namespace gesso::test
