#include <gesso/engine/ui/draw_menu.hpp>

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/core/warning.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "engine/ui/menu_art.hpp"
#include "sim/css/scanner.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

decltype(&drawCardFace) cardPainter = nullptr;

Color faded(Color color, double by) { return color.withAlpha(color.a / 255.0 * by); }

class MenuRowPainter {
 public:
  MenuRowPainter(Canvas& canvas, const Menu& menu, int index, const MenuLook& look, const MenuArt& art)
      : canvas_(canvas),
        menu_(menu),
        row_(menu.rows()[index]),
        look_(look),
        art_(art),
        index_(index),
        box_(menu.rowBounds(index)),
        control_(menu.controlBounds(index)),
        unit_(menu.options().rowHeight),
        middle_(box_.center().y),
        focused_(index == menu.focus()),
        editing_(focused_ && menu.editing()),
        ink_(faded(lerp(look.text, look.focusedText, row_.highlight), row_.enabled ? 1 : 0.4)),
        mark_(lerp(look.accent, look.focusedText, row_.highlight)) {}

  void draw() {
    if (row_.kind == MenuRowKind::Label) {
      setFont(0.38, false);
      return write(row_.label, box_, TextAlign::Center, faded(look_.text, 0.8));
    }
    if (row_.kind == MenuRowKind::Tabs) return drawTabs();
    if (row_.kind == MenuRowKind::Card) return drawCard();
    drawPlate(&MenuSkin::row, &MenuSkin::focusedRow);
    setFont(0.42, row_.kind == MenuRowKind::Button);
    if (row_.kind == MenuRowKind::Button) return write(row_.label, box_.grown(-0.3 * unit_), TextAlign::Center, ink_);
    const double left = box_.x + 0.4 * unit_;
    const double right = row_.kind == MenuRowKind::Toggle ? control_.right() - unit_ : control_.x;
    write(row_.label, {left, 0, right - left - 0.3 * unit_}, TextAlign::Left, ink_);
    switch (row_.kind) {
      case MenuRowKind::Toggle: return drawToggle();
      case MenuRowKind::Slider: return drawSlider();
      case MenuRowKind::Choice: return drawChoice();
      case MenuRowKind::TextField: return drawField();
      default: return drawKeys();
    }
  }

 private:
  void setFont(double size, bool bold) {
    // Rounded one by one, sizes that are a shade apart could come out at one and at two times a pixel font's.
    if (look_.pixelSize > 0) size = 0.42;
    setMenuFont(canvas_, look_, size * unit_, bold);
    baseline_ = middle_ + 0.35 * menuFontSize(look_, size * unit_);
  }

  /// On the row's middle line, within the left and right of `place`.
  void write(std::string_view text, const Rect& place, TextAlign align, Color color) {
    if (!(place.width > 0)) return;
    const double x = align == TextAlign::Left ? place.x : align == TextAlign::Right ? place.right() : place.center().x;
    canvas_.setTextAlign(align);
    canvas_.setFillStyle(color);
    canvas_.fillText(text, x, baseline_, place.width);
  }

  Rect strip(double left, double width, double height) const { return {left, middle_ - height / 2, width, height}; }

  /// False if the skin has no such part.
  bool drawPart(MenuPart part, const Rect& box, double alpha = 1) {
    return art_.drawPart(canvas_, part, box, alpha * (row_.enabled ? 1 : 0.55));
  }

  void drawPlate(MenuPart plain, MenuPart focused) {
    const bool sunk = focused_ && menu_.held() && row_.kind != MenuRowKind::Slider;
    const Rect plate = box_.grown(unit_ * (sunk ? -0.02 : 0.04 * row_.highlight));
    // Slices keep their size, since pixel art would shimmer.
    if (drawPart(plain, box_)) return drawFocus(focused, box_);
    fillPlate(plate, lerp(look_.row, look_.accent, row_.highlight), row_.highlight);
    drawPart(focused, box_, row_.highlight);
  }

  /// Over a slice. The focus must show, so a skin with no part for it gets an outline.
  void drawFocus(MenuPart focused, const Rect& box) {
    if (row_.highlight <= 0 || drawPart(focused, box, row_.highlight)) return;
    strokeBox(canvas_, box, faded(look_.accent, row_.highlight), unit_ / 14, look_.cornerRadius);
  }

  void fillPlate(const Rect& plate, Color color, double highlight) {
    fillBox(canvas_, plate, faded(color, row_.enabled ? 1 : 0.55), look_.cornerRadius);
    canvas_.setStrokeStyle(faded(look_.text, lerp(0.1, 0.45, highlight)));
    canvas_.setLineWidth(unit_ / 36);
    canvas_.stroke();
  }

  void drawCard() {
    drawPlate(&MenuSkin::card, &MenuSkin::focusedCard);
    canvas_.setFillStyle(lerp(look_.text, look_.focusedText, row_.highlight));
    if (!row_.enabled) canvas_.setGlobalAlpha(canvas_.globalAlpha() * 0.4);
    if (cardPainter) cardPainter(canvas_, row_, box_, unit_, look_, art_);
  }

  void drawTabs() {
    setFont(0.4, true);
    for (int tab = 0; tab < std::ssize(row_.tabs); ++tab) {
      const Rect box = menu_.tabBounds(index_, tab);
      const bool open = tab == row_.tab;
      if (open) {
        drawOpenTab(box);
      } else if (!drawPart(&MenuSkin::tab, box)) {
        fillBox(canvas_, box, faded(look_.row, 0.6), look_.cornerRadius);
      }
      write(row_.tabs[tab], box.grown(-0.3 * unit_), TextAlign::Center, open ? ink_ : faded(look_.text, 0.6));
    }
  }

  void drawOpenTab(const Rect& box) {
    if (drawPart(&MenuSkin::openTab, box)) return drawFocus(&MenuSkin::focusedTab, box);
    if (!drawPart(&MenuSkin::tab, box)) fillPlate(box, lerp(look_.row, look_.accent, row_.highlight), row_.highlight);
    drawPart(&MenuSkin::focusedTab, box, row_.highlight);
    const Vec2 underline{box.center().x, box.bottom() - 0.14 * unit_};
    fillBox(canvas_, Rect::fromCenter(underline, {box.width / 2, 0.07 * unit_}), mark_, 0.035 * unit_);
  }

  void drawWell(const Rect& box, Color color, double cornerRadius) {
    if (!drawPart(&MenuSkin::well, box)) fillBox(canvas_, box, color, cornerRadius);
  }

  void drawKnob(Vec2 center, double radius, Color color) {
    if (drawPart(&MenuSkin::knob, Rect::fromCenter(center, Vec2{2.5, 2.5} * radius))) return;
    fillCircle(canvas_, center, radius, color);
  }

  void drawToggle() {
    const Rect track = strip(control_.right() - unit_, unit_, 0.52 * unit_);
    const double radius = track.height / 2;
    if (!drawPart(&MenuSkin::well, track)) {
      fillBox(canvas_, track, lerp(faded(ink_, 0.25), mark_, row_.amount), radius);
      drawPart(&MenuSkin::fill, track, row_.amount);
    } else if (!drawPart(&MenuSkin::fill, track, row_.amount)) {
      fillBox(canvas_, track, faded(mark_, row_.amount), radius);
    }
    const Vec2 knob{lerp(track.x + radius, track.right() - radius, smoothstep(0, 1, row_.amount)), middle_};
    drawKnob(knob, 0.76 * radius, lerp(ink_, look_.accent, row_.amount * row_.highlight));
  }

  void drawSlider() {
    const double thickness = 0.13 * unit_;
    const double filled = control_.width * row_.amount;
    const double sliceThickness = 0.3 * unit_;  // Room for a border.
    if (!drawPart(&MenuSkin::well, strip(control_.x, control_.width, sliceThickness))) {
      fillBox(canvas_, strip(control_.x, control_.width, thickness), faded(ink_, 0.25), thickness / 2);
    }
    if (!drawPart(&MenuSkin::fill, strip(control_.x, filled, sliceThickness))) {
      fillBox(canvas_, strip(control_.x, filled, thickness), mark_, thickness / 2);
    }
    const Vec2 knob{control_.x + filled, middle_};
    if (editing_) fillCircle(canvas_, knob, 0.38 * unit_, faded(ink_, 0.35));
    drawKnob(knob, unit_ * (focused_ && menu_.held() ? 0.24 : 0.2), ink_);
    setFont(0.36, false);
    write(row_.text, {control_.right() + 0.3 * unit_, 0, 1.05 * unit_}, TextAlign::Right, ink_);
  }

  void drawChoice() {
    write(row_.text, control_.grown(-0.4 * unit_), TextAlign::Center, ink_);
    canvas_.beginPath();
    for (const double side : {-1, 1}) {
      const double tip = control_.center().x + side * (control_.width / 2 - 0.05 * unit_);
      canvas_.moveTo(tip - side * 0.14 * unit_, middle_ - 0.14 * unit_);
      canvas_.lineTo(tip, middle_);
      canvas_.lineTo(tip - side * 0.14 * unit_, middle_ + 0.14 * unit_);
    }
    canvas_.setStrokeStyle(mark_);
    canvas_.setLineWidth(0.06 * unit_);
    canvas_.stroke();
  }

  void drawField() {
    const Rect well = strip(control_.x, control_.width, 0.7 * unit_);
    drawWell(well, editing_ ? look_.row.withAlpha(1) : faded(ink_, 0.14), look_.cornerRadius / 2);
    const Rect inner = well.grown(-0.18 * unit_);
    if (!editing_) return write(row_.text, inner, TextAlign::Left, ink_);

    const double caret = canvas_.measureText(std::string_view(row_.text).substr(0, menu_.caret())).width;
    const double left = inner.x - std::max(0.0, caret - inner.width);
    canvas_.beginPath();
    canvas_.rect(inner.x - 2, well.y, inner.width + 6, well.height);
    canvas_.clip();
    write(row_.text, {left, 0, 1e9}, TextAlign::Left, look_.text);
    if (wrap(menu_.editTime(), 0, 1) < 0.6) fillBox(canvas_, strip(left + caret, unit_ / 22, unit_ / 2), look_.text);
  }

  void drawKeys() {
    setFont(0.32, false);
    if (editing_) {
      const double left = 1 - menu_.editTime() / Menu::bindingTimeout;
      write(look_.waitingForKey, control_, TextAlign::Center, ink_);
      return fillBox(canvas_, {control_.x, middle_ + 0.3 * unit_, control_.width * left, unit_ / 18}, ink_);
    }
    const double gap = 0.12 * unit_;
    const auto capWidth = [&](Key key) {
      return std::max(0.6 * unit_, canvas_.measureText(keyLabel(key)).width + 0.34 * unit_);
    };
    double width = -gap;
    for (const Key key : row_.keys) width += capWidth(key) + gap;
    if (row_.keys.empty()) return write("—", control_, TextAlign::Right, ink_);
    const double fit = std::min(1.0, control_.width / width);
    double x = control_.right() - width * fit;
    for (const Key key : row_.keys) {
      const Rect cap = strip(x, capWidth(key) * fit, 0.6 * unit_);
      drawWell(cap, faded(ink_, 0.18), look_.cornerRadius / 2);
      write(keyLabel(key), cap.grown(-0.1 * unit_ * fit), TextAlign::Center, ink_);
      x = cap.right() + gap * fit;
    }
  }

  Canvas& canvas_;
  const Menu& menu_;
  const MenuRow& row_;
  const MenuLook& look_;
  const MenuArt& art_;
  int index_;
  Rect box_;
  Rect control_;
  double unit_;
  double middle_;
  double baseline_ = 0;
  bool focused_;
  bool editing_;
  Color ink_;
  Color mark_;  // The accent, or on the accent its opposite.
};

}  // namespace

bool detail::linkMenuCards() {
  cardPainter = drawCardFace;
  return true;
}

double menuFontSize(const MenuLook& look, double size) {
  return look.pixelSize > 0 ? look.pixelSize * std::max(1.0, std::round(size / look.pixelSize)) : size;
}

void setMenuFont(Canvas& canvas, const MenuLook& look, double size, bool bold) {
  canvas.setFont((bold ? "bold " : "") + css::formatNumber(menuFontSize(look, size)) + "px " +
                 std::string(look.family));
}

void MenuArt::drawIcon(Canvas& /*canvas*/, std::string_view /*icon*/, const Rect& /*box*/) const {
  warnOnce("drawMenu: a card has an icon, so give it a MenuSkin with a sheet or a `drawIcon`");
}

void paintMenu(Canvas& canvas, const Menu& menu, const MenuLook& look, const MenuArt& art) {
  const int count = static_cast<int>(menu.rows().size());
  if (count == 0) return;
  const auto drawRow = [&](int index) {
    canvas.save();
    MenuRowPainter(canvas, menu, index, look, art).draw();
    canvas.restore();
  };
  canvas.save();
  canvas.setGlobalAlpha(canvas.globalAlpha() * smoothstep(0, 0.1, menu.age()));
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  canvas.setLineCap(LineCap::Round);
  canvas.setLineJoin(LineJoin::Round);
  art.drawPanel(canvas, menu.view());
  const int first = menu.rows().front().kind == MenuRowKind::Tabs ? 1 : 0;
  if (first == 1) drawRow(0);

  const Rect view = menu.scrollView();
  const Rect shown = view.grown(menu.options().rowHeight / 12);
  double top = view.y;
  double bottom = view.y;
  for (int index = first; index < count; ++index) {
    top = std::min(top, menu.rowBounds(index).y);
    bottom = std::max(bottom, menu.rowBounds(index).bottom());
  }
  if (bottom - top > view.height + 0.5) {
    const double part = view.height / (bottom - top);
    const Rect thumb{shown.right() + 4, view.y + (view.y - top) * part, 4, view.height * part};
    fillBox(canvas, {thumb.x, view.y, thumb.width, view.height}, look.row, 2);
    fillBox(canvas, thumb, look.accent, 2);
    canvas.beginPath();
    canvas.rect(shown.x, shown.y, shown.width, shown.height);
    canvas.clip();
  }
  for (int index = first; index < count; ++index) {
    if (overlaps(menu.rowBounds(index), shown)) drawRow(index);
  }
  canvas.restore();
}

void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look) { paintMenu(canvas, menu, look, MenuArt()); }

}  // namespace gesso
