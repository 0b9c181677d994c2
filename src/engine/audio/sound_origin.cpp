// Sounds from files, and in saves.

#include <gesso/engine/audio/mixer.hpp>

#include "engine/audio/sound_data.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

#include <algorithm>

namespace gesso {
namespace {

const char* wayOfLoading(bool streamed) { return streamed ? "music" : "sound"; }

Result<Sound> soundOfFile(std::string_view path, const Result<Sound>& decoded, bool streamed) {
  if (!decoded) return decoded;
  const std::string file = os::savedNameOf(path);
  Sound sound = SoundAccess::withOrigin(*decoded, {file, streamed});
  os::noteLoaded(file, wayOfLoading(streamed), SoundAccess::data(sound));
  return sound;
}

struct SoundResource {
  using Value = Sound;
  using Origin = SoundOrigin;

  static const SoundData* identity(const Sound& sound) { return SoundAccess::data(sound).get(); }
  static std::string label(const Sound& sound) {
    const SoundData& data = *identity(sound);
    return data.origin.file.empty() ? std::to_string(data.frames) + " samples" : os::labelOf(data.origin.file);
  }
  static std::size_t bytes(const Sound& sound) { return identity(sound)->bytes.size(); }

  static Origin originOf(const Sound& sound) {
    const SoundData& data = *identity(sound);
    if (!data.origin.file.empty() || !data.origin.tones.empty()) return data.origin;
    return {.digest = detail::hashBytes(data.bytes.data(), data.bytes.size(), data.rate)};
  }

  static Result<Sound> restore(const Origin& origin, detail::LoadBudget& budget) {
    if (!origin.file.empty()) {
      return os::loadAgain<SoundData>(origin.file, wayOfLoading(origin.streamed), SoundAccess::share,
                                      origin.streamed ? loadMusic : loadSound);
    }
    if (origin.tones.empty()) return detail::madeByTheGame("sound");
    for (const Tone& tone : origin.tones) {
      const double seconds = tone.duration > 0 ? std::min(tone.duration, 60.0) : 0;
      if (!budget.spend(static_cast<std::uint64_t>(seconds * Mixer::rate), sizeof(float))) {
        return Error{detail::LoadBudget::exceeded};
      }
    }
    Sound sound = synthesize(origin.tones);
    if (sound.empty()) return Error{"a number of one of its tones is out of range"};
    return sound;
  }
};

}  // namespace

Result<Sound> loadSound(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const auto bytes = os::readFile(found, maxSoundFileBytes);
  return bytes ? soundOfFile(found, decodeSound(*bytes, found), false) : bytes.error();
}

Result<Sound> loadMusic(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const auto bytes = os::readFile(found, maxSoundFileBytes);
  return bytes ? soundOfFile(found, decodeMusic(*bytes, found), true) : bytes.error();
}

const detail::StateType& describeResource(detail::TypeTag<Sound> /*type*/) {
  return detail::resourceType<SoundResource>();
}

}  // namespace gesso
