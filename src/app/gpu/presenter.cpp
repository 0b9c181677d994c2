#include "app/gpu/presenter.hpp"

namespace gesso::gpu {

void Presenter::show(const Target& picture, const Destination& to, const ShaderCall* post, double scale) {
  const Driver::Calls gl(driver_);
  gl->BindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
  gl->ClearColor(0, 0, 0, 0);
  gl->Clear(GL_COLOR_BUFFER_BIT);
  gl->Disable(GL_BLEND);
  if (post) return stretch(*post, picture.texture, to, scale);
  const auto [top, bottom] = to.rows();
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer.id());
  driver_.beforeCopy();
  gl->BlitFramebuffer(0, 0, picture.texture.width(), picture.texture.height(), to.area.left, top, to.area.right, bottom,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  driver_.check();
}

void Presenter::overlay(const Texture& picture, const Destination& to) {
  constexpr const char* unsmoothed =
      "vec4 effect(vec2 uv) { return texelFetch(picture, ivec2(min(uv * pictureSize, pictureSize - 1.0)), 0); }";
  if (!plain_.shader) plain_.shader = ShaderAccess::data(Shader(unsmoothed));
  const Driver::Calls gl(driver_);
  gl->Enable(GL_BLEND);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  stretch(plain_, picture, to, 1);
}

void Presenter::stretch(const ShaderCall& call, const Texture& picture, const Destination& to, double scale) {
  const Driver::Calls gl(driver_);
  const auto [top, bottom] = to.rows();
  const Box& area = to.area;
  gl->Viewport(area.left, std::min(top, bottom), area.width(), area.height());
  shaders_.draw(call, picture.id(),
                {.outputSize = {1.0 * area.width(), 1.0 * area.height()},
                 .upsideDown = top > bottom,
                 .toUser = Transform::scaling({picture.width() / scale, picture.height() / scale}),
                 .scale = scale});
}

}  // namespace gesso::gpu
