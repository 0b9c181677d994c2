#pragma once

#include <gesso/engine/audio/sound.hpp>
#include <gesso/engine/audio/synth.hpp>

#include <array>

namespace gesso {

inline constexpr std::size_t maxSoundFileBytes = std::size_t{1} << 30;
inline constexpr int minSoundRate = 1000;
inline constexpr int maxSoundRate = 384000;

class Channel;
class SampleReader;
class Audio;
struct Playback;

/// What a save holds of a sound.
struct SoundOrigin {
  std::string file{};
  bool streamed = false;  ///< Whether `loadMusic` read it.
  std::vector<Tone> tones{};
  std::uint64_t digest = 0;  ///< Of samples that came from neither, to find them in a fallback.
};

using detail::SoundData;

/// How loud one of a file's channels is on the left and on the right.
using StereoShare = std::array<float, 2>;

struct detail::SoundData {
  int rate = 0;
  int channels = 0;
  std::int64_t frames = 0;  ///< Samples in each channel; above 0.
  std::vector<std::uint8_t> bytes{};
  /// Null if the bytes are floats. Being reached only from here, a decoder is linked only into games that load sounds.
  std::unique_ptr<SampleReader> (*openDecoder)(std::shared_ptr<const SoundData>) = nullptr;
  bool compressed = false;             ///< Whether decoding it is worth doing only once.
  std::int64_t leadIn = 0;             ///< Frames that the decoder gives before the sound begins.
  std::vector<StereoShare> downmix{};  ///< For each of the decoder's channels, if it has more than two.
  SoundOrigin origin{};
  /// Being reached only from here, the code that plays a sound is linked only into games that have one.
  std::unique_ptr<Channel> (*openChannel)(const Playback&, const Audio&) = nullptr;
};

struct SoundAccess {
  static const std::shared_ptr<const SoundData>& data(const Sound& sound) { return sound.data_; }
  static Sound wrap(SoundData data);
  static Sound share(std::shared_ptr<const SoundData> data);
  /// For a sound that has just been made, and that nothing shares yet.
  static Sound withOrigin(Sound sound, SoundOrigin origin);
};

/// Whether a sound may have this rate and so many channels.
Result<void> checkSoundFormat(std::int64_t rate, std::int64_t channels);

/// Gives a sound's samples in order. Only a seek to another place than the start allocates, and libvorbis.
class SampleReader {
 public:
  static std::unique_ptr<SampleReader> open(std::shared_ptr<const SoundData> sound);
  virtual ~SampleReader() = default;

  /// Writes whole frames of finite samples, and returns how many samples that is: 0 only at the end.
  virtual std::size_t read(std::span<float> samples) = 0;
  virtual void seek(std::int64_t frame) = 0;
};

/// Keeps infinities and NaNs from a file out of the mixer's sums.
inline float tame(float sample) { return sample > -16 && sample < 16 ? sample : 0; }

}  // namespace gesso
