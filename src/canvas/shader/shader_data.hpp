#pragma once

#include <gesso/canvas/shader/shader.hpp>

namespace gesso {

inline constexpr std::size_t maxShaderBytes = std::size_t{1} << 20;

using detail::ShaderData;

struct detail::ShaderData {
  std::string name;    ///< For messages.
  std::string source;  ///< As any driver takes it, with the author's line numbers.
  std::string file{};  ///< As a save names it; empty if it came from no file.
};

namespace detail {
/// Whatever makes a shader calls this. On the web nothing else leads to the code that runs shaders, so a game without
/// any does not download it.
void linkShaders();
}  // namespace detail

struct ShaderAccess {
  static const std::shared_ptr<const ShaderData>& data(const Shader& shader) { return shader.data_; }
  static Shader wrap(std::shared_ptr<const ShaderData> data) {
    Shader shader;
    shader.data_ = std::move(data);
    return shader;
  }
  /// Does not call `linkShaders`.
  static Shader make(std::string_view source, std::string_view name);
};

/// A shader, and all that it is given but the picture.
struct ShaderCall {
  std::shared_ptr<const ShaderData> shader;
  std::vector<Uniform> uniforms{};
  double reach = 0;  ///< In canvas pixels.
  double time = 0;
  bool smooth = true;
};

/// Drops what editors and other engines put in a shader, and drivers refuse here.
std::string tidiedShaderSource(std::string_view source);

}  // namespace gesso
