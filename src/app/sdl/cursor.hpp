#pragma once

#include "app/sdl/sdl.hpp"
#include "engine/host/window_link.hpp"

namespace gesso::desktop {

/// An image's pixels, `times` as large each way.
SdlPointer<SDL_Surface> surfaceOf(const Image& image, int times);

/// The look of the mouse's cursor, and whether it is captured.
class Cursor {
 public:
  void follow(const WindowWishes& wishes);

 private:
  struct Look {
    CursorShape shape = CursorShape::Default;
    Image image{};
    Vec2 hotspot{};
    int times = 1;

    friend bool operator==(const Look&, const Look&) = default;
  };

  static SdlPointer<SDL_Cursor> make(const Look& look);

  Look look_;
  SdlPointer<SDL_Cursor> cursor_;
  bool captured_ = false;
};

}  // namespace gesso::desktop
