#pragma once

// The part of GL that the back end uses, which OpenGL 3.3 core, OpenGL ES 3.0 and WebGL 2 all have. Nothing links to
// GL: a context finds it.

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall  // The header would otherwise bring in all of windows.h.
#endif
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#endif

#include <string>

// clang-format off
#define GESSO_GL_FUNCTIONS(X) \
  X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindFramebuffer) X(BindTexture) X(BlendFunc) X(BlitFramebuffer) \
  X(BufferData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) X(CompileShader) X(CopyTexSubImage2D) \
  X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteShader) \
  X(DeleteTextures) X(Disable) X(DisableVertexAttribArray) X(DrawArrays) X(DrawArraysInstanced) X(Enable) \
  X(EnableVertexAttribArray) X(Finish) X(FramebufferTexture2D) X(GenBuffers) X(GenFramebuffers) X(GenTextures) \
  X(GetError) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetString) \
  X(GetUniformLocation) X(LinkProgram) X(PixelStorei) X(ReadPixels) X(ShaderSource) X(TexParameteri) X(TexImage2D) \
  X(TexSubImage2D) X(Uniform1i) X(Uniform2fv) X(Uniform4f) X(UseProgram) X(VertexAttribDivisor) \
  X(VertexAttribIPointer) X(Viewport) X(GenVertexArrays) X(BindVertexArray) X(Uniform4fv)
// Those that only the authors' shaders need.
#define GESSO_GL_SHADER_FUNCTIONS(X) \
  X(CopyTexImage2D) X(GetActiveUniform) X(Uniform1fv) X(Uniform3fv) X(Uniform1iv) X(UniformMatrix2fv) \
  X(UniformMatrix3fv) X(UniformMatrix4fv)
// clang-format on

namespace gesso::gpu {

struct Gl {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name being declared.
#define GESSO_GL_POINTER(name) decltype(&gl##name) name = nullptr;
  GESSO_GL_FUNCTIONS(GESSO_GL_POINTER)
  GESSO_GL_SHADER_FUNCTIONS(GESSO_GL_POINTER)
#undef GESSO_GL_POINTER
};

enum class Api { Core33, Es3 };

/// A context of either API; WebGL 2 counts as OpenGL ES 3. It is current on the thread that made it, which has no
/// other.
class Context {
 public:
  virtual ~Context() = default;

  virtual Api api() const { return Api::Es3; }
  /// The function of that name, such as "glClear", or null.
  virtual void* find(const char* name) = 0;
  /// Its `glGetGraphicsResetStatus`, or null. A driver need not report a reset through `glGetError`.
  virtual void* findResetStatus() { return nullptr; }
  /// Asked after each batch of drawing. WebGL has a cheaper way to tell than `glGetError`.
  virtual GLenum status(const Gl& gl) { return gl.GetError(); }
};

std::string rendererNameOf(Context& context);

/// For `Context::findResetStatus`: the function of whichever extension the context has, or null.
void* resetStatusOf(Context& context);

}  // namespace gesso::gpu
