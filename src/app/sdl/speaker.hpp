#pragma once

#include "app/sdl/sdl.hpp"

#include <gesso/engine/audio/mixer.hpp>

namespace gesso::desktop {

/// Plays a mixer on the sound device for as long as it lives. Without a device it warns, and goes on looking.
class Speaker {
 public:
  explicit Speaker(Mixer& mixer) : mixer_(mixer) {}
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call it on every frame, with the time in seconds. It opens a device if it has none, or has lost the one it had.
  void keepPlaying(double now);
  bool playing() const { return device_ != 0; }

 private:
  void open();

  Mixer& mixer_;
  double nextTry_ = 0;
  bool started_ = false;
  bool warned_ = false;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace gesso::desktop
