#pragma once

#include "level.hpp"

#include <gesso/engine/audio/audio.hpp>
#include <gesso/engine/ui/menu.hpp>

namespace platformer {

/// The first three are the levels', in order.
enum class Tune { Meadow, Ridge, Peaks, Title };

/// A loop, which is made when it is first asked for.
const Sound& music(Tune tune);

void playSound(Audio& audio, const Event& event, const Level& level);
void playSound(Audio& audio, MenuEvent event);
void playGameOver(Audio& audio);

}  // namespace platformer
