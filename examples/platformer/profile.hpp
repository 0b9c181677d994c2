#pragma once

#include <gesso/engine/game/step.hpp>
#include <gesso/sim/math/scalar.hpp>

namespace platformer {

using namespace gesso;

struct Settings {
  int language = 0;  ///< English or Chinese.
  double music = 0.6;
  double effects = 0.8;
  bool shake = true;
  Action left{"left", {Key::ArrowLeft, Key::KeyA, Key::PadLeft}};
  Action right{"right", {Key::ArrowRight, Key::KeyD, Key::PadRight}};
  Action jump{"jump", {Key::Space, Key::ArrowUp, Key::KeyW, Key::PadA}};
  Action down{"down", {Key::ArrowDown, Key::KeyS, Key::PadDown}};

  void apply(Step& step) const {
    // Squared, since ears hear ratios.
    step.audio().setVolume(SoundGroup::Music, clamp(music * music, 0, 1));
    step.audio().setVolume(SoundGroup::Effects, clamp(effects * effects, 0, 1));
    for (const Action* action : {&left, &right, &jump, &down}) step.bind(action->name, action->keys);
  }
};

struct BestScore {
  int score = 0;
  std::string name = "Fox";
};

/// What is kept from one run to the next.
struct Profile {
  Settings settings{};
  BestScore best{};

  std::string_view say(std::string_view english, std::string_view chinese) const {
    return settings.language == 1 ? chinese : english;
  }
};

}  // namespace platformer
