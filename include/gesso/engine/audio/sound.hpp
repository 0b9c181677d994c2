#pragma once

#include <gesso/sim/core/result.hpp>
#include <gesso/sim/state/fields.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gesso {

namespace detail {
struct SoundData;
}

/// An effect or a piece of music. It never changes, and copies share their samples, so it is cheap to copy and keep.
class Sound {
 public:
  /// An empty sound, which plays nothing.
  Sound() = default;
  /// Samples from -1 to 1; with two channels, left and right alternate. `rate` must be from 1,000 to 384,000.
  Sound(std::span<const float> samples, int rate, int channels = 1);

  /// Whether it has no samples.
  bool empty() const { return !data_; }
  /// In seconds.
  double duration() const;
  /// Samples per second in each channel.
  int rate() const;
  /// 1 or 2.
  int channels() const;
  /// A copy of all the samples, in the form that the constructor takes.
  std::vector<float> samples() const;

  /// Whether both share the same samples; it does not compare them.
  friend bool operator==(const Sound&, const Sound&) = default;

 private:
  friend struct SoundAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Sound>);
  std::shared_ptr<const detail::SoundData> data_;
};

/// Reads a WAV, Ogg Vorbis, MP3 or FLAC file of up to 1 GiB, and decodes it now. `path` is UTF-8.
Result<Sound> loadSound(std::string_view path);
/// The same, but a compressed file stays so in memory, and is decoded as it plays.
Result<Sound> loadMusic(std::string_view path);

/// As `loadSound`, for a file in memory. `name` starts any error message.
Result<Sound> decodeSound(std::span<const std::uint8_t> bytes, std::string_view name);
/// As `loadMusic`, for a file in memory.
Result<Sound> decodeMusic(std::span<const std::uint8_t> bytes, std::string_view name);

}  // namespace gesso
