#pragma once

#include <gesso/engine/audio/audio.hpp>

namespace gesso {

/// Stops what must give way so that `newcomer` may join `playbacks`. False if it is the newcomer that gives way.
bool makeRoomFor(const Playback& newcomer, std::vector<Playback>& playbacks, const detail::Soundscape& soundscape);

}  // namespace gesso
