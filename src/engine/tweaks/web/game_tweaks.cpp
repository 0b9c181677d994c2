#include "engine/tweaks/game_tweaks.hpp"

namespace gesso {

Result<TweakValues> loadGameTweaks(std::string_view /*name*/) {
  return builtInTweaks ? builtInTweaks() : TweakValues();
}

void reportUnusedTweaks(const TweakValues& /*values*/) {}

}  // namespace gesso
