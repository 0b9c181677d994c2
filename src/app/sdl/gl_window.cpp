#include "app/sdl/gl_window.hpp"

#ifdef __linux__
#include "app/sdl/linux/egl.hpp"
#endif

namespace gesso::desktop {
namespace {

class WindowContext final : public gpu::Context {
 public:
  WindowContext(std::shared_ptr<SDL_Window> window, SDL_GLContext context, gpu::Api api)
      : window_(std::move(window)), context_(context), api_(api) {}
  WindowContext(const WindowContext&) = delete;
  ~WindowContext() override { SDL_GL_DeleteContext(context_); }

  gpu::Api api() const override { return api_; }
  void* find(const char* name) override { return SDL_GL_GetProcAddress(name); }
  void* findResetStatus() override { return gpu::resetStatusOf(*this); }

 private:
  std::shared_ptr<SDL_Window> window_;
  SDL_GLContext context_;
  gpu::Api api_;
};

void askFor(gpu::Api api) {
  const bool es = api == gpu::Api::Es3;
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
  // macOS gives a core context only if it is forward compatible.
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, es ? 0 : SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, SDL_GL_CONTEXT_RESET_LOSE_CONTEXT);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
}

/// `context`, or one in its place that tells when it is lost.
SDL_GLContext armed([[maybe_unused]] SDL_Window* window, SDL_GLContext context, [[maybe_unused]] gpu::Api api) {
#ifdef __linux__
  if (void* twin = makeArmedEglContext(api)) {
    if (SDL_GL_MakeCurrent(window, twin) == 0) std::swap(twin, context);
    SDL_GL_DeleteContext(twin);
    // Deleting a context may leave none current.
    SDL_GL_MakeCurrent(window, nullptr);
    SDL_GL_MakeCurrent(window, context);
  }
#endif
  return context;
}

}  // namespace

Result<std::unique_ptr<gpu::Context>> openGlContext(const std::shared_ptr<SDL_Window>& window, gpu::Api api) {
  askFor(api);
  SDL_GLContext context = window ? SDL_GL_CreateContext(window.get()) : nullptr;
  if (!context) return sdlError("there is no context of OpenGL 3.3 or OpenGL ES 3");
  return {std::make_unique<WindowContext>(window, armed(window.get(), context, api), api)};
}

Result<GlWindow> openGlWindow(const char* title, int width, int height, Uint32 flags) {
  Error failure;
  // The API decides which library SDL makes the window with, so each try needs a new one.
  for (const gpu::Api api : {gpu::Api::Core33, gpu::Api::Es3}) {
    askFor(api);
    const std::shared_ptr<SDL_Window> window = SdlPointer<SDL_Window>(SDL_CreateWindow(
        title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags | SDL_WINDOW_OPENGL));
    Result<std::unique_ptr<gpu::Context>> context = openGlContext(window, api);
    if (context) return GlWindow{window, *std::move(context)};
    if (failure.message.empty()) failure = context.error();
  }
  return failure;
}

}  // namespace gesso::desktop
