#include <gesso/engine/ui/draw_menu.hpp>

#include <gesso/engine/draw/shapes.hpp>
#include <gesso/sim/anim/interpolate.hpp>
#include <gesso/sim/math/scalar.hpp>

#include "sim/css/scanner.hpp"

#include <algorithm>

namespace gesso {
namespace {

Color faded(Color color, double by) { return color.withAlpha(color.a / 255.0 * by); }

class MenuRowPainter {
 public:
  MenuRowPainter(Canvas& canvas, const Menu& menu, int index, const MenuLook& look)
      : canvas_(canvas),
        menu_(menu),
        row_(menu.rows()[index]),
        look_(look),
        box_(menu.rowBounds(index)),
        control_(menu.controlBounds(index)),
        unit_(box_.height),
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
    drawPlate();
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
    canvas_.setFont((bold ? "bold " : "") + css::formatNumber(size * unit_) + "px " + std::string(look_.family));
    baseline_ = middle_ + 0.35 * size * unit_;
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

  void drawPlate() {
    const bool sunk = focused_ && menu_.held() && row_.kind != MenuRowKind::Slider;
    const Rect plate = box_.grown(unit_ * (sunk ? -0.02 : 0.04 * row_.highlight));
    const Color color = lerp(look_.row, look_.accent, row_.highlight);
    fillBox(canvas_, plate, faded(color, row_.enabled ? 1 : 0.55), look_.cornerRadius);
    canvas_.setStrokeStyle(faded(look_.text, lerp(0.1, 0.45, row_.highlight)));
    canvas_.setLineWidth(unit_ / 36);
    canvas_.stroke();
  }

  void drawToggle() {
    const Rect track = strip(control_.right() - unit_, unit_, 0.52 * unit_);
    const double radius = track.height / 2;
    fillBox(canvas_, track, lerp(faded(ink_, 0.25), mark_, row_.amount), radius);
    const Vec2 knob{lerp(track.x + radius, track.right() - radius, smoothstep(0, 1, row_.amount)), middle_};
    fillCircle(canvas_, knob, 0.76 * radius, lerp(ink_, look_.accent, row_.amount * row_.highlight));
  }

  void drawSlider() {
    const double thickness = 0.13 * unit_;
    const double filled = control_.width * row_.amount;
    fillBox(canvas_, strip(control_.x, control_.width, thickness), faded(ink_, 0.25), thickness / 2);
    fillBox(canvas_, strip(control_.x, filled, thickness), mark_, thickness / 2);
    fillCircle(canvas_, {control_.x + filled, middle_}, unit_ * (focused_ && menu_.held() ? 0.24 : 0.2), ink_);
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
    fillBox(canvas_, well, editing_ ? look_.row.withAlpha(1) : faded(ink_, 0.14), look_.cornerRadius / 2);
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
      fillBox(canvas_, cap, faded(ink_, 0.18), look_.cornerRadius / 2);
      write(keyLabel(key), cap.grown(-0.1 * unit_ * fit), TextAlign::Center, ink_);
      x = cap.right() + gap * fit;
    }
  }

  Canvas& canvas_;
  const Menu& menu_;
  const MenuRow& row_;
  const MenuLook& look_;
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

void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look) {
  const int count = static_cast<int>(menu.rows().size());
  if (count == 0) return;
  const Rect view = menu.view();
  const Rect first = menu.rowBounds(0);
  const double content = menu.rowBounds(count - 1).bottom() - first.y;
  const Rect shown = view.grown(first.height / 12);
  canvas.save();
  canvas.setGlobalAlpha(canvas.globalAlpha() * smoothstep(0, 0.1, menu.age()));
  canvas.setTextBaseline(TextBaseline::Alphabetic);
  canvas.setLineCap(LineCap::Round);
  canvas.setLineJoin(LineJoin::Round);
  if (content > view.height + 0.5) {
    const double part = view.height / content;
    const Rect thumb{shown.right() + 4, view.y + (view.y - first.y) * part, 4, view.height * part};
    fillBox(canvas, {thumb.x, view.y, thumb.width, view.height}, look.row, 2);
    fillBox(canvas, thumb, look.accent, 2);
    canvas.beginPath();
    canvas.rect(shown.x, shown.y, shown.width, shown.height);
    canvas.clip();
  }
  for (int index = 0; index < count; ++index) {
    if (menu.rowBounds(index).bottom() < shown.y || menu.rowBounds(index).y > shown.bottom()) continue;
    canvas.save();
    MenuRowPainter(canvas, menu, index, look).draw();
    canvas.restore();
  }
  canvas.restore();
}

}  // namespace gesso
