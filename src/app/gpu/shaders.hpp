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

  explicit Shaders(Driver& driver) : driver_(driver) {}

  /// See `Device::compile`.
  Result<void> compile(const std::shared_ptr<const ShaderData>& shader);
  /// Fills the viewport. Blending is left as it is.
  void draw(const ShaderCall& call, GLuint picture, const Framing& framing);
  void drawLayer(const Layer& layer, const LayerPlace& from, const LayerPlace& to);

 private:
  struct Input {
    std::string name;
    GLint location;
    GLenum type;
    GLint count;
  };
  struct Program {
    Object object;
    std::vector<Input> inputs;
  };
  struct Entry {
    std::shared_ptr<const ShaderData> shader;
    std::shared_ptr<const Program> program;  ///< Null if no version of it has compiled.
    std::string error;
  };
  struct ImageTexture {
    std::uint64_t version;
    Texture texture;
  };

  const Entry& find(const std::shared_ptr<const ShaderData>& shader);
  Result<Program> link(const ShaderData& shader);
  void setNumbers(const ShaderData& shader, const Input& input, std::span<const float> given);
  void bindImage(const Image& image, bool smooth);

  Driver& driver_;
  std::vector<Entry> entries_;  // Both by when they were last used.
  std::vector<ImageTexture> images_;
  Object picture_;
  std::vector<float> numbers_;
};

}  // namespace gesso::gpu
