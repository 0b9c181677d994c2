#pragma once

#include "platform/desktop/sdl.hpp"

#include <gesso/audio/mixer.hpp>

namespace gesso::desktop {

/// Plays a mixer on the sound device for as long as it lives. Without a device it warns, and does nothing.
class Speaker {
 public:
  explicit Speaker(Mixer& mixer);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

 private:
  Mixer& mixer_;
  SDL_AudioDeviceID device_ = 0;
};

}  // namespace gesso::desktop
