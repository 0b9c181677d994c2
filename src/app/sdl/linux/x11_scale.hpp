#pragma once

namespace gesso::desktop {

/// How many pixels the desktop wants for a point, from 1 to 8. On X11, SDL knows only pixels.
double x11Scale();

}  // namespace gesso::desktop
