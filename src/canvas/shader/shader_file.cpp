// Shaders from files, and in saves.

#include "canvas/shader/shader_data.hpp"
#include "sim/state/resource.hpp"
#include "system/file.hpp"
#include "system/loaded_files.hpp"

namespace gesso {
namespace {

constexpr std::string_view asShader = "shader";

struct ShaderOrigin {
  std::string file{};
  std::uint64_t digest = 0;  ///< Of a source that came from no file, to find it in a fallback.
};

struct ShaderResource {
  using Value = Shader;
  using Origin = ShaderOrigin;

  static const void* identity(const Shader& shader) { return ShaderAccess::data(shader).get(); }
  static std::string label(const Shader& shader) {
    const ShaderData& data = *ShaderAccess::data(shader);
    return data.file.empty() ? data.name : os::labelOf(data.file);
  }
  static std::size_t bytes(const Shader& shader) { return ShaderAccess::data(shader)->source.size(); }

  static Origin originOf(const Shader& shader) {
    const ShaderData& data = *ShaderAccess::data(shader);
    return {data.file, data.file.empty() ? detail::hashBytes(data.source.data(), data.source.size()) : 0};
  }

  // A save may come from a stranger, so it never holds code.
  static Result<Shader> restore(const Origin& origin, detail::LoadBudget& /*budget*/) {
    if (origin.file.empty()) return detail::madeByTheGame("shader");
    return os::loadAgain<ShaderData>(origin.file, asShader, ShaderAccess::wrap, loadShader);
  }
};

}  // namespace

Result<Shader> loadShader(std::string_view path) {
  const std::string found = os::findGameFile(path);
  const Result<std::vector<std::uint8_t>> bytes = os::readFile(found, maxShaderBytes);
  if (!bytes) return bytes.error();
  const std::string_view text = os::asText(*bytes);
  if (text.empty()) return Error{found + ": is empty"};
  if (text.find('\0') != std::string_view::npos) return Error{found + ": is UTF-16, or no text; save it as UTF-8"};
  const auto data = std::make_shared<ShaderData>(ShaderData{found, tidiedShaderSource(text), os::savedNameOf(found)});
  detail::linkShaders();
  os::noteLoaded(data->file, asShader, data);
  return ShaderAccess::wrap(data);
}

const detail::StateType& describeResource(detail::TypeTag<Shader> /*type*/) {
  return detail::resourceType<ShaderResource>();
}

}  // namespace gesso
