// Preloaded into any game, this plugs a virtual pad into its SDL, pushes the stick, and then pulls the plug.

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <dlfcn.h>

extern "C" int SDL_PollEvent(SDL_Event* event) {
  static const auto poll = reinterpret_cast<int (*)(SDL_Event*)>(dlsym(RTLD_NEXT, "SDL_PollEvent"));
  static int frames = 0;
  static int device = 0;
  if (poll(event)) return 1;

  ++frames;
  if (frames == 1) device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
  if (frames == 4) SDL_JoystickSetVirtualAxis(SDL_JoystickOpen(device), SDL_CONTROLLER_AXIS_LEFTX, SDL_MAX_SINT16);
  if (frames == 20) SDL_JoystickDetachVirtual(device);
  return 0;
}
