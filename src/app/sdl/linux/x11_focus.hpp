#pragma once

struct SDL_Window;

namespace gesso::desktop {

/// Shows a window, and leaves the keyboard with whichever has it. False, with nothing done, unless this is X11.
bool showWithoutFocusOnX11(SDL_Window* window);

}  // namespace gesso::desktop
