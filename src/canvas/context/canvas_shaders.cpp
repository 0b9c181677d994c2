// Shaders on a canvas's drawing, and over its frame.

#include "canvas/context/canvas_impl.hpp"
#include "canvas/context/shader_host.hpp"

namespace gesso {
namespace {

constexpr double maxShaderReach = 1024;

std::shared_ptr<const ShaderCall> callOf(const Shader& shader, std::vector<Uniform> uniforms, double reach,
                                         bool smooth) {
  if (shader.empty()) return nullptr;
  return std::make_shared<ShaderCall>(
      ShaderCall{ShaderAccess::data(shader), std::move(uniforms), reach, ShaderHost::local().time, smooth});
}

}  // namespace

bool Canvas::Impl::readyFor(const ShaderCall& call) {
  ShaderHost& host = ShaderHost::local();
  if (observer) warnOnce("a trace cannot hold a shader, so it shows the drawing without " + call.shader->name);
  if (Device* found = device() ? nullptr : host.findDevice()) moveTo(*found);
  if (!device()) {
    if (!host.unseen) host.omit({call.shader->name + " is left out, as it needs OpenGL: " + host.lack});
    return false;
  }
  const Result<void> compiled = device()->compile(call.shader);
  if (!compiled) host.omit(compiled.error());
  return static_cast<bool>(compiled);
}

void Canvas::setShader(const Shader& shader, std::vector<Uniform> uniforms, double reach) {
  if (reach >= 0 || Impl::refuse("setShader", "the reach is negative or not a number"))
    impl_->state.shader = callOf(shader, std::move(uniforms), std::min(reach, maxShaderReach), impl_->state.smoothing);
}

void Canvas::setPostShader(const Shader& shader, std::vector<Uniform> uniforms) {
  impl_->postShader = callOf(shader, std::move(uniforms), 0, impl_->state.smoothing);
}

void CanvasAccess::endFrame(Canvas& canvas) {
  Canvas::Impl& impl = *canvas.impl_;
  if (!impl.layers.empty()) warnOnce("a frame has ended inside a layer; is an endLayer missing?");
  while (!impl.layers.empty()) canvas.endLayer();
  if (impl.postShader && !impl.readyFor(*impl.postShader)) impl.postShader.reset();
}

const ShaderCall* CanvasAccess::postShader(const Canvas& canvas) { return canvas.impl_->postShader.get(); }

}  // namespace gesso
