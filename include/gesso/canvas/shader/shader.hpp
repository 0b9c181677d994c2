#pragma once

#include <gesso/canvas/image/image.hpp>
#include <gesso/sim/core/result.hpp>
#include <gesso/sim/math/vec2.hpp>

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gesso {

namespace detail {
struct ShaderData;
}

/// GLSL ES 3.00 that defines `vec4 effect(vec2 uv)`. It never changes, and is cheap to copy and to keep.
///
///     const Shader ripple = *loadShader("assets/ripple.glsl");
///     canvas.setShader(ripple, {{"strength", 4}});
///     canvas.drawImage(hero, 100, 80);
class Shader {
 public:
  /// No shader.
  Shader() = default;
  /// Errors call it `name`. It is compiled when it is first drawn with.
  explicit Shader(std::string_view source, std::string_view name = "the shader");

  /// Whether it is no shader.
  bool empty() const { return !data_; }

  /// Whether one is a copy of the other.
  friend bool operator==(const Shader&, const Shader&) = default;

 private:
  friend struct ShaderAccess;
  friend const detail::StateType& describeResource(detail::TypeTag<Shader>);
  std::shared_ptr<const detail::ShaderData> data_;
};

/// Reads a file of up to 1 MB. A relative path is looked for in the working folder, and then in the program's.
Result<Shader> loadShader(std::string_view path);

/// The value of one `uniform` of a shader.
struct Uniform {
  /// For a `float`, an `int` or a `bool`.
  Uniform(std::string_view uniformName, double number);
  /// For a `vec2`.
  Uniform(std::string_view uniformName, Vec2 point);
  /// For a `vec3` or a `vec4`: from 0 to 1, and not premultiplied.
  Uniform(std::string_view uniformName, Color color);
  /// For a vector, a matrix column by column, or the start of an array.
  Uniform(std::string_view uniformName, std::span<const double> list);
  Uniform(std::string_view uniformName, std::initializer_list<double> list)
      : Uniform(uniformName, std::span(list.begin(), list.size())) {}
  /// For the start of an array of `vec2`.
  Uniform(std::string_view uniformName, std::span<const Vec2> points);
  /// For a `sampler2D`.
  Uniform(std::string_view uniformName, Image picture);

  std::string name;
  std::vector<float> numbers{};
  Image image{};
};

}  // namespace gesso
