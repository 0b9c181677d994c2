#pragma once

#include "match.hpp"

#include <gesso/engine/audio/audio.hpp>

namespace pinball {

void playSound(Audio& audio, const Event& event);
/// Eight bars that loop; the frantic ones are for multiball.
const Sound& music(bool frantic);

}  // namespace pinball
