#include <gesso/engine/audio/mixer.hpp>

#include "fuzz.hpp"
#include "system/file.hpp"

void fuzz(std::string_view input) {
  using namespace gesso;
  const Result<Sound> sound = decodeSound(os::asBytes(input), "sound");
  if (!sound) return;
  Audio audio;
  audio.play(*sound, {.pitch = 1.7});
  audio.playMusic(*decodeMusic(os::asBytes(input), "music"));
  Mixer mixer;
  mixer.follow(audio);
  float samples[512];
  mixer.mix(samples);
  for (const float sample : samples) GESSO_ASSERT(sample >= -1 && sample <= 1, "the mix left its range");
}
