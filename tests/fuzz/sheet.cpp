#include <gesso/canvas/context/canvas.hpp>
#include <gesso/engine/sprites/sprite_sheet.hpp>

#include "fuzz.hpp"
#include "two_files.hpp"

void fuzz(std::string_view input) {
  using namespace gesso;
  const std::optional<TwoFiles> files = TwoFiles::from(input);
  if (!files) return;
  const Result<SpriteSheet> sheet = decodeSheet(files->bytes, files->path);
  if (!sheet) return;
  Canvas canvas(24, 24, {.threads = 1});
  for (const SheetSlice& slice : sheet->slices()) sheet->drawSlice(canvas, slice.name, {1, 1, 20, 3});
  for (const SheetTag& tag : sheet->tags()) {
    SheetAnimation animation(*sheet, tag.name);
    for (const double dt : {0.0, 0.13, 1e9}) {
      animation.update(dt);
      GESSO_ASSERT(animation.frame() < std::ssize(sheet->frames()), "an animation left its sheet");
      sheet->draw(canvas, animation.frame(), {12, 12});
    }
  }
  canvas.flush();
}
