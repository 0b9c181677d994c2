#pragma once

#include <gesso/audio/sound.hpp>

namespace gesso {

inline constexpr int minSoundRate = 1000;
inline constexpr int maxSoundRate = 384000;

/// Of a sample, least significant byte first; or of the whole, for Vorbis.
enum class Encoding { Unsigned8, Signed16, Signed24, Signed32, Float32, Float64, ALaw, MuLaw, Vorbis };

class SampleReader;

using detail::SoundData;

struct detail::SoundData {
  Encoding encoding = Encoding::Float32;
  int rate = 0;
  int channels = 0;
  std::int64_t frames = 0;  ///< Samples in each channel; above 0.
  std::vector<std::uint8_t> bytes{};
  /// Null for plain samples. Being reached only from here, a decoder is linked only into games that load sounds.
  std::unique_ptr<SampleReader> (*openDecoder)(std::shared_ptr<const SoundData>) = nullptr;
};

struct SoundAccess {
  static const std::shared_ptr<const SoundData>& data(const Sound& sound) { return sound.data_; }
  static Sound wrap(SoundData data);
};

/// Whether a sound may have this rate and so many channels.
Result<void> checkSoundFormat(std::int64_t rate, std::int64_t channels);

/// Gives a sound's samples in order. Only making one allocates.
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
