#include "platform/desktop/speaker.hpp"

#include <gesso/base/warning.hpp>

#ifdef __linux__
using AlsaErrorHandler = void (*)(const char*, int, const char*, int, const char*, ...);
// Present if SDL is linked with ALSA, which otherwise prints a page of its own when there is no sound card.
extern "C" [[gnu::weak]] int snd_lib_error_set_handler(AlsaErrorHandler);  // NOLINT(readability-identifier-naming)
#endif

namespace gesso::desktop {
namespace {

constexpr int blockFrames = 512;

[[maybe_unused]] void ignoreError(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/,
                                  const char* /*format*/, ...) {}

void quietenDrivers() {
#ifdef __linux__
  if (snd_lib_error_set_handler) snd_lib_error_set_handler(ignoreError);
#endif
}

}  // namespace

Speaker::Speaker(Mixer& mixer) : mixer_(mixer) {
  SDL_AudioSpec wanted{};
  wanted.freq = Mixer::rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = blockFrames;
  wanted.userdata = &mixer;
  wanted.callback = [](void* source, Uint8* bytes, int size) {
    static_cast<Mixer*>(source)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
  };
  quietenDrivers();
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ == 0) {
    warnOnce(std::string("no sound device, so the game is silent: ") + SDL_GetError());
    return;
  }
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  if (device_ == 0) return;
  // Cutting the device off in the middle of a wave would click.
  mixer_.silence();
  SDL_Delay(3 * 1000 * blockFrames / Mixer::rate);
  SDL_CloseAudioDevice(device_);
}

}  // namespace gesso::desktop
