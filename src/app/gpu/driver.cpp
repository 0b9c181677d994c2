#include "app/gpu/driver.hpp"

#include "system/process.hpp"

#include <gesso/sim/core/warning.hpp>

namespace gesso::gpu {
namespace {

/// Masks and parameters are kept in textures this wide. OpenGL ES 3 promises only 2,048; a driver that allows no more
/// is refused, and the CPU draws.
constexpr int leastTextureSide = 4096;

struct Layout {
  GLenum storage, channels, type;
  std::size_t bytes;
};

Layout layoutOf(Texture::Format format) {
  constexpr Layout layouts[] = {{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
                                {GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1},
                                {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT, 16}};
  return layouts[static_cast<int>(format)];
}

/// Pixels are already sRGB. A window of that format would have them encoded again, which OpenGL ES does by default.
void keepColorsAsTheyAre(const Gl& gl, Api api) {
  constexpr GLenum framebufferSrgb = 0x8db9;
  const auto* const extensions = reinterpret_cast<const char*>(api == Api::Es3 ? gl.GetString(GL_EXTENSIONS) : nullptr);
  if (api == Api::Core33 ||
      (extensions && std::string_view(extensions).find("GL_EXT_sRGB_write_control") != std::string_view::npos))
    gl.Disable(framebufferSrgb);
}

void* findFunction(Context& context, const char* name, const char*& missing) {
  void* const function = context.find(name);
  if (!function) missing = name;
  return function;
}

template <typename Read>
std::string logOf(Read read, GLuint object) {
  std::string log(4096, '\0');
  GLsizei length = 0;
  read(object, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

}  // namespace

std::string rendererNameOf(Context& context) {
  const auto getString = reinterpret_cast<decltype(Gl::GetString)>(context.find("glGetString"));
  const GLubyte* name = getString ? getString(GL_RENDERER) : nullptr;
  return name ? reinterpret_cast<const char*>(name) : "unknown";
}

void* resetStatusOf(Context& context) {
  const auto getInteger = reinterpret_cast<decltype(Gl::GetIntegerv)>(context.find("glGetIntegerv"));
  const auto getString = reinterpret_cast<decltype(&glGetStringi)>(context.find("glGetStringi"));
  GLint count = 0;
  if (getInteger && getString) getInteger(GL_NUM_EXTENSIONS, &count);
  for (GLint index = 0; index < count; ++index) {
    const std::string_view name = reinterpret_cast<const char*>(getString(GL_EXTENSIONS, index));
    if (name == "GL_ARB_robustness") return context.find("glGetGraphicsResetStatusARB");
    if (name == "GL_EXT_robustness") return context.find("glGetGraphicsResetStatusEXT");
  }
  return nullptr;
}

Result<std::unique_ptr<Driver>> Driver::open(std::unique_ptr<Context> context, bool timed) {
  auto driver = std::make_unique<Driver>();
  Gl& gl = driver->gl_;
  const char* missing = nullptr;
#define GESSO_GL_LOAD(name) gl.name = reinterpret_cast<decltype(gl.name)>(findFunction(*context, "gl" #name, missing));
  GESSO_GL_FUNCTIONS(GESSO_GL_LOAD)
#undef GESSO_GL_LOAD
  if (missing) return Error{std::string("the OpenGL driver has no ") + missing};

  driver->name_ = rendererNameOf(*context);
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &driver->maxTextureSide_);
  if (driver->maxTextureSide_ < leastTextureSide) return Error{driver->name_ + " allows no textures of 4,096 pixels"};
  gl.Disable(GL_DITHER);
  gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
  // A core context draws nothing without one. It goes with the context.
  GLuint vertexArray = 0;
  gl.GenVertexArrays(1, &vertexArray);
  gl.BindVertexArray(vertexArray);
  driver->api_ = context->api();
  keepColorsAsTheyAre(gl, driver->api_);
  driver->resetStatus_ = reinterpret_cast<decltype(Gl::GetError)>(context->findResetStatus());
  driver->context_ = std::move(context);
  driver->timed_ = timed;
  return {std::move(driver)};
}

bool Driver::loadShaderFunctions() {
  const char* missing = nullptr;
#define GESSO_GL_LOAD(name) \
  gl_.name = reinterpret_cast<decltype(gl_.name)>(findFunction(*context_, "gl" #name, missing));
  GESSO_GL_SHADER_FUNCTIONS(GESSO_GL_LOAD)
#undef GESSO_GL_LOAD
  return !missing;
}

Driver::Calls::Calls(Driver& driver) : driver_(driver) {
  if (driver_.timed_ && driver_.callDepth_++ == 0) driver_.counts.driverSeconds -= os::processorSeconds();
}

Driver::Calls::~Calls() {
  if (!driver_.timed_ || --driver_.callDepth_ > 0) return;
  driver_.gl_.Finish();
  driver_.counts.driverSeconds += os::processorSeconds();
}

void Driver::fail(const std::string& reason) {
  if (!std::exchange(failed_, true)) warnOnce("the GPU " + reason + "; the CPU takes over");
}

void Driver::check() {
  constexpr GLenum contextLost = 0x0507;
  check(resetStatus_ && resetStatus_() != GL_NO_ERROR ? contextLost : context_->status(gl_));
}

void Driver::check(GLenum error) {
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) return fail("is out of memory");
  lost_ = true;
  fail("context was lost (GL error " + std::to_string(error) + ")");
}

void Driver::beforeCopy() {
  if (name_.starts_with("llvmpipe")) Calls(*this)->Finish();
}

Object::Object(Driver& driver, Kind kind) : driver_(&driver), kind_(kind) {
  const Driver::Calls gl(driver);
  switch (kind) {
    case Kind::Buffer: gl->GenBuffers(1, &id_); break;
    case Kind::Framebuffer: gl->GenFramebuffers(1, &id_); break;
    case Kind::Program: id_ = gl->CreateProgram(); break;
    case Kind::Texture: gl->GenTextures(1, &id_); break;
  }
}

Object& Object::operator=(Object&& other) noexcept {
  std::swap(driver_, other.driver_);
  std::swap(kind_, other.kind_);
  std::swap(id_, other.id_);
  return *this;
}

Object::~Object() {
  if (id_ == 0) return;
  const Driver::Calls gl(*driver_);
  switch (kind_) {
    case Kind::Buffer: gl->DeleteBuffers(1, &id_); break;
    case Kind::Framebuffer: gl->DeleteFramebuffers(1, &id_); break;
    case Kind::Program: gl->DeleteProgram(id_); break;
    case Kind::Texture: gl->DeleteTextures(1, &id_); break;
  }
}

Texture::Texture(Driver& driver, Format format, int width, int height) : driver_(&driver), format_(format) {
  if (driver.failed() || std::max(width, height) > driver.maxTextureSide()) return;
  const Driver::Calls gl(driver);
  Object made(driver, Object::Kind::Texture);
  gl->BindTexture(GL_TEXTURE_2D, made.id());
  const GLint filter = format == Format::Pixels ? GL_LINEAR : GL_NEAREST;
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl->TexParameteri(GL_TEXTURE_2D, name, filter);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl->TexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);
  const Layout layout = layoutOf(format);
  gl->TexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(layout.storage), width, height, 0, layout.channels, layout.type,
                 nullptr);
  if (const GLenum error = gl->GetError(); error != GL_NO_ERROR) {
    if (error != GL_OUT_OF_MEMORY) driver.check(error);
    return;
  }
  object_ = std::move(made);
  width_ = width;
  height_ = height;
}

void Texture::bind(int unit) const {
  const Driver::Calls gl(*driver_);
  gl->ActiveTexture(GL_TEXTURE0 + unit);
  gl->BindTexture(GL_TEXTURE_2D, id());
}

void Texture::upload(const Box& area, const void* texels, std::ptrdiff_t stride) const {
  if (!*this || area.empty()) return;
  const Driver::Calls gl(*driver_);
  const Layout layout = layoutOf(format_);
  gl->BindTexture(GL_TEXTURE_2D, id());
  gl->PixelStorei(GL_UNPACK_ROW_LENGTH, static_cast<GLint>(stride));
  gl->TexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.top, area.width(), area.height(), layout.channels, layout.type,
                    texels);
}

void Texture::uploadRun(const void* texels, std::size_t first, std::size_t end) const {
  while (*this && first < end) {
    const int x = static_cast<int>(first % width_);
    const int y = static_cast<int>(first / width_);
    const int rows = x == 0 ? static_cast<int>((end - first) / width_) : 0;
    const int across = static_cast<int>(std::min<std::size_t>(end - first, width_ - x));
    const Box area{x, y, x + across, y + std::max(rows, 1)};
    upload(area, static_cast<const std::byte*>(texels) + first * layoutOf(format_).bytes, across);
    first += area.area();
  }
}

Result<Object> linkProgram(Driver& driver, std::initializer_list<std::string_view> vertex,
                           std::initializer_list<std::string_view> fragment) {
  const Driver::Calls gl(driver);
  Object program(driver, Object::Kind::Program);
  const auto attach = [&](GLenum stage, std::initializer_list<std::string_view> pieces) {
    std::string source = driver.api() == Api::Core33 ? "#version 330 core\n"
                                                     : "#version 300 es\nprecision highp float; precision highp int;\n"
                                                       "precision highp sampler2D; precision highp usampler2D;\n";
    for (const std::string_view piece : pieces) source += piece;
    const GLuint shader = gl->CreateShader(stage);
    const char* text = source.c_str();
    gl->ShaderSource(shader, 1, &text, nullptr);
    gl->CompileShader(shader);
    gl->AttachShader(program.id(), shader);
    return shader;
  };
  const GLuint shaders[] = {attach(GL_VERTEX_SHADER, vertex), attach(GL_FRAGMENT_SHADER, fragment)};
  gl->LinkProgram(program.id());
  GLint linked = GL_FALSE;
  gl->GetProgramiv(program.id(), GL_LINK_STATUS, &linked);
  std::string log;
  for (const GLuint shader : shaders) {
    if (!linked) log += logOf(gl->GetShaderInfoLog, shader);
    gl->DeleteShader(shader);
  }
  if (!linked) return Error{log.empty() ? logOf(gl->GetProgramInfoLog, program.id()) : log};
  return {std::move(program)};
}

void uploadBuffer(Driver& driver, GLuint buffer, std::span<const std::byte> bytes, GLenum usage) {
  const Driver::Calls gl(driver);
  gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
  gl->BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), usage);
  driver.counts.streamedBytes += std::ssize(bytes);
}

Object linkOwnProgram(Driver& driver, std::initializer_list<std::string_view> vertex,
                      std::initializer_list<std::string_view> fragment) {
  Result<Object> linked = linkProgram(driver, vertex, fragment);
  if (linked) return *std::move(linked);
  driver.check();
  driver.fail("cannot compile a shader: " + linked.error().message);
  return {};
}

}  // namespace gesso::gpu
