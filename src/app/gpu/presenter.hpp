#pragma once

#include "app/gpu/shaders.hpp"

namespace gesso::gpu {

/// Stretches finished pictures over the window or a target.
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

  Presenter(Driver& driver, const std::unique_ptr<Shaders>& shaders) : driver_(driver), shaders_(shaders) {}

  /// Clears all of the destination first. `post` may be null. `scale` is the picture's.
  void show(const Target& picture, const Destination& to, const ShaderCall* post, double scale);
  /// Blends over what the window shows.
  void overlay(const Texture& picture, const Destination& to);

 private:
  void setViewport(const Destination& to);
  void stretch(const ShaderCall& call, const Texture& picture, const Destination& to, double scale);

  Driver& driver_;
  const std::unique_ptr<Shaders>& shaders_;  // Null until one has been compiled.
  Object overlayProgram_;
};

}  // namespace gesso::gpu
