// Sound files that ffmpeg wrote, compared with what it reads from them.

#include <gmock/gmock.h>
#include <gesso/engine/audio/mixer.hpp>

#include "support/listening.hpp"
#include "support/program.hpp"
#include "support/warning_log.hpp"
#include "system/file.hpp"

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

  std::string contentsOf(const std::string& name) const {
    make(name, {});
    return folder.read(name);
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
  std::string zeros = bytes;
  for (const std::size_t at : {std::size_t{4}, bytes.find("data") + 4}) zeros.replace(at, 4, 4, '\0');
  EXPECT_EQ(decodeSound(os::asBytes(zeros), "a")->duration(), 0.5);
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
    mixer.mix(heard);
    const auto offset = static_cast<std::size_t>(start * 2 * Mixer::rate);
    for (std::size_t i = 500; i < heard.size(); ++i) ASSERT_EQ(heard[i], once[(i + offset) % once.size()]) << i;
  }
}

TEST_F(SoundFiles, AnMp3ThatWasTrimmedWithoutEncodingKeepsItsTime) {
  for (const Arguments& options : {Arguments{}, Arguments{"-q:a", "9"}, Arguments{"-ar", "22050", "-b:a", "64k"}}) {
    ffmpeg({"-ss", "0.11", "-i", make("whole.mp3", options), "-c", "copy", "cut.mp3"});
    const std::string bytes = ffmpeg({"-i", "cut.mp3", "-f", "f32le", "-"});
    const std::vector<float> samples = loadSound(folder / "cut.mp3")->samples();
    ASSERT_EQ(samples.size() * sizeof(float), bytes.size());
    for (std::size_t i = samples.size() - 1000; i < samples.size(); ++i) {
      float expected = 0;
      std::memcpy(&expected, &bytes[i * sizeof(float)], sizeof(float));
      ASSERT_NEAR(samples[i], expected, 1e-3) << i;
    }
  }
}

TEST_F(SoundFiles, Mp3AndFlacAreAsLongAsWhatWasEncoded) {
  for (const Arguments& shape :
       {Arguments{}, {"-ar", "44100", "-q:a", "4"}, {"-ar", "22050", "-ac", "1"}, {"-ar", "8000"}}) {
    for (const char* name : {"a.mp3", "a.flac"}) {
      const std::string path = make(name, shape);
      for (const Sound& sound : {*loadSound(path), *loadMusic(path)}) {
        EXPECT_EQ(sound.duration(), 0.5) << name;
        expectReadAsFfmpegDoes(path, sound, 2e-4);
      }
    }
  }
}

TEST_F(SoundFiles, EveryFormatResumesInPlace) {
  for (const auto& [name, options] : {std::pair<const char*, Arguments>{"a.mp3", {}},
                                      {"b.mp3", {"-q:a", "9"}},
                                      {"a.flac", {}},
                                      {"a.ogg", {"-c:a", "libvorbis"}},
                                      {"a.wav", {"-c:a", "adpcm_ms"}},
                                      {"b.flac", {"-seekable", "0"}}}) {
    ffmpeg(Arguments{"-f", "lavfi", "-i", "aevalsrc=0.5*sin(300*t*t)|0.2*sin(999*t):s=48000:d=8"} + options +
           Arguments{name});
    const Sound music = *loadMusic(folder / name);
    const std::vector<float> all = music.samples();
    for (const double start : {0.5, 3.0, 7.25}) {
      Audio audio;
      audio.playMusic(music);
      audio.advance(start);
      Mixer mixer;
      mixer.follow(audio);
      std::vector<float> heard(Mixer::rate * 4);
      mixer.mix(heard);
      const auto offset = static_cast<std::size_t>(start * 2 * Mixer::rate);
      for (std::size_t i = 500; i < heard.size(); ++i)
        ASSERT_NEAR(heard[i], all[(i + offset) % all.size()], 1e-4) << name << start << ' ' << i;
    }
  }
}

TEST_F(SoundFiles, TagsAndCoversAroundTheSoundChangeNothing) {
  const std::string front = std::string("ID3\4\0\0\0\0\1\0", 10) + std::string(128, '\xff') + std::string(30, '\0');
  const std::string back = "TAG" + std::string(125, '\xff');
  for (const std::string name : {"a.wav", "a.ogg", "a.mp3", "a.flac"}) {
    const std::vector<float> plain = loadSound(make(name, {}))->samples();
    const Result<Sound> tagged = decodeSound(os::asBytes(front + folder.read(name) + back), name);
    ASSERT_TRUE(tagged) << tagged.error().message;
    EXPECT_TRUE(tagged->samples() == plain) << name;
  }
  make("covered.ogg", {"-f", "lavfi", "-i", "color=red:s=32x32:d=0.1", "-c:v", "libtheora", "-c:a", "libvorbis"});
  EXPECT_TRUE(loadSound(folder / "covered.ogg")->samples() == loadSound(folder / "a.ogg")->samples());
}

TEST_F(SoundFiles, WavSizesThatCannotBeTrueAreNotBelieved) {
  const std::string plain = contentsOf("a.wav");
  const std::size_t dataAt = plain.find("data") + 4;
  const auto size = static_cast<std::uint32_t>(plain.size());
  const WarningLog log;
  for (const auto& [whole, data] : {std::pair<std::uint32_t, std::uint32_t>{0x7ffff024, 0x7ffff000},
                                    {0x80000024, 0x80000000},
                                    {size - 8, 99000},
                                    {size, size},
                                    {999999, 96000},
                                    {36, 0},
                                    {0, 96000}}) {
    std::string bytes = plain;
    std::memcpy(&bytes[4], &whole, 4);
    std::memcpy(&bytes[dataAt], &data, 4);
    const Result<Sound> sound = decodeSound(os::asBytes(bytes), "a");
    EXPECT_EQ(sound ? sound->duration() : 0, 0.5) << whole << ' ' << data;
  }
  for (const Arguments& options : {Arguments{"-rf64", "always"},
                                   {"-rf64", "always", "-seekable", "0"},
                                   {"-c:a", "adpcm_ima_wav"},
                                   {"-c:a", "adpcm_ms"},
                                   {"-c:a", "libmp3lame"}}) {
    const Result<Sound> sound = loadSound(make("b.wav", options));
    EXPECT_NEAR(sound ? sound->duration() : 0, 0.5, options[0] == "-rf64" ? 0 : 0.03) << options[1];
  }
}

TEST_F(SoundFiles, SurroundSoundIsMixedToStereo) {
  for (const char* name : {"a.wav", "a.flac", "a.ogg"}) {
    ffmpeg({"-f", "lavfi", "-i",
            "aevalsrc=0.2*sin(400*PI*t)|0|0.2*sin(800*PI*t)|0.2*sin(100*PI*t)|0|0.2*sin(1200*PI*t):s=48000:d=1:c=5.1",
            "-q:a", "8", name});
    const std::vector<float> pairs = loadSound(folder / name)->samples();
    for (const auto& [hertz, left, right] :
         {std::tuple{200, 0.2, 0.0}, {400, 0.141, 0.141}, {50, 0.0, 0.0}, {600, 0.0, 0.141}}) {
      EXPECT_NEAR(amplitudeAt(side(pairs, 0), hertz), left, 0.005) << name << hertz;
      EXPECT_NEAR(amplitudeAt(side(pairs, 1), hertz), right, 0.005) << name << hertz;
    }
  }
}

TEST_F(SoundFiles, OggStreamsMayStartLateFollowEachOtherOrLackAnEnd) {
  const Arguments pages{"-page_duration", "50000"};
  const std::vector<float> plain = loadSound(make("a.ogg", pages))->samples();
  const Sound late = *loadMusic(make("late.ogg", pages + Arguments{"-output_ts_offset", "10"}));
  EXPECT_NEAR(late.duration(), 0.5, 0.003);
  const std::string ogg = folder.read("a.ogg");
  EXPECT_EQ(decodeSound(os::asBytes(ogg + ogg), "a")->samples().size(), 2 * plain.size());
  const WarningLog log;
  const std::vector<float> endless = decodeSound(os::asBytes(ogg.substr(0, ogg.rfind("OggS"))), "a")->samples();
  ASSERT_GT(endless.size(), plain.size() * 3 / 4);
  EXPECT_TRUE(std::equal(endless.begin(), endless.end(), plain.begin()));
  EXPECT_THAT(log.messages(), testing::ElementsAre(HasSubstr("may be cut short")));
}

TEST_F(SoundFiles, WhatCannotBePlayedIsRefusedWithTheCause) {
  EXPECT_THAT(loadSound(folder / "none.wav").error().message, HasSubstr("none.wav: "));
  EXPECT_THAT(loadSound(make("a.wav", {"-c:a", "adpcm_yamaha"})).error().message, HasSubstr("export it"));
  EXPECT_THAT(loadSound(make("a.ogg", {"-c:a", "libopus"})).error().message, HasSubstr("such as Opus"));
  EXPECT_EQ(errorOf(""), "a: is empty");
  EXPECT_EQ(errorOf("<html> and so on"), "a: is not a WAV, Ogg Vorbis, MP3 or FLAC file");
}

TEST_F(SoundFiles, ACutOrDamagedFileIsRefused) {
  make("a.ogg", {"-c:a", "libvorbis"});
  const std::string ogg = folder.read("a.ogg");
  for (const std::string name : {"a.wav", "a.mp3", "a.flac"}) {
    const std::string bytes = contentsOf(name);
    for (const std::size_t kept : {bytes.size() / 10, bytes.size() / 2, bytes.size() - 50})
      EXPECT_THAT(errorOf(bytes.substr(0, kept)), HasSubstr("cut short")) << name << kept;
  }
  for (std::size_t at = 4; at < ogg.size(); at += 13) {
    ASSERT_THAT(errorOf(ogg.substr(0, at)), HasSubstr("is cut short")) << at;
    std::string damaged = ogg;
    damaged[at] = static_cast<char>(~damaged[at]);
    ASSERT_NE(errorOf(damaged), "") << at;
  }
}

}  // namespace
}  // namespace gesso::test
