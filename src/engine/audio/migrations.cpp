// 0.1 saved the members of these structs by number, and each has gained one since.

#include <gesso/engine/audio/audio.hpp>
#include <gesso/engine/audio/synth.hpp>
#include <gesso/sim/state/saved_state.hpp>

#include <string>

namespace gesso {
namespace {

void nameMembers(SavedState& saved, std::initializer_list<const char*> names) {
  int number = 0;
  for (const char* name : names) saved.rename(std::to_string(number++), name);
}

}  // namespace

void PlayOptions::migrate(SavedState& saved) {
  nameMembers(saved, {"volume", "pitch", "pan", "loop", "fadeIn", "group"});
}

void MusicOptions::migrate(SavedState& saved) { nameMembers(saved, {"volume", "crossFade", "loop"}); }

void Tone::migrate(SavedState& saved) {
  nameMembers(saved, {"wave", "frequency", "endFrequency", "duration", "volume", "attack", "sustain", "duty", "vibrato",
                      "vibratoRate"});
}

}  // namespace gesso
