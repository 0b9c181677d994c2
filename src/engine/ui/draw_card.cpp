// The face of a card: an icon above its words, or on a wide card beside them.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/paragraph.hpp"
#include "engine/ui/menu_art.hpp"

#include <algorithm>

namespace gesso {
namespace {

constexpr double cardLineHeight = 1.3;

/// Sets the largest font in which `text` fits `box`, down to two thirds of `size`. Returns the height that it takes.
double fitDescription(Canvas& canvas, std::string_view text, const Rect& box, double size, const MenuLook& look) {
  const CanvasAccess::Impl& impl = CanvasAccess::impl(canvas);
  double height = 0;
  for (const double part : {1.0, 0.88, 0.77, 0.67}) {
    setMenuFont(canvas, look, size * part, false);
    height = Paragraph(text, box, cardLineHeight, impl.state.text, impl.dryRun).height;
    if (height <= box.height) break;
  }
  return std::min(height, box.height);
}

}  // namespace

void drawCardFace(Canvas& canvas, const MenuRow& card, const Rect& box, double unit, const MenuLook& look,
                  const MenuArt& art) {
  Rect words = box.grown(-std::min({0.35 * unit, box.width / 8, box.height / 8}));
  const bool described = !card.text.empty();
  const bool wide = box.width > 1.5 * box.height;
  const double titleHeight = card.label.empty() ? 0 : std::min(0.7 * unit, words.height / 2);
  if (!card.icon.empty()) {
    const bool beside = wide && (described || titleHeight > 0);
    Rect place = words;
    if (beside) {
      place.width = std::min(words.height, words.width / 3);
      words.x += place.width + 0.3 * unit;
      words.width -= place.width + 0.3 * unit;
    } else {
      place.height = described ? 0.52 * words.height : words.height - titleHeight;
      words.y += place.height;
      words.height -= place.height;
    }
    const double side = std::min(place.width, (described && !beside ? 0.86 : 1) * place.height);
    art.drawIcon(canvas, card.icon, Rect::fromCenter(place.center(), {side, side}));
  }
  if (!(words.width > 0)) return;

  const bool leftAligned = wide && !card.icon.empty();
  Rect description{words.x, words.y + titleHeight, words.width, words.height - titleHeight};
  const double height = described ? fitDescription(canvas, card.text, description, 0.34 * unit, look) : 0;
  // Upright cards stand side by side, so their titles keep to one line. Other words are centred.
  const double slack = wide || !described ? (description.height - height) / 2 : 0;
  canvas.setTextAlign(leftAligned ? TextAlign::Left : TextAlign::Center);
  if (described) {
    description.y += slack;
    canvas.save();
    canvas.setGlobalAlpha(canvas.globalAlpha() * 0.85);
    canvas.fillParagraph(card.text, description, cardLineHeight);
    canvas.restore();
  }
  if (titleHeight <= 0) return;
  setMenuFont(canvas, look, 0.6 * titleHeight, true);
  canvas.fillText(card.label, leftAligned ? words.x : words.center().x, words.y + slack + 0.72 * titleHeight,
                  words.width);
}

}  // namespace gesso
