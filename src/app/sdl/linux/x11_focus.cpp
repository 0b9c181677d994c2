#include "app/sdl/linux/x11_focus.hpp"

#include "app/sdl/sdl.hpp"

#include <SDL_syswm.h>
#include <dlfcn.h>

namespace gesso::desktop {

bool showWithoutFocusOnX11([[maybe_unused]] SDL_Window* window) {
#ifdef SDL_VIDEO_DRIVER_X11
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) return false;
  static void* const library = dlopen("libX11.so.6", RTLD_NOW);
  if (!library) return false;
  const auto atomNamed = reinterpret_cast<decltype(&XInternAtom)>(dlsym(library, "XInternAtom"));
  const auto setProperty = reinterpret_cast<decltype(&XChangeProperty)>(dlsym(library, "XChangeProperty"));
  const auto getFocus = reinterpret_cast<decltype(&XGetInputFocus)>(dlsym(library, "XGetInputFocus"));
  const auto setFocus = reinterpret_cast<decltype(&XSetInputFocus)>(dlsym(library, "XSetInputFocus"));
  Display* const display = info.info.x11.display;

  // A time of 0 asks the window manager not to focus it (Extended Window Manager Hints, _NET_WM_USER_TIME).
  const long never = 0;
  setProperty(display, info.info.x11.window, atomNamed(display, "_NET_WM_USER_TIME", False), XA_CARDINAL, 32,
              PropModeReplace, reinterpret_cast<const unsigned char*>(&never), 1);
  ::Window before = None;
  ::Window after = None;
  int revert = RevertToParent;
  int unused = 0;
  getFocus(display, &before, &revert);
  SDL_ShowWindow(window);
  // Without a window manager, SDL takes the focus itself.
  getFocus(display, &after, &unused);
  if (after == info.info.x11.window) setFocus(display, before, revert, CurrentTime);
  return true;
#else
  return false;
#endif
}

}  // namespace gesso::desktop
