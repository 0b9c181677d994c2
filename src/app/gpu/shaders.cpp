#include "app/gpu/shaders.hpp"

#include <gesso/sim/core/warning.hpp>

namespace gesso::gpu {
namespace {

constexpr std::size_t maxPrograms = 256;
constexpr std::size_t maxImageTextures = 32;
/// With the picture, that is as many as any driver has units for.
constexpr int maxImages = 15;

/// One triangle that covers the viewport.
constexpr std::string_view coverSource = R"(
uniform vec4 gessoFrame[4];
out vec2 gessoPlace;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gessoPlace = gessoFrame[1].xy + corner * gessoFrame[1].zw;
  gl_Position = vec4((corner * 2.0 - 1.0) * vec2(1, gessoFrame[0].w), 0, 1);
}
)";

constexpr std::string_view effectPrelude = R"(
uniform sampler2D picture;
uniform vec4 gessoFrame[4];
in vec2 gessoPlace;
out vec4 gessoResult;
vec2 pictureSize, outputSize;
float time, pictureScale;
vec2 picturePoint(vec2 uv) { return mat2(gessoFrame[2]) * uv + gessoFrame[3].xy; }
#line 1
)";

/// It comes last, as a prototype would have to match the author's precision. No shader has as many lines.
constexpr std::string_view effectEpilogue = R"(
#line 2000000
void main() {
  pictureSize = vec2(textureSize(picture, 0));
  outputSize = gessoFrame[0].xy;
  time = gessoFrame[0].z;
  pictureScale = gessoFrame[3].z;
  gessoResult = effect(gessoPlace);
}
)";

/// Compilers start a message with "0:LINE(COLUMN):", "ERROR: 0:LINE:" or "0(LINE) :".
std::string describeCompileError(const std::string& name, std::string_view log) {
  std::size_t error = std::min(log.find("error"), log.find("ERROR"));
  if (error != std::string_view::npos) log.remove_prefix(log.rfind('\n', error) + 1);
  log = log.substr(0, log.find('\n'));
  if (log.starts_with("ERROR: ")) log.remove_prefix(7);
  const std::size_t digitsEnd = log.find_first_not_of("0123456789", 2);
  const std::size_t message = log.find(": ");
  const bool placed = log.starts_with('0') && digitsEnd > 2 && message != std::string_view::npos;
  const std::string line(placed ? log.substr(2, digitsEnd - 2) : "");
  const std::string cause = placed ? std::string(log.substr(message)) : ": " + std::string(log);
  if (placed && (line.size() < 7 || line < "2000000")) return name + ", line " + line + cause;
  return name + cause + "; it must define vec4 effect(vec2 uv), and close every brace";
}

/// How many numbers one value of a type takes, or 0 if it cannot be set.
std::size_t numbersIn(GLenum type) {
  if (type == GL_FLOAT || type == GL_BOOL || type == GL_INT) return 1;
  if (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4) return type - GL_FLOAT_VEC2 + 2;
  const std::size_t side = type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4 ? type - GL_FLOAT_MAT2 + 2 : 0;
  return side * side;
}

void setSmoothing(const Driver::Calls& gl, bool smooth) {
  for (const GLenum name : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
    gl->TexParameteri(GL_TEXTURE_2D, name, smooth ? GL_LINEAR : GL_NEAREST);
}

template <typename T>
T& moveToBack(std::vector<T>& all, typename std::vector<T>::iterator one) {
  T moved = std::move(*one);
  all.erase(one);
  return all.emplace_back(std::move(moved));
}

class GlShaders final : public Shaders {
 public:
  explicit GlShaders(Driver& driver) : driver_(driver) {}

  Result<void> compile(const std::shared_ptr<const ShaderData>& shader) override;
  void draw(const ShaderCall& call, GLuint picture, const Framing& framing) override;
  void drawLayer(const Layer& layer, const LayerPlace& from, const LayerPlace& to) override;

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

Result<GlShaders::Program> GlShaders::link(const ShaderData& shader) {
  if (shader.source.size() > maxShaderBytes) return Error{shader.name + " is over the size limit of 1 MB"};
  Result<Object> linked = linkProgram(driver_, {coverSource}, {effectPrelude, shader.source, "\n", effectEpilogue});
  if (!linked) return Error{describeCompileError(shader.name, linked.error().message)};
  Program program{*std::move(linked), {}};
  const Driver::Calls gl(driver_);
  GLint count = 0;
  gl->GetProgramiv(program.object.id(), GL_ACTIVE_UNIFORMS, &count);
  int images = 0;
  for (GLint index = 0; index < count; ++index) {
    std::array<char, 256> name{};
    Input input{};
    gl->GetActiveUniform(program.object.id(), index, name.size(), nullptr, &input.count, &input.type, name.data());
    input.name = name.data();
    input.location = gl->GetUniformLocation(program.object.id(), name.data());
    if (input.name.ends_with("[0]")) input.name.resize(input.name.size() - 3);
    if (input.name == "picture" || input.name == "gessoFrame") continue;
    if (input.type == GL_SAMPLER_2D && (input.count > 1 || ++images > maxImages))
      return Error{shader.name + ": may have up to 15 images, and no array of them"};
    program.inputs.push_back(std::move(input));
  }
  return {std::move(program)};
}

const GlShaders::Entry& GlShaders::find(const std::shared_ptr<const ShaderData>& shader) {
  if (!entries_.empty() && entries_.back().shader == shader) return entries_.back();
  const auto known = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.shader == shader || (entry.shader->name == shader->name && entry.shader->source == shader->source);
  });
  if (known != entries_.end() && (known->error.empty() || known->shader == shader)) return moveToBack(entries_, known);

  Entry made{shader, nullptr, {}};
  if (known != entries_.end()) {
    // The same mistake again: it falls back on what works now.
    made.error = known->error;
    entries_.erase(known);
  } else if (Result<Program> linked = link(*shader)) {
    made.program = std::make_shared<Program>(*std::move(linked));
  } else {
    made.error = linked.error().message;
  }
  if (!made.program && !shader->file.empty()) {
    for (const Entry& earlier : entries_) {
      if (earlier.error.empty() && earlier.shader->file == shader->file) made.program = earlier.program;
    }
    if (made.program) warnOnce(made.error + "; the shader stays as it was");
  }
  if (entries_.size() == maxPrograms) entries_.erase(entries_.begin());
  return entries_.emplace_back(std::move(made));
}

Result<void> GlShaders::compile(const std::shared_ptr<const ShaderData>& shader) {
  const Entry& entry = find(shader);
  if (entry.program) return {};
  return Error{entry.error};
}

/// What is not given is 0, whatever an earlier draw gave.
void GlShaders::setNumbers(const ShaderData& shader, const Input& input, std::span<const float> given) {
  const std::size_t each = numbersIn(input.type);
  const std::size_t all = each * input.count;
  if (all == 3 && given.size() == 4) given = given.first(3);  // A colour.
  if (!given.empty() && (given.size() > all || given.size() % each != 0)) {
    warnOnce(shader.name + ": the uniform " + input.name +
             (each == 0 ? " is of a type that cannot be set"
                        : " takes " + std::to_string(all) + (all == 1 ? " number" : " numbers") + ", and was given " +
                              std::to_string(given.size())));
    given = {};
  }
  if (each == 0) return;
  numbers_.assign(all, 0);
  std::ranges::copy(given, numbers_.begin());
  const Driver::Calls gl(driver_);
  if (input.type == GL_INT) {
    std::vector<GLint> wholes(all);
    for (std::size_t i = 0; i < all; ++i)
      wholes[i] = std::abs(numbers_[i]) < 2e9F ? static_cast<GLint>(numbers_[i]) : 0;
    gl->Uniform1iv(input.location, input.count, wholes.data());
  } else if (input.type >= GL_FLOAT_MAT2) {
    const std::array setters{gl->UniformMatrix2fv, gl->UniformMatrix3fv, gl->UniformMatrix4fv};
    setters[input.type - GL_FLOAT_MAT2](input.location, input.count, GL_FALSE, numbers_.data());
  } else {
    const std::array setters{gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
    setters[each - 1](input.location, input.count, numbers_.data());
  }
}

/// To the active unit. Each has a texture of its own, so that `texture` takes it from 0 to 1.
void GlShaders::bindImage(const Image& image, bool smooth) {
  const Driver::Calls gl(driver_);
  if (image.empty()) return gl->BindTexture(GL_TEXTURE_2D, 0);
  const Surface& surface = *ImageAccess::surface(image);
  if (const auto known = std::ranges::find(images_, surface.version(), &ImageTexture::version);
      known != images_.end()) {
    gl->BindTexture(GL_TEXTURE_2D, moveToBack(images_, known).texture.id());
  } else {
    if (images_.size() == maxImageTextures) images_.erase(images_.begin());
    images_.push_back(
        {surface.version(), Texture(driver_, Texture::Format::Pixels, surface.width(), surface.height())});
    if (!images_.back().texture) return driver_.fail("has no room for the image of a shader");
    images_.back().texture.upload({0, 0, surface.width(), surface.height()}, surface.pixels().data,
                                  surface.pixels().stride);
    ++driver_.counts.imageUploads;
  }
  setSmoothing(gl, smooth);
}

void GlShaders::draw(const ShaderCall& call, GLuint picture, const Framing& framing) {
  const std::shared_ptr<const Program> program = driver_.failed() ? nullptr : find(call.shader).program;
  if (!program) return;
  const Driver::Calls gl(driver_);
  gl->UseProgram(program->object.id());
  for (const Uniform& uniform : call.uniforms) {
    const auto input = std::ranges::find(program->inputs, uniform.name, &Input::name);
    if (input == program->inputs.end()) {
      warnOnce(call.shader->name + ": uses no uniform named " + uniform.name);
    } else if (input->type == GL_SAMPLER_2D ? !uniform.numbers.empty() : !uniform.image.empty()) {
      warnOnce(call.shader->name + ": the uniform " + uniform.name +
               (uniform.image.empty() ? " takes an image" : " takes no image"));
    }
  }
  int unit = 0;
  for (const Input& input : program->inputs) {
    const auto given = std::ranges::find(call.uniforms, input.name, &Uniform::name);
    const bool found = given != call.uniforms.end();
    if (input.type == GL_SAMPLER_2D) {
      gl->ActiveTexture(GL_TEXTURE0 + ++unit);
      bindImage(found ? given->image : Image(), call.smooth);
      gl->Uniform1i(input.location, unit);
    } else {
      setNumbers(*call.shader, input, found ? given->numbers : std::span<const float>());
    }
  }
  const Transform& t = framing.toUser;
  const Rect& part = framing.part;
  const std::array frame{floats(framing.outputSize.x, framing.outputSize.y, call.time, framing.upsideDown ? -1 : 1),
                         floats(part.x, part.y, part.width, part.height), floats(t.a, t.b, t.c, t.d),
                         floats(t.e, t.f, framing.scale)};
  gl->Uniform4fv(gl->GetUniformLocation(program->object.id(), "gessoFrame"), frame.size(), frame.front().data());
  gl->ActiveTexture(GL_TEXTURE0);
  gl->BindTexture(GL_TEXTURE_2D, picture);
  gl->DrawArrays(GL_TRIANGLES, 0, 3);
  driver_.check();
}

void GlShaders::drawLayer(const Layer& layer, const LayerPlace& from, const LayerPlace& to) {
  if (driver_.failed()) return;
  const Driver::Calls gl(driver_);
  const ShaderPass& pass = *layer.shader;
  const Box& whole = layer.input->box;
  const Box& box = layer.box;
  if (picture_.id() == 0) picture_ = Object(driver_, Object::Kind::Texture);
  gl->BindFramebuffer(GL_FRAMEBUFFER, from.target->framebuffer.id());
  gl->ActiveTexture(GL_TEXTURE0);
  gl->BindTexture(GL_TEXTURE_2D, picture_.id());
  driver_.beforeCopy();
  gl->CopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, from.x, from.y, whole.width(), whole.height(), 0);
  setSmoothing(gl, pass.call->smooth);
  for (const GLenum name : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl->TexParameteri(GL_TEXTURE_2D, name, GL_CLAMP_TO_EDGE);

  gl->BindFramebuffer(GL_FRAMEBUFFER, to.target->framebuffer.id());
  gl->Viewport(to.x, to.y, box.width(), box.height());
  gl->Disable(GL_BLEND);
  const Vec2 size{1.0 * whole.width(), 1.0 * whole.height()};
  const Rect part{(box.left - whole.left) / size.x, (box.top - whole.top) / size.y, box.width() / size.x,
                  box.height() / size.y};
  const Transform toLayer{size.x, 0, 0, size.y, 1.0 * whole.left, 1.0 * whole.top};
  draw(*pass.call, picture_.id(), {size, part, false, pass.toUser * toLayer, pass.scale});
  ++driver_.counts.drawCalls;
}

}  // namespace

std::unique_ptr<Shaders> makeShaders(Driver& driver) {
  return driver.loadShaderFunctions() ? std::make_unique<GlShaders>(driver) : nullptr;
}

}  // namespace gesso::gpu
