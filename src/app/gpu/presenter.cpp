#include "app/gpu/presenter.hpp"

namespace gesso::gpu {
namespace {

/// One triangle that covers the viewport.
constexpr std::string_view coverSource = R"(
uniform vec4 gessoFrame;
out vec2 gessoPlace;
void main() {
  gessoPlace = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4((gessoPlace * 2.0 - 1.0) * vec2(1, gessoFrame.w), 0, 1);
}
)";

constexpr std::string_view effectPrelude = R"(
uniform sampler2D picture;
uniform vec4 gessoFrame;
in vec2 gessoPlace;
out vec4 gessoResult;
vec2 pictureSize, outputSize;
float time;
vec4 effect(vec2 uv);
void main() {
  pictureSize = vec2(textureSize(picture, 0));
  outputSize = gessoFrame.xy;
  time = gessoFrame.z;
  gessoResult = effect(gessoPlace);
}
#line 1
)";

constexpr std::string_view plainEffect =
    "vec4 effect(vec2 uv) { return texelFetch(picture, ivec2(min(uv * pictureSize, pictureSize - 1.0)), 0); }";

/// Compilers start a message with "0:LINE(COLUMN):", "ERROR: 0:LINE:" or "0(LINE) :".
std::string describeCompileError(std::string_view log) {
  std::size_t error = std::min(log.find("error"), log.find("ERROR"));
  if (error != std::string_view::npos) log.remove_prefix(log.rfind('\n', error) + 1);
  log = log.substr(0, log.find('\n'));
  if (log.starts_with("ERROR: ")) log.remove_prefix(7);
  const std::size_t digitsEnd = log.find_first_not_of("0123456789", 2);
  const std::size_t message = log.find(": ");
  if (!log.starts_with('0') || digitsEnd <= 2 || message == std::string_view::npos)
    return "the post shader: " + std::string(log) + "; it must define vec4 effect(vec2 uv)";
  return "the post shader, line " + std::string(log.substr(2, digitsEnd - 2)) + std::string(log.substr(message));
}

}  // namespace

Result<void> Presenter::setPostShader(std::string_view source) {
  constexpr std::size_t maxSourceBytes = std::size_t{1} << 20;
  if (source.size() > maxSourceBytes) return Error{"the post shader is over the size limit of 1 MB"};
  Result<Object> linked =
      source.empty() ? Object() : linkProgram(driver_, {coverSource}, {effectPrelude, source, "\n"});
  if (!linked) return Error{describeCompileError(linked.error().message)};
  post_ = std::move(*linked);
  return {};
}

const Object& Presenter::plain() {
  if (plain_.id() == 0) plain_ = linkOwnProgram(driver_, {coverSource}, {effectPrelude, plainEffect});
  return plain_;
}

void Presenter::show(const Target& picture, const Destination& to, double time) {
  const Driver::Calls gl(driver_);
  gl->BindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
  gl->ClearColor(0, 0, 0, 0);
  gl->Clear(GL_COLOR_BUFFER_BIT);
  gl->Disable(GL_BLEND);
  if (post_.id() != 0) return stretch(post_, picture.texture, to, time);
  const auto [top, bottom] = to.rows();
  gl->BindFramebuffer(GL_READ_FRAMEBUFFER, picture.framebuffer.id());
  gl->BlitFramebuffer(0, 0, picture.texture.width(), picture.texture.height(), to.area.left, top, to.area.right, bottom,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  driver_.check();
}

void Presenter::overlay(const Texture& picture, const Destination& to) {
  const Driver::Calls gl(driver_);
  gl->Enable(GL_BLEND);
  gl->BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  stretch(plain(), picture, to, 0);
}

void Presenter::stretch(const Object& program, const Texture& picture, const Destination& to, double time) {
  if (driver_.failed()) return;
  const Driver::Calls gl(driver_);
  const auto [top, bottom] = to.rows();
  const Box& area = to.area;
  gl->Viewport(area.left, std::min(top, bottom), area.width(), area.height());
  gl->UseProgram(program.id());
  gl->Uniform4f(gl->GetUniformLocation(program.id(), "gessoFrame"), static_cast<float>(area.width()),
                static_cast<float>(area.height()), static_cast<float>(time), top > bottom ? -1 : 1);
  picture.bind(0);
  gl->DrawArrays(GL_TRIANGLES, 0, 3);
  driver_.check();
}

}  // namespace gesso::gpu
