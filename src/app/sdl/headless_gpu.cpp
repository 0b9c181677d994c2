#include "app/sdl/headless_gpu.hpp"

#ifdef __linux__
#include "app/sdl/linux/egl.hpp"
#else
#include "app/sdl/gl_window.hpp"
#endif

namespace gesso::desktop {

Result<std::unique_ptr<gpu::Context>> openHeadlessContext() {
#ifdef __linux__
  Result<std::unique_ptr<gpu::Context>> context = openEglContext(gpu::Api::Es3);
  return context ? std::move(context) : openEglContext(gpu::Api::Core33);
#else
  SDL_SetMainReady();
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return sdlError("no GPU");
  Result<GlWindow> hidden = openGlWindow("gesso", 1, 1, SDL_WINDOW_HIDDEN);
  if (!hidden) return Error{"no GPU: " + hidden.error().message + "; use --renderer cpu"};
  return {std::move(hidden->context)};
#endif
}

Result<std::shared_ptr<Device>> openHeadlessGpu(const gpu::GpuOptions& options) {
  Result<std::unique_ptr<gpu::Context>> context = openHeadlessContext();
  if (!context) return context.error();
  const Result<std::shared_ptr<gpu::Gpu>> opened = gpu::Gpu::open(std::move(*context), options);
  if (!opened) return opened.error();
  return std::shared_ptr<Device>(*opened);
}

}  // namespace gesso::desktop
