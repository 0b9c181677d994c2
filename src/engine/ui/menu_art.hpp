#pragma once

// What the parts of `drawMenu` share. Cards and skins are reached indirectly, so a game links only those that it uses.

#include <gesso/engine/ui/draw_menu.hpp>

namespace gesso {

using MenuPart = std::string_view MenuSkin::*;

/// The pictures of a menu. This base has none.
class MenuArt {
 public:
  virtual ~MenuArt() = default;

  virtual void drawPanel(Canvas& /*canvas*/, const Rect& /*view*/) const {}
  /// False, having drawn nothing, if there is no such part.
  virtual bool drawPart(Canvas& /*canvas*/, MenuPart /*part*/, const Rect& /*box*/, double /*alpha*/) const {
    return false;
  }
  virtual void drawIcon(Canvas& canvas, std::string_view icon, const Rect& box) const;
};

void paintMenu(Canvas& canvas, const Menu& menu, const MenuLook& look, const MenuArt& art);
double menuFontSize(const MenuLook& look, double size);
void setMenuFont(Canvas& canvas, const MenuLook& look, double size, bool bold);
/// Its icon, and its words in the fill style. `unit` is the height of a plain row.
void drawCardFace(Canvas& canvas, const MenuRow& card, const Rect& box, double unit, const MenuLook& look,
                  const MenuArt& art);

}  // namespace gesso
