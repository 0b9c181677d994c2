#pragma once

#include "app/gpu/gl.hpp"
#include "app/sdl/sdl.hpp"

namespace gesso::desktop {

struct GlWindow {
  std::shared_ptr<SDL_Window> window;
  std::unique_ptr<gpu::Context> context;  ///< It keeps the window open too.
};

/// A window with a context of OpenGL 3.3 core, or else of OpenGL ES 3. SDL's video must be running.
Result<GlWindow> openGlWindow(const char* title, int width, int height, Uint32 flags);
/// Another context for such a window, of the API that its first had.
Result<std::unique_ptr<gpu::Context>> openGlContext(const std::shared_ptr<SDL_Window>& window, gpu::Api api);

}  // namespace gesso::desktop
