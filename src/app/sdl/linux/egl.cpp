#include "platform/desktop/egl.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>

namespace gesso::desktop {
namespace {

class EglContext final : public gpu::Context {
 public:
  explicit EglContext(PFNEGLGETPROCADDRESSPROC lookUp) : lookUp_(lookUp) {}
  EglContext(const EglContext&) = delete;

  // The display stays initialised: it is shared with whatever else in the process uses EGL.
  ~EglContext() override {
    if (!context_) return;
    call<PFNEGLMAKECURRENTPROC>("eglMakeCurrent", display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    call<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext", display_, context_);
  }

  void* find(const char* name) override { return reinterpret_cast<void*>(lookUp_(name)); }

  /// Tries Mesa's surfaceless platform, and then each device, which is how other vendors' drivers do without a display.
  bool start() {
    if (tryDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) return true;
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    call<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT", static_cast<EGLint>(devices.size()), devices.data(), &count);
    for (EGLint i = 0; i < count; ++i) {
      if (tryDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i])) return true;
    }
    return false;
  }

 private:
  /// Gives zero if there is no such function.
  template <typename Function, typename... Arguments>
  std::invoke_result_t<Function, Arguments...> call(const char* name, Arguments... arguments) const {
    const auto function = reinterpret_cast<Function>(lookUp_(name));
    return function ? function(arguments...) : std::invoke_result_t<Function, Arguments...>{};
  }

  bool tryDisplay(EGLenum platform, void* native) {
    display_ = call<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT", platform, native, nullptr);
    if (!display_ || !call<PFNEGLINITIALIZEPROC>("eglInitialize", display_, nullptr, nullptr)) return false;
    call<PFNEGLBINDAPIPROC>("eglBindAPI", EGLenum{EGL_OPENGL_ES_API});
    constexpr EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    context_ = call<PFNEGLCREATECONTEXTPROC>("eglCreateContext", display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, +version);
    return context_ &&
           call<PFNEGLMAKECURRENTPROC>("eglMakeCurrent", display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

  PFNEGLGETPROCADDRESSPROC lookUp_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
};

}  // namespace

Result<std::unique_ptr<gpu::Context>> openHeadlessContext() {
  const std::string advice = "; install libegl1 and a driver for it, or use --renderer cpu";
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  const auto lookUp =
      reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(library ? dlsym(library, "eglGetProcAddress") : nullptr);
  if (!lookUp) return Error{"no GPU: libEGL.so.1 cannot be loaded" + advice};
  auto context = std::make_unique<EglContext>(lookUp);
  if (!context->start()) return Error{"no GPU: EGL gives no OpenGL ES 3 context" + advice};
  return {std::move(context)};
}

Result<std::shared_ptr<Device>> openHeadlessGpu(const gpu::GpuOptions& options) {
  Result<std::unique_ptr<gpu::Context>> context = openHeadlessContext();
  if (!context) return context.error();
  const Result<std::shared_ptr<gpu::Gpu>> opened = gpu::Gpu::open(std::move(*context), options);
  if (!opened) return opened.error();
  return std::shared_ptr<Device>(*opened);
}

}  // namespace gesso::desktop
