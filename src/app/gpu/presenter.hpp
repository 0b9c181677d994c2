#pragma once

#include "app/gpu/driver.hpp"

namespace gesso::gpu {

/// Stretches finished pictures over the window or a target, through the post shader if there is one.
class Presenter {
 public:
  /// Framebuffer 0 is the window.
  struct Destination {
    GLuint framebuffer = 0;
    int height = 0;
    Box area;

    /// Where GL has the area's top and bottom. A window's first row is its lowest.
    std::pair<int, int> rows() const {
      return framebuffer == 0 ? std::pair(height - area.top, height - area.bottom) : std::pair(area.top, area.bottom);
    }
  };

  explicit Presenter(Driver& driver) : driver_(driver) {}

  Result<void> setPostShader(std::string_view source);
  /// Clears all of the destination first.
  void show(const Target& picture, const Destination& to, double time);
  /// Blends over what is there, without the post shader.
  void overlay(const Texture& picture, const Destination& to);

 private:
  const Object& plain();
  void stretch(const Object& program, const Texture& picture, const Destination& to, double time);

  Driver& driver_;
  Object plain_;
  Object post_;
};

}  // namespace gesso::gpu
