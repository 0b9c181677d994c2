#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/ui/menu.hpp>

namespace gesso {

/// The colours and the words of `drawMenu`.
struct MenuLook {
  Color row{24, 28, 48, 225};
  Color accent{77, 124, 255};  ///< Of the row with the focus, and of what is switched on.
  Color text{236, 240, 241};
  Color focusedText{255, 255, 255};
  double cornerRadius = 10;
  std::string_view family = "sans-serif";
  std::string_view waitingForKey = "Press a key…";
};

/// Draws a menu where its update put it, so leave the canvas's transform alone. Text too long for its place is
/// squeezed. It leaves the drawing state as it found it, but for the current path.
void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look = {});

}  // namespace gesso
