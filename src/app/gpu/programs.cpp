#include "app/gpu/programs.hpp"

#include "app/gpu/shader_source.hpp"

namespace gesso::gpu {
namespace {

constexpr Features flatShapes = feature::solid | feature::rect | feature::circle | feature::quad | feature::masks;
constexpr Features everyday = flatShapes | feature::nearest | feature::linear | feature::clip;
constexpr Features allPaints = everyday | feature::slots | feature::pattern | feature::ramp;
/// Cheapest first. Those without `solid` take every instance to have their one fill.
constexpr std::array<Features, 11> featuresOfVariant = {
    feature::nearest,
    feature::linear,
    flatShapes,
    everyday,
    allPaints,
    feature::backdrop | feature::solid | feature::rect | feature::clip,
    feature::backdrop | allPaints,
    feature::discs | feature::solid | feature::circle,
    feature::sprites | feature::nearest,
    feature::sprites | feature::linear,
    feature::sprites | feature::solid | feature::nearest | feature::linear | feature::quad | feature::slots};

std::string macrosFor(Features features) {
  std::string macros;
  for (const char* name : {"RECT", "CIRCLE", "QUAD", "MASKS", "NEAREST", "LINEAR", "SLOTS", "CLIP", "PATTERN", "RAMP",
                           "BACKDROP", "SOLID", "SPRITES", "DISCS"}) {
    macros.append("#define ").append(name).append(features & 1 ? " 1\n" : " 0\n");
    features >>= 1;
  }
  return macros;
}

Program compile(Driver& driver, Features features, const Pass* pass) {
  const std::string macros = macrosFor(features);
  const std::string fragment = pass ? std::string(passSource) + pass->glsl
                                    : std::string(coverageSource)
                                          .append(imageSource)
                                          .append(rampSource)
                                          .append(backdropSource)
                                          .append(fragmentSource);
  Object linked = linkOwnProgram(driver, {macros, "#define VARYING out\n", sharedSource, vertexSource},
                                 {macros, "#define VARYING in\n", sharedSource, fragment});
  if (linked.id() == 0) return {};
  const Driver::Calls gl(driver);
  const auto locate = [&, id = linked.id()](const std::string& name) {
    return gl->GetUniformLocation(id, name.c_str());
  };
  gl->UseProgram(linked.id());
  int unit = 0;
  for (; unit < slotCount; ++unit) gl->Uniform1i(locate("slot" + std::to_string(unit)), unit);
  for (const char* name : {"glyphs", "masks", "parameters", "backdrop"}) gl->Uniform1i(locate(name), unit++);
  return {std::move(linked), locate("toClipSpace"), locate("texelSizes"), locate("operation"), locate("run")};
}

}  // namespace

const Program& Programs::with(Features features) {
  std::size_t index = 0;
  while (features & ~featuresOfVariant[index]) ++index;
  Program& program = variants_[index];
  if (program.object.id() == 0 && !driver_.failed()) program = compile(driver_, featuresOfVariant[index], nullptr);
  return program;
}

const Program& Programs::of(const Pass& pass) {
  for (const auto& [known, program] : passes_) {
    if (known == &pass) return program;
  }
  return passes_.emplace_back(&pass, compile(driver_, feature::nearest | feature::rect, &pass)).second;
}

}  // namespace gesso::gpu
