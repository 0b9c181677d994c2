#pragma once

#include "profile.hpp"

#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/ui/menu.hpp>

namespace platformer {

/// The options, which the title and the pause screen both open.
struct OptionsPage {
  Menu menu{{.area = Rect{0, 96, 1152, 536}, .width = 600, .rowHeight = 44}};

  /// Applies and saves each change. Returns false once the player leaves.
  bool update(Step& step, Profile& profile);
  void draw(Canvas& canvas, const Profile& profile) const;
};

/// In the game's colours and language.
void drawGameMenu(Canvas& canvas, const Menu& menu, const Profile& profile);
/// Centred, with the middle of its letters at `y`.
void drawCaption(Canvas& canvas, std::string_view text, double y, double size, Color color = {236, 240, 241});

}  // namespace platformer
