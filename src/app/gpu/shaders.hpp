#pragma once

#include "app/gpu/targets.hpp"

namespace gesso::gpu {

/// Where the corner of a layer's box is.
struct LayerPlace {
  const Target* target = nullptr;
  int x = 0;
  int y = 0;
};

/// Compiles the authors' shaders, and draws with them.
class Shaders {
 public:
  /// How a picture meets the viewport.
  struct Framing {
    Vec2 outputSize;          ///< Of the whole picture.
    Rect part{0, 0, 1, 1};    ///< Of the picture, in `uv`.
    bool upsideDown = false;  ///< As a window is.
    Transform toUser{};       ///< From `uv`.
    double scale = 1;
  };

  virtual ~Shaders() = default;

  /// See `Device::compile`.
  virtual Result<void> compile(const std::shared_ptr<const ShaderData>& shader) = 0;
  /// Fills the viewport. Blending is left as it is.
  virtual void draw(const ShaderCall& call, GLuint picture, const Framing& framing) = 0;
  virtual void drawLayer(const Layer& layer, const LayerPlace& from, const LayerPlace& to) = 0;
};

/// Of all the GPU's code, only this leads to the code for shaders. Null if the driver lacks a function.
std::unique_ptr<Shaders> makeShaders(Driver& driver);

}  // namespace gesso::gpu
