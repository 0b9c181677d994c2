#pragma once

#include <gesso/sim/core/result.hpp>

#include <initializer_list>
#include <memory>
#include <string>

#include "app/gpu/gl.hpp"
#include "canvas/context/device.hpp"

namespace gesso::gpu {

/// A context's functions, and whether they still work.
class Driver {
 public:
  /// With `timed`, every stretch of GL calls waits for the GPU, so that its CPU time can be told from ours.
  static Result<std::unique_ptr<Driver>> open(std::unique_ptr<Context> context, bool timed);

  /// Brackets GL calls.
  class Calls {
   public:
    explicit Calls(Driver& driver);
    Calls(const Calls&) = delete;
    ~Calls();
    const Gl* operator->() const { return &driver_.gl_; }

   private:
    Driver& driver_;
  };

  /// Those of `GESSO_GL_SHADER_FUNCTIONS`. False if one is missing.
  bool loadShaderFunctions();

  const std::string& name() const { return name_; }
  Api api() const { return api_; }
  int maxTextureSide() const { return maxTextureSide_; }
  bool failed() const { return failed_; }
  /// Whether it has failed in a way that takes its pixels too.
  bool lost() const { return lost_; }
  /// Warns the first time. Nothing is drawn afterwards.
  void fail(const std::string& reason);
  /// Fails if the context is lost or has met an error.
  void check();
  /// The same for an error that GL has given.
  void check(GLenum error);
  /// Comes before a target is copied or read. The llvmpipe of Mesa 22.3 may do that while its threads still draw there.
  void beforeCopy();

  Device::Counts counts;

 private:
  std::unique_ptr<Context> context_;
  Api api_ = Api::Es3;
  Gl gl_;
  std::string name_;
  int maxTextureSide_ = 0;
  decltype(Gl::GetError) resetStatus_ = nullptr;  // Null unless the context tells of resets.
  bool failed_ = false;
  bool lost_ = false;
  bool timed_ = false;
  int callDepth_ = 0;
};

/// Owns the name of a GL object.
class Object {
 public:
  enum class Kind { Buffer, Framebuffer, Program, Texture };

  Object() = default;
  Object(Driver& driver, Kind kind);
  Object(Object&& other) noexcept { *this = std::move(other); }
  Object& operator=(Object&& other) noexcept;
  ~Object();

  GLuint id() const { return id_; }

 private:
  Driver* driver_ = nullptr;
  Kind kind_ = Kind::Buffer;
  GLuint id_ = 0;
};

class Texture {
 public:
  enum class Format { Pixels, Bytes, Words };  ///< RGBA8, smoothed; R8; RGBA32UI.

  Texture() = default;
  /// Empty if there is no memory for it.
  Texture(Driver& driver, Format format, int width, int height);

  explicit operator bool() const { return object_.id() != 0; }
  GLuint id() const { return object_.id(); }
  int width() const { return width_; }
  int height() const { return height_; }
  void bind(int unit) const;
  /// `stride` is in texels.
  void upload(const Box& area, const void* texels, std::ptrdiff_t stride) const;
  /// Sets texels `first` to `end`, counted row after row, to the same ones of `texels`.
  void uploadRun(const void* texels, std::size_t first, std::size_t end) const;

 private:
  Driver* driver_ = nullptr;
  Object object_;
  Format format_ = Format::Pixels;
  int width_ = 0;
  int height_ = 0;
};

/// Each stage's source is in pieces, without the `#version` line. The error is the compiler's log.
Result<Object> linkProgram(Driver& driver, std::initializer_list<std::string_view> vertex,
                           std::initializer_list<std::string_view> fragment);
/// The same for gesso's own shaders, whose failure is the driver's: the CPU then takes over, and the object is empty.
Object linkOwnProgram(Driver& driver, std::initializer_list<std::string_view> vertex,
                      std::initializer_list<std::string_view> fragment);

/// Leaves it bound.
void uploadBuffer(Driver& driver, GLuint buffer, std::span<const std::byte> bytes, GLenum usage);

/// Those left out are 0.
template <typename... Numbers>
std::array<float, 4> floats(Numbers... numbers) {
  return {static_cast<float>(numbers)...};
}

inline std::array<float, 4> channelsOf(Pixel pixel) {
  const auto channel = [&](int shift) { return static_cast<float>(pixel >> shift & 255) / 255; };
  return {channel(0), channel(8), channel(16), channel(24)};
}

}  // namespace gesso::gpu
