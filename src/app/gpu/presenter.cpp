#include "app/gpu/presenter.hpp"

namespace gesso::gpu {

void Presenter::show(const Target& picture, const Destination& to, const ShaderCall* post, double scale) {
  const Driver::Calls gl(driver_);
  gl->BindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
  gl->ClearColor(0, 0, 0, 0);
  gl->Clear(GL_COLOR_BUFFER_BIT);
  gl->Disable(GL_BLEND);
  if (post && shaders_) return stretch(*post, picture.texture, to, scale);
  const auto [top, bottom] = to.rows();
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer.id());
  driver_.beforeCopy();
  gl->BlitFramebuffer(0, 0, picture.texture.width(), picture.texture.height(), to.area.left, top, to.area.right, bottom,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  driver_.check();
}

void Presenter::overlay(const Texture& picture, const Destination& to) {
  constexpr std::string_view vertex = R"(
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4((uv * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
)";
  constexpr std::string_view fragment = R"(
uniform sampler2D picture;
in vec2 uv;
out vec4 result;
void main() {
  vec2 size = vec2(textureSize(picture, 0));
  result = texelFetch(picture, ivec2(min(uv * size, size - 1.0)), 0);
}
)";
  if (overlayProgram_.id() == 0 && !driver_.failed()) overlayProgram_ = linkOwnProgram(driver_, {vertex}, {fragment});
  if (driver_.failed()) return;
  const Driver::Calls gl(driver_);
  gl->Enable(GL_BLEND);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  setViewport(to);
  gl->UseProgram(overlayProgram_.id());
  picture.bind(0);
  gl->DrawArrays(GL_TRIANGLES, 0, 3);
  driver_.check();
}

void Presenter::setViewport(const Destination& to) {
  const Driver::Calls gl(driver_);
  const auto [top, bottom] = to.rows();
  gl->Viewport(to.area.left, std::min(top, bottom), to.area.width(), to.area.height());
}

void Presenter::stretch(const ShaderCall& call, const Texture& picture, const Destination& to, double scale) {
  const auto [top, bottom] = to.rows();
  const Box& area = to.area;
  setViewport(to);
  shaders_->draw(call, picture.id(),
                 {.outputSize = {1.0 * area.width(), 1.0 * area.height()},
                  .upsideDown = top > bottom,
                  .toUser = Transform::scaling({picture.width() / scale, picture.height() / scale}),
                  .scale = scale});
}

}  // namespace gesso::gpu
