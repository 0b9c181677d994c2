#include "app/sdl/cursor.hpp"

namespace gesso::desktop {

SdlPointer<SDL_Surface> surfaceOf(const Image& image, int times) {
  ImageData pixels = image.toImageData();
  const SdlPointer<SDL_Surface> view(SDL_CreateRGBSurfaceWithFormatFrom(
      pixels.data().data(), image.width(), image.height(), 32, 4 * image.width(), SDL_PIXELFORMAT_RGBA32));
  SdlPointer<SDL_Surface> copy(
      SDL_CreateRGBSurfaceWithFormat(0, times * image.width(), times * image.height(), 32, SDL_PIXELFORMAT_RGBA32));
  SDL_SetSurfaceBlendMode(view.get(), SDL_BLENDMODE_NONE);
  SDL_BlitScaled(view.get(), nullptr, copy.get(), nullptr);
  return copy;
}

SdlPointer<SDL_Cursor> Cursor::make(const Look& look) {
  // In the order of CursorShape.
  constexpr SDL_SystemCursor shapes[] = {
      SDL_SYSTEM_CURSOR_ARROW,     SDL_SYSTEM_CURSOR_ARROW,   SDL_SYSTEM_CURSOR_HAND, SDL_SYSTEM_CURSOR_IBEAM,
      SDL_SYSTEM_CURSOR_CROSSHAIR, SDL_SYSTEM_CURSOR_SIZEALL, SDL_SYSTEM_CURSOR_WAIT, SDL_SYSTEM_CURSOR_NO,
      SDL_SYSTEM_CURSOR_SIZEWE,    SDL_SYSTEM_CURSOR_SIZENS};
  if (look.image.empty()) return SdlPointer<SDL_Cursor>(SDL_CreateSystemCursor(shapes[static_cast<int>(look.shape)]));
  const auto place = [&](double at, int side) {
    return std::min(static_cast<int>(at * look.times), side * look.times - 1);
  };
  return SdlPointer<SDL_Cursor>(SDL_CreateColorCursor(surfaceOf(look.image, look.times).get(),
                                                      place(look.hotspot.x, look.image.width()),
                                                      place(look.hotspot.y, look.image.height())));
}

void Cursor::follow(const WindowWishes& wishes) {
  if (std::exchange(captured_, wishes.cursorCaptured) != wishes.cursorCaptured) {
    SDL_SetRelativeMouseMode(captured_ ? SDL_TRUE : SDL_FALSE);
  }
  Look look{wishes.cursor, wishes.cursorImage, wishes.hotspot};
  if (!look.image.empty()) {
    constexpr int largestSide = 256;
    const int most = largestSide / std::max(look.image.width(), look.image.height());
    look.times = static_cast<int>(std::clamp<double>(std::round(wishes.cursorScale), 1, most));
  }
  if (look == look_) return;
  look_ = look;
  SdlPointer<SDL_Cursor> made = make(look);
  SDL_SetCursor(made ? made.get() : SDL_GetDefaultCursor());
  cursor_ = std::move(made);
  SDL_ShowCursor(look.shape == CursorShape::None ? SDL_DISABLE : SDL_ENABLE);
}

}  // namespace gesso::desktop
