#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <gesso/sim/core/result.hpp>

#include <memory>

namespace gesso::desktop {

struct SdlDeleter {
  void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
  void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
  void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
  void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
  void operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }
  void operator()(char* text) const { SDL_free(text); }
  void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
};

template <typename T>
using SdlPointer = std::unique_ptr<T, SdlDeleter>;

inline Error sdlError(const char* what) { return {std::string(what) + ": " + SDL_GetError()}; }

}  // namespace gesso::desktop
