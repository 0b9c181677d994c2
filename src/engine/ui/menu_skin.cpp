// A menu's pictures, from the slices and frames of a sheet.

#include <gesso/engine/ui/draw_menu.hpp>

#include "engine/sprites/picture.hpp"
#include "engine/ui/menu_art.hpp"
#include "sim/math/checks.hpp"

#include <algorithm>
#include <cmath>

namespace gesso {
namespace {

class SkinArt : public MenuArt {
 public:
  explicit SkinArt(const MenuSkin& skin) : skin_(skin) {
    if (expect(skin.scale > 0 && isFinite(skin.scale), "MenuSkin: its scale must be above 0")) scale_ = skin.scale;
  }

  void drawPanel(Canvas& canvas, const Rect& view) const override {
    drawPart(canvas, &MenuSkin::panel, view.grown(skin_.padding), 1);
  }

  bool drawPart(Canvas& canvas, MenuPart part, const Rect& box, double alpha) const override {
    const std::string_view name = skin_.*part;
    if (name.empty()) return false;
    if (!skin_.sheet.findSlice(name)) {
      warnOnce("MenuSkin: its sheet has no slice \"" + std::string(name) + '"');
      return false;
    }
    if (alpha <= 0) return true;
    canvas.save();
    canvas.scale(scale_, scale_);
    skin_.sheet.drawSlice(canvas, name, {box.x / scale_, box.y / scale_, box.width / scale_, box.height / scale_}, {},
                          Color(255, 255, 255).withAlpha(alpha));
    canvas.restore();
    return true;
  }

  void drawIcon(Canvas& canvas, std::string_view icon, const Rect& box) const override {
    if (skin_.drawIcon) {
      canvas.save();
      skin_.drawIcon(canvas, icon, box);
      return canvas.restore();
    }
    const SheetSlice* const slice = skin_.sheet.findSlice(icon);
    const std::optional<int> index = slice ? slice->frame : skin_.sheet.findFrame(icon);
    if (!index) return warnOnce("MenuSkin: its sheet has no slice or frame \"" + std::string(icon) + '"');
    const SheetFrame* const frame = sprites::frameOrWarn(skin_.sheet, *index);
    if (!frame) return;
    const Rect part = slice ? slice->bounds : Rect{0, 0, frame->size.x, frame->size.y};
    if (!(part.width > 0 && part.height > 0)) return;
    double zoom = std::min(box.width / part.width, box.height / part.height);
    if (zoom > 1 && !canvas.imageSmoothingEnabled()) zoom = std::floor(zoom);  // Pixel art keeps even pixels.
    const Transform placement = Transform::translation(box.center()) * Transform::scaling({zoom, zoom}) *
                                Transform::translation(-part.center());
    sprites::Picture::of(*frame).cropped(part).draw(canvas, placement, {255, 255, 255});
  }

 private:
  const MenuSkin& skin_;
  double scale_ = 1;
};

}  // namespace

void drawMenu(Canvas& canvas, const Menu& menu, const MenuLook& look, const MenuSkin& skin) {
  paintMenu(canvas, menu, look, SkinArt(skin));
}

}  // namespace gesso
