#include "canvas/shader/shader_data.hpp"
#include "sim/core/utf8.hpp"

#include <algorithm>

namespace gesso {

std::string tidiedShaderSource(std::string_view source) {
  std::string tidied(withoutByteOrderMark(source));
  // Letters beyond ASCII belong in comments, where some drivers refuse them all the same.
  std::ranges::replace_if(tidied, [](unsigned char byte) { return byte > 127; }, '?');
  if (const std::size_t version = tidied.find("#version"); version != std::string::npos)
    tidied.erase(version, tidied.find_first_of("\r\n*", version) - version);
  return tidied;
}

Shader ShaderAccess::make(std::string_view source, std::string_view name) {
  return wrap(std::make_shared<ShaderData>(ShaderData{std::string(name), tidiedShaderSource(source)}));
}

Shader::Shader(std::string_view source, std::string_view name) : Shader(ShaderAccess::make(source, name)) {
  detail::linkShaders();
}

Uniform::Uniform(std::string_view uniformName, double number) : Uniform(uniformName, {number}) {}

Uniform::Uniform(std::string_view uniformName, Vec2 point) : Uniform(uniformName, {point.x, point.y}) {}

Uniform::Uniform(std::string_view uniformName, Color color)
    : Uniform(uniformName, {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0}) {}

Uniform::Uniform(std::string_view uniformName, std::span<const double> list) : name(uniformName) {
  for (const double number : list) numbers.push_back(static_cast<float>(number));
}

Uniform::Uniform(std::string_view uniformName, std::span<const Vec2> points) : name(uniformName) {
  for (const Vec2 point : points)
    numbers.insert(numbers.end(), {static_cast<float>(point.x), static_cast<float>(point.y)});
}

Uniform::Uniform(std::string_view uniformName, Image picture) : name(uniformName), image(std::move(picture)) {}

}  // namespace gesso
