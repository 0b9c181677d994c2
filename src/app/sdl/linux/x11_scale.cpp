#include "app/sdl/linux/x11_scale.hpp"

#include "app/sdl/sdl.hpp"
#include "sim/core/parse_number.hpp"

#include <dlfcn.h>

#include <algorithm>

namespace gesso::desktop {

double x11Scale() {
  constexpr double plainDpi = 96;
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  // SDL has loaded it, and a game does not need it on Wayland.
  static void* const library = dlopen("libX11.so.6", RTLD_NOW);
  if (!library) return 1;
  const auto open = reinterpret_cast<void* (*)(const char*)>(dlsym(library, "XOpenDisplay"));
  const auto read = reinterpret_cast<const char* (*)(void*, const char*, const char*)>(dlsym(library, "XGetDefault"));
  const auto close = reinterpret_cast<int (*)(void*)>(dlsym(library, "XCloseDisplay"));
  void* const display = open(nullptr);
  if (!display) return 1;
  // Every desktop publishes its scale factor as this resource.
  const char* const dpi = read(display, "Xft", "dpi");
  const double scale = parseNumber<double>(dpi ? dpi : "").value_or(plainDpi) / plainDpi;
  close(display);
  return std::clamp(scale, 1.0, 8.0);
}

}  // namespace gesso::desktop
