#pragma once

#include "app/sdl/sdl.hpp"

#include <gesso/sim/input/input.hpp>

#include <array>

namespace gesso::desktop {

/// Turns SDL's input events into gesso's, and gives each pad a player's number.
class EventTranslator {
 public:
  /// None, one or several, with positions in points. SDL's own units may be smaller than those.
  std::vector<InputEvent> translate(const SDL_Event& event, Vec2 windowPoints, double unitsPerPoint = 1);
  /// Shakes that player's pad, if they have one that can. `strength` is from 0 to 1.
  void rumble(int player, double strength, double seconds) const;

 private:
  struct Player {
    SdlPointer<SDL_GameController> pad;
    SDL_JoystickID instance = -1;
    std::optional<SDL_JoystickGUID> model;  ///< Kept when it is unplugged, so that it comes back as the same player.
    bool triggerDown[2] = {};
  };

  std::vector<InputEvent> connect(int deviceIndex);
  std::vector<InputEvent> moveAxis(const SDL_ControllerAxisEvent& event);
  std::vector<InputEvent> touch(const SDL_TouchFingerEvent& event, Vec2 windowPoints);
  std::vector<InputEvent> moveMouse(const SDL_MouseMotionEvent& event, double unitsPerPoint);
  std::vector<InputEvent> changeWindow(const SDL_WindowEvent& event, Vec2 windowPoints);
  /// -1 if it is nobody's.
  int playerOf(SDL_JoystickID instance) const;

  std::optional<Vec2> mouse_;  ///< While it is over the window.
  std::array<Player, maxGamepads> players_;
  std::array<std::optional<std::pair<SDL_TouchID, SDL_FingerID>>, maxTouches> fingers_;
};

}  // namespace gesso::desktop
