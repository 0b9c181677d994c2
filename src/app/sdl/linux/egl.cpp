#include "app/sdl/linux/egl.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>

namespace gesso::desktop {
namespace {

class EglContext final : public gpu::Context {
 public:
  EglContext(PFNEGLGETPROCADDRESSPROC lookUp, gpu::Api api) : lookUp_(lookUp), api_(api) {}
  EglContext(const EglContext&) = delete;

  // The display stays initialised: it is shared with whatever else in the process uses EGL.
  ~EglContext() override {
    if (!context_) return;
    call<PFNEGLMAKECURRENTPROC>("eglMakeCurrent", display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    call<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext", display_, context_);
  }

  gpu::Api api() const override { return api_; }
  void* find(const char* name) override { return reinterpret_cast<void*>(lookUp_(name)); }

  void* findResetStatus() override { return armed_ ? gpu::resetStatusOf(*this) : nullptr; }

  /// A context like the thread's current one, which tells of a reset. Null if there is none such.
  EGLContext makeArmedTwin() {
    display_ = call<PFNEGLGETCURRENTDISPLAYPROC>("eglGetCurrentDisplay");
    const EGLContext current = call<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    std::array<EGLint, 3> wanted{EGL_CONFIG_ID, 0, EGL_NONE};
    EGLConfig config{};
    EGLint count = 0;
    if (!current || !call<PFNEGLQUERYCONTEXTPROC>("eglQueryContext", display_, current, EGL_CONFIG_ID, &wanted[1]) ||
        !call<PFNEGLCHOOSECONFIGPROC>("eglChooseConfig", display_, wanted.data(), &config, 1, &count) || count != 1)
      return nullptr;
    return create(config, true);
  }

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

  /// Unless a context is `armed`, a driver never says that it is lost. The core profile is the default.
  EGLContext create(EGLConfig config, bool armed) const {
    const bool es = api_ == gpu::Api::Es3;
    const EGLint strategy =
        es ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,       EGL_CONTEXT_MINOR_VERSION, es ? 0 : 3, armed ? strategy : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
    return call<PFNEGLCREATECONTEXTPROC>("eglCreateContext", display_, config, EGL_NO_CONTEXT, +attributes);
  }

  bool tryDisplay(EGLenum platform, void* native) {
    display_ = call<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT", platform, native, nullptr);
    if (!display_ || !call<PFNEGLINITIALIZEPROC>("eglInitialize", display_, nullptr, nullptr)) return false;
    const bool es = api_ == gpu::Api::Es3;
    call<PFNEGLBINDAPIPROC>("eglBindAPI", static_cast<EGLenum>(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    context_ = create(EGL_NO_CONFIG_KHR, true);
    armed_ = context_ != nullptr;
    if (!context_) context_ = create(EGL_NO_CONFIG_KHR, false);
    return context_ &&
           call<PFNEGLMAKECURRENTPROC>("eglMakeCurrent", display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
  }

  PFNEGLGETPROCADDRESSPROC lookUp_;
  gpu::Api api_;
  EGLDisplay display_ = EGL_NO_DISPLAY;
  EGLContext context_ = EGL_NO_CONTEXT;
  bool armed_ = false;
};

PFNEGLGETPROCADDRESSPROC lookUpIn(void* library) {
  return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(library ? dlsym(library, "eglGetProcAddress") : nullptr);
}

}  // namespace

Result<std::unique_ptr<gpu::Context>> openEglContext(gpu::Api api) {
  const std::string advice = "; install libegl1 and a driver for it, or use --renderer cpu";
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  const auto lookUp = lookUpIn(library);
  if (!lookUp) return Error{"no GPU: libEGL.so.1 cannot be loaded" + advice};
  auto context = std::make_unique<EglContext>(lookUp, api);
  if (!context->start()) return Error{"no GPU: EGL gives no context of OpenGL 3.3 or OpenGL ES 3" + advice};
  return {std::move(context)};
}

void* makeArmedEglContext(gpu::Api api) {
  // If SDL has not loaded it, its context is not EGL's.
  void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
  const auto lookUp = lookUpIn(library);
  void* const context = lookUp ? EglContext(lookUp, api).makeArmedTwin() : nullptr;
  if (library) dlclose(library);
  return context;
}

}  // namespace gesso::desktop
