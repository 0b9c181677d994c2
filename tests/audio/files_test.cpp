// Sound files that ffmpeg wrote, compared with what it reads from them.

#include <gmock/gmock.h>
#include <gesso/audio/mixer.hpp>

#include "os/file.hpp"
#include "os/process.hpp"
#include "support/listening.hpp"
#include "support/program.hpp"

#include <cstring>

namespace gesso::test {
namespace {

using testing::HasSubstr;

class SoundFiles : public testing::Test {
 protected:
  std::string ffmpeg(const Arguments& arguments) const {
    const Outcome outcome = runToEnd(Arguments{"ffmpeg", "-nostdin", "-v", "error", "-y"} + arguments, folder.path());
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.output;
  }

  /// Half a second of 400 Hz on the left and 600 Hz on the right.
  std::string make(const std::string& name, const Arguments& options) const {
    ffmpeg(Arguments{"-f", "lavfi", "-i", "aevalsrc=0.5*sin(800*PI*t)|0.5*sin(1200*PI*t):s=48000:d=0.5"} + options +
           Arguments{name});
    return folder / name;
  }

  void expectReadAsFfmpegDoes(const std::string& path, const Sound& sound, double tolerance) const {
    const std::string bytes = ffmpeg({"-i", path, "-f", "f32le", "-"});
    const std::vector<float> samples = sound.samples();
    ASSERT_GE(bytes.size() / sizeof(float) + 256, samples.size());
    for (std::size_t i = 0; i < std::min(samples.size(), bytes.size() / sizeof(float)); ++i) {
      float expected = 0;
      std::memcpy(&expected, &bytes[i * sizeof(float)], sizeof(float));
      ASSERT_NEAR(samples[i], expected, tolerance) << path << " at " << i;
    }
  }

  static std::string errorOf(std::string_view bytes) { return decodeSound(os::asBytes(bytes), "a").error().message; }

  TempFolder folder;
};

TEST_F(SoundFiles, EveryWavEncodingLoads) {
  for (const std::string codec : {"u8", "s16le", "s24le", "s32le", "f32le", "f64le", "alaw", "mulaw"}) {
    const std::string path = make("一 " + codec + ".wav", {"-c:a", "pcm_" + codec, "-ar", "22050"});
    const Sound sound = *loadSound(path);
    EXPECT_EQ(sound.duration(), 0.5);
    EXPECT_EQ(sound.channels(), 2);
    expectReadAsFfmpegDoes(path, sound, 1e-7);
  }
}

TEST_F(SoundFiles, AWavWrittenToAPipeLoads) {
  const std::string bytes = ffmpeg({"-i", make("a.wav", {"-ac", "1"}), "-f", "wav", "-"});
  EXPECT_EQ(decodeSound(os::asBytes(bytes), "a")->duration(), 0.5);
}

TEST_F(SoundFiles, OggLoadsWholeOrStreamed) {
  for (const Arguments& shape : {Arguments{"-ar", "44100"}, Arguments{"-ar", "8000", "-ac", "1"}}) {
    const std::string path = make("a.ogg", shape + Arguments{"-c:a", "libvorbis"});
    for (const Sound& sound : {*loadSound(path), *loadMusic(path)}) {
      EXPECT_EQ(sound.duration(), 0.5);
      expectReadAsFfmpegDoes(path, sound, 1e-4);
    }
  }
}

TEST_F(SoundFiles, StreamedMusicLoopsWithoutAGapAndResumesInPlace) {
  const Sound music = *loadMusic(make("a.ogg", {"-c:a", "libvorbis"}));
  const std::vector<float> once = music.samples();
  for (const double start : {0.0, 0.25}) {
    Audio audio;
    audio.playMusic(music);
    audio.advance(start);
    Mixer mixer;
    mixer.follow(audio);
    std::vector<float> heard(3 * once.size());
    const std::size_t heapBefore = os::heapBytesInUse();
    mixer.mix(heard);
    EXPECT_EQ(os::heapBytesInUse(), heapBefore);
    const auto offset = static_cast<std::size_t>(start * 2 * Mixer::rate);
    for (std::size_t i = 500; i < heard.size(); ++i) ASSERT_EQ(heard[i], once[(i + offset) % once.size()]) << i;
  }
}

TEST_F(SoundFiles, WhatCannotBePlayedIsRefusedWithTheCause) {
  EXPECT_THAT(loadSound(folder / "none.wav").error().message, HasSubstr("none.wav: "));
  EXPECT_THAT(loadSound(make("a.wav", {"-c:a", "adpcm_ms"})).error().message, HasSubstr("a.wav: has WAV encoding 2"));
  EXPECT_THAT(loadSound(make("a.wav", {"-ac", "6"})).error().message, HasSubstr("has 6 channels"));
  EXPECT_THAT(loadSound(make("a.ogg", {"-c:a", "libopus"})).error().message, HasSubstr("such as Opus"));
  EXPECT_EQ(errorOf(""), "a: is empty");
  EXPECT_EQ(errorOf("ID3 and so on"), "a: is not a WAV or Ogg Vorbis file");
}

TEST_F(SoundFiles, ACutOrDamagedFileIsRefused) {
  make("a.wav", {});
  make("a.ogg", {"-c:a", "libvorbis"});
  const std::string ogg = folder.read("a.ogg");
  EXPECT_THAT(errorOf(folder.read("a.wav").substr(0, 5000)), HasSubstr("is cut short"));
  EXPECT_THAT(errorOf(ogg + ogg), HasSubstr("more than one stream"));
  for (std::size_t at = 4; at < ogg.size(); at += 13) {
    ASSERT_THAT(errorOf(ogg.substr(0, at)), HasSubstr("is cut short")) << at;
    std::string damaged = ogg;
    damaged[at] = static_cast<char>(~damaged[at]);
    ASSERT_NE(errorOf(damaged), "") << at;
  }
}

}  // namespace
}  // namespace gesso::test
