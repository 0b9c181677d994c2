#pragma once

#include <gesso/engine/audio/audio.hpp>

#include <array>

namespace gesso {

/// What its pan and its place leave of a sound on the left and on the right, each from 0 to 1.
std::array<double, 2> sideGains(const PlayOptions& options, const detail::Soundscape& soundscape);

/// False for a placed sound that is too far from every listener.
inline bool isInEarshot(const PlayOptions& options, const detail::Soundscape& soundscape) {
  return !options.place || sideGains(options, soundscape) != std::array<double, 2>{};
}

}  // namespace gesso
