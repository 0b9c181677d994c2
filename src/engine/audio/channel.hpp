#pragma once

#include <gesso/engine/audio/audio.hpp>

namespace gesso {

/// One sound on its way into the mix. The game's thread makes and steers it; only the mixing thread calls `addTo`.
class Channel {
 public:
  virtual ~Channel() = default;

  /// Takes on the volumes, pitch, place and fade-out that `playback` now has in `audio`.
  virtual void steer(const Playback& playback, const Audio& audio) = 0;
  /// Fades it out. A second call can only hasten that.
  virtual void stop(double seconds) = 0;

  /// Adds to left and right pairs. False once it has ended.
  virtual bool addTo(std::span<float> samples) = 0;
};

/// Starts where `playback` has got to.
std::unique_ptr<Channel> openChannel(const Playback& playback, const Audio& audio);

}  // namespace gesso
