#pragma once

#include "night.hpp"

namespace survivors {

enum class Tune { Vigil, Hunt, Lich, Dawn };

const Sound& music(Tune tune);
/// The graveyard's echo, and music that makes way for fanfares.
void setUpSound(Audio& audio);
/// `gemStreak` counts the gems of the last moments, each of which rings higher.
void playSound(Audio& audio, const Happening& happening, int gemStreak);
void playMenuSound(Audio& audio, MenuEvent event);

}  // namespace survivors
