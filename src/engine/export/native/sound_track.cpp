#include "engine/export/native/sound_track.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {

void SoundTrack::beginAt(double time) { firstFrame_ = std::llround(time * Mixer::rate); }

Result<void> SoundTrack::addStep(const Audio& audio, double time) {
  mixer_.follow(audio);
  const std::int64_t end = std::llround(time * Mixer::rate);
  samples_.resize(2 * (end - std::exchange(mixedFrames_, end)));
  mixer_.mix(samples_);
  if (end <= firstFrame_.value_or(end)) return {};
  samples_.erase(samples_.begin(),
                 samples_.end() - std::min<std::int64_t>(std::ssize(samples_), 2 * (end - *firstFrame_)));
  return keep();
}

Result<void> SoundTrack::keep() {
  constexpr std::int64_t frameBytes = 4;
  const std::int64_t offset = keptFrames_ * frameBytes;
  keptFrames_ += std::ssize(samples_) / 2;
  if (!scratch_) {
    if (std::ranges::all_of(samples_, [](float sample) { return sample == 0; })) return {};
    Result<os::ScratchFile> created = os::ScratchFile::beside(destination_);
    if (!created) return created.error();
    scratch_.emplace(std::move(*created));
  }
  std::vector<std::uint8_t> bytes;
  bytes.reserve(2 * samples_.size());
  for (const float sample : samples_) {
    const long whole = std::lround(sample * 32767);
    bytes.push_back(static_cast<std::uint8_t>(whole));
    bytes.push_back(static_cast<std::uint8_t>(whole >> 8));
  }
  return scratch_->writeAt(offset, bytes);
}

}  // namespace gesso
