#pragma once

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>
#include <gesso/engine/ui/menu.hpp>

#include <functional>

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
  /// For a pixel font, its `pixelSize()`: text is then a whole number of times that size, and so stays crisp.
  double pixelSize = 0;
};

/// The pictures of `drawMenu`. Each name is a nine-slice of `sheet`; a part that has none is drawn in the look's
/// colours.
///
///     drawMenu(canvas, menu, {}, {.sheet = ui, .scale = 3, .row = "button", .focusedRow = "button_lit"});
struct MenuSkin {
  SpriteSheet sheet{};
  double scale = 1;          ///< Of the slices' corners and edges. Above 0.
  std::string_view panel{};  ///< Behind the whole menu.
  double padding = 16;       ///< How far the panel reaches beyond the rows.
  std::string_view row{};
  std::string_view focusedRow{};  ///< Fades in over `row`, as each focused part does over its plain one.
  std::string_view card{};
  std::string_view focusedCard{};
  std::string_view tab{};
  std::string_view openTab{};
  std::string_view focusedTab{};  ///< The open one, while the tabs have the focus.
  std::string_view well{};        ///< The track of a slider or a toggle, a text field, and a key's cap.
  std::string_view fill{};        ///< The filled part of a track.
  std::string_view knob{};
  /// Draws a card's icon in a square. Without this, an icon is the slice or the frame of that name in `sheet`.
  std::function<void(Canvas&, std::string_view icon, const Rect& box)> drawIcon{};
};

/// Draws a menu where its update put it, so leave the canvas's transform alone. Text too long for its place is
/// squeezed. It leaves the drawing state as it found it, but for the current path.
void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look = {});
/// The same with pictures.
void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look, const MenuSkin& skin);

}  // namespace gesso
