#include "app/web/webgl.hpp"

#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>

#include "system/web/bridge.hpp"

// clang-format off
EM_JS_DEPS(gesso_webgl, "$GL");
EM_JS(void, gessoUseWebGl, (), { GL.makeContextCurrent(GL.registerContext(Module.webGl(), { majorVersion: 2 })); });
// clang-format on

namespace gesso::web {
namespace {

using NamedFunction = std::pair<const char*, void*>;
#define GESSO_GL_FIND(function) {"gl" #function, reinterpret_cast<void*>(gl##function)},

std::string rendererName;

// `linkShaders` sets both. Without `volatile`, the compiler would name the maker's one value wherever it is read.
std::span<const NamedFunction> shaderFunctions;
volatile decltype(gpu::GpuOptions::makeShaders) shaderMaker = nullptr;

std::unique_ptr<gpu::Shaders> makeLinkedShaders(gpu::Driver& driver) {
  return shaderMaker ? shaderMaker(driver) : nullptr;
}

/// WebGL's own answer hides the name.
const GLubyte* getRendererName(GLenum which) {
  return which == GL_RENDERER ? reinterpret_cast<const GLubyte*>(rendererName.c_str()) : nullptr;
}

class WebGlContext final : public gpu::Context {
 public:
  /// Emscripten's own look-up would link every function of WebGL.
  void* find(const char* name) override {
    const std::string_view wanted = name;
    if (wanted == "glGetString") return reinterpret_cast<void*>(getRendererName);
    static const NamedFunction functions[] = {GESSO_GL_FUNCTIONS(GESSO_GL_FIND)};
    for (const std::span<const NamedFunction> list : {std::span<const NamedFunction>(functions), shaderFunctions}) {
      for (const auto& [each, function] : list) {
        if (each == wanted) return function;
      }
    }
    return nullptr;
  }

  /// `glGetError` would wait for the GPU's process.
  GLenum status(const gpu::Gl& /*gl*/) override {
    constexpr GLenum contextLost = 0x0507;
    return call("isWebGlLost").flag() ? contextLost : GL_NO_ERROR;
  }
};

}  // namespace

Result<std::shared_ptr<gpu::Gpu>> openWebGl(bool hardwareOnly) {
  Values reply = call("openWebGl", hardwareOnly);
  if (!reply.more()) return Error{"no GPU: this browser has no WebGL 2"};
  rendererName = reply.text();
  if (hardwareOnly && gpu::isSoftwareRenderer(rendererName)) return Error{"no GPU: there is only " + rendererName};
  gessoUseWebGl();
  return gpu::Gpu::open(std::make_unique<WebGlContext>(), {.checked = hardwareOnly, .makeShaders = makeLinkedShaders});
}

}  // namespace gesso::web

void gesso::detail::linkShaders() {
  static const web::NamedFunction functions[] = {GESSO_GL_SHADER_FUNCTIONS(GESSO_GL_FIND)};
  web::shaderFunctions = functions;
  web::shaderMaker = gpu::makeShaders;
}

#undef GESSO_GL_FIND
