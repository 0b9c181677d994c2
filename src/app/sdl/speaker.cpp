#include "app/sdl/speaker.hpp"

#include "system/process.hpp"

#include <gesso/sim/core/warning.hpp>

#include <algorithm>
#include <utility>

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

void Speaker::keepPlaying(double now) {
  if (playing() && SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED)
    SDL_CloseAudioDevice(std::exchange(device_, 0));
  if (playing() || now < nextTry_) return;
  // What piled up while nothing could be heard would all come out at once.
  if (std::exchange(started_, true)) mixer_.discard();
  const double before = os::monotonicSeconds();
  open();
  // SDL tells of no new device unless a driver runs. Looking holds the game up, so the slower it is, the rarer.
  nextTry_ = now + (playing() ? 0.5 : std::clamp(200 * (os::monotonicSeconds() - before), 1.0, 10.0));
}

void Speaker::open() {
  SDL_AudioSpec wanted{};
  wanted.freq = Mixer::rate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = blockFrames;
  wanted.userdata = &mixer_;
  wanted.callback = [](void* source, Uint8* bytes, int size) {
    static_cast<Mixer*>(source)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
  };
  quietenDrivers();
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (playing()) return SDL_PauseAudioDevice(device_, 0);
  if (!std::exchange(warned_, true))
    warnOnce(sdlError("no sound device, so the game is silent until one comes").message);
  // A driver that has started keeps its list of devices, and a better driver may have come.
  while (SDL_WasInit(SDL_INIT_AUDIO)) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

Speaker::~Speaker() {
  if (device_ == 0) return;
  // Cutting the device off in the middle of a wave would click.
  mixer_.silence();
  SDL_Delay(3 * 1000 * blockFrames / Mixer::rate);
  SDL_CloseAudioDevice(device_);
}

}  // namespace gesso::desktop
