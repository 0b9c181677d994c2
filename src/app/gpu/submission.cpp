#include "app/gpu/submission.hpp"

#include <bit>
#include <cstring>

namespace gesso::gpu {
namespace {

constexpr GLuint attributeCount = sizeof(Instance) / sizeof(Parameter);

/// The factors of the source and of the backdrop.
std::optional<std::pair<GLenum, GLenum>> blendFactors(CompositeOperation operation) {
  using enum CompositeOperation;
  switch (operation) {
    case SourceOver: return {{GL_ONE, GL_ONE_MINUS_SRC_ALPHA}};
    case Lighter: return {{GL_ONE, GL_ONE}};
    case SourceAtop: return {{GL_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA}};
    case DestinationOver: return {{GL_ONE_MINUS_DST_ALPHA, GL_ONE}};
    case DestinationOut: return {{GL_ZERO, GL_ONE_MINUS_SRC_ALPHA}};
    case Xor: return {{GL_ONE_MINUS_DST_ALPHA, GL_ONE_MINUS_SRC_ALPHA}};
    case Multiply: return {{GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA}};
    case Screen: return {{GL_ONE, GL_ONE_MINUS_SRC_COLOR}};
    default: return std::nullopt;
  }
}

int rowsFor(std::size_t count, int row) { return static_cast<int>(std::bit_ceil(count / row + (count % row != 0))); }

}  // namespace

std::optional<int> Submission::Draw::slotOf(const Texture& texture) {
  const auto slot = std::ranges::find_if(slots, [&](const Texture* held) { return !held || held == &texture; });
  if (slot == slots.end()) return std::nullopt;
  *slot = &texture;
  if (slot != slots.begin()) features |= feature::slots;
  return static_cast<int>(slot - slots.begin());
}

Submission::Submission(Driver& driver)
    : driver_(driver),
      programs_(driver),
      instanceBuffer_(driver, Object::Kind::Buffer),
      runBuffer_(driver, Object::Kind::Buffer) {}

bool Submission::blends(CompositeOperation operation, bool overOpaque) {
  return blendFactors(operation) && (operation != CompositeOperation::Multiply || overOpaque);
}

void Submission::usePass(const Pass& pass, const Texture& input) {
  if (!draws_.empty() && draws_.back().pass == &pass && draws_.back().slots[0] == &input) return;
  draws_.push_back({.first = instanceCount_, .operation = CompositeOperation::Copy, .slots = {&input}, .pass = &pass});
}

void Submission::blendOverCopy(CompositeOperation operation, const Box& area) {
  draws_.push_back({instanceCount_, operation, feature::backdrop, area});
}

int Submission::findSlot(const Texture& texture) {
  if (const std::optional<int> slot = draws_.back().slotOf(texture)) return *slot;
  startDraw(draws_.back().operation);
  return findSlot(texture);
}

std::uint32_t Submission::addMask(const std::uint8_t* bytes, std::ptrdiff_t stride, int width, int height) {
  const std::size_t address = maskBytes_;
  maskBytes_ += static_cast<std::size_t>(width) * height;
  if (masks_.size() < maskBytes_) masks_.resize(std::bit_ceil(maskBytes_));
  if (stride == width) {
    std::memcpy(&masks_[address], bytes, maskBytes_ - address);
  } else {
    for (std::size_t at = address; at < maskBytes_; at += width, bytes += stride)
      std::memcpy(&masks_[at], bytes, width);
  }
  return static_cast<std::uint32_t>(address);
}

/// Returns whether the texture is a new one.
bool Submission::reserve(Texture& texture, Texture::Format format, int width, int height) {
  if (texture.width() >= width && texture.height() >= height) return false;
  texture = Texture(driver_, format, std::max(width, texture.width()), std::max(height, texture.height()));
  if (!texture) driver_.fail("is out of memory");
  return true;
}

void Submission::upload(const Target& target, const GlyphSheet::View& glyphs) {
  using enum Texture::Format;
  reserve(maskTexture_, Bytes, maskRow, rowsFor(maskBytes_, maskRow));
  maskTexture_.uploadRun(masks_.data(), 0, maskBytes_);
  reserve(parameterTexture_, Words, parameterRow, rowsFor(parameters_.size(), parameterRow));
  parameterTexture_.uploadRun(parameters_.data(), 1, parameters_.size());

  if (reserve(glyphTexture_, Bytes, maskRow, rowsFor(glyphs.bytes.size(), maskRow))) glyphBytes_ = 0;
  if (glyphs.id != 0 && std::exchange(glyphSheet_, glyphs.id) != glyphs.id) glyphBytes_ = 0;
  glyphTexture_.uploadRun(glyphs.bytes.data(), glyphBytes_, glyphs.bytes.size());
  glyphBytes_ = std::max(glyphBytes_, glyphs.bytes.size());

  const bool copies = std::ranges::any_of(draws_, [](const Draw& draw) { return !draw.backdrop.empty(); });
  reserve(backdrop_, Pixels, copies ? target.texture.width() : 1, copies ? target.texture.height() : 1);

  uploadBuffer(driver_, instanceBuffer_.id(), std::as_bytes(std::span(instances_.get(), instanceCount_)),
               GL_STREAM_DRAW);
  driver_.counts.streamedBytes += static_cast<std::int64_t>(maskBytes_);
  driver_.check();
}

void Submission::bindInstances(const Draw& draw) {
  const Driver::Calls gl(driver_);
  const WholeRun& run = draw.run;
  if (run.count > 0 && run.buffer == 0) {
    uploadBuffer(driver_, runBuffer_.id(), run.instances, GL_STREAM_DRAW);
  } else {
    gl->BindBuffer(GL_ARRAY_BUFFER, run.count > 0 ? run.buffer : instanceBuffer_.id());
  }
  // OpenGL ES 3.0 has no base instance, so the attributes move instead. Those that a run lacks repeat its own.
  const std::size_t stride = run.count > 0 ? run.instances.size() / run.count : sizeof(Instance);
  for (GLuint index = 0; index < attributeCount; ++index) {
    const std::uintptr_t offset = (run.count > 0 ? 0 : draw.first * stride) + index * sizeof(Parameter) % stride;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers.
    const auto* const pointer = reinterpret_cast<const void*>(offset);
    gl->VertexAttribIPointer(index, 4, GL_UNSIGNED_INT, static_cast<GLsizei>(stride), pointer);
  }
}

void Submission::issue(const Draw& draw, std::size_t count, const Target& target) {
  const Program& program = draw.pass ? programs_.of(*draw.pass) : programs_.with(draw.features);
  if (driver_.failed()) return;
  const Driver::Calls gl(driver_);
  gl->UseProgram(program.object.id());
  gl->Uniform4f(program.toClipSpace, 2.0F / static_cast<float>(target.texture.width()),
                2.0F / static_cast<float>(target.texture.height()), -1, -1);
  std::array<std::array<float, 2>, slotCount> texelSizes{};
  for (int slot = 0; slot < slotCount && draw.slots[slot]; ++slot) {
    const Texture& texture = *draw.slots[slot];
    texture.bind(slot);
    texelSizes[slot] = {1 / static_cast<float>(texture.width()), 1 / static_cast<float>(texture.height())};
  }
  gl->Uniform2fv(program.texelSizes, slotCount, texelSizes.front().data());
  const auto factors = blendFactors(draw.operation);
  if (const Box& area = draw.backdrop; !area.empty()) {
    backdrop_.bind(static_cast<int>(Unit::Backdrop));
    driver_.beforeCopy();
    gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, area.left, area.top, area.left, area.top, area.width(), area.height());
    gl->Uniform1i(program.operation, static_cast<GLint>(draw.operation));
  }
  if (factors && draw.backdrop.empty()) {
    gl->Enable(GL_BLEND);
    gl->BlendFunc(factors->first, factors->second);
  } else {
    gl->Disable(GL_BLEND);
  }
  if (draw.run.count > 0) gl->Uniform4fv(program.run, draw.run.uniforms.size(), draw.run.uniforms.front().data());
  bindInstances(draw);
  gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
  ++driver_.counts.drawCalls;
}

void Submission::send(const Target& target, const GlyphSheet::View& glyphs) {
  const Driver::Calls gl(driver_);
  if (!driver_.failed()) upload(target, glyphs);
  if (!driver_.failed()) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, target.framebuffer.id());
    gl->Viewport(0, 0, target.texture.width(), target.texture.height());
    if (clearColor_) {
      const auto [red, green, blue, alpha] = channelsOf(*clearColor_);
      gl->ClearColor(red, green, blue, alpha);
      gl->Clear(GL_COLOR_BUFFER_BIT);
    }
    // WebGL refuses to draw while a sampler, used or not, still has the target.
    for (int slot = 0; slot < slotCount; ++slot) backdrop_.bind(slot);
    glyphTexture_.bind(static_cast<int>(Unit::Glyphs));
    maskTexture_.bind(static_cast<int>(Unit::Masks));
    parameterTexture_.bind(static_cast<int>(Unit::Parameters));
    for (GLuint index = 0; index < attributeCount; ++index) {
      gl->EnableVertexAttribArray(index);
      gl->VertexAttribDivisor(index, 1);
    }
    for (std::size_t i = 0; i < draws_.size(); ++i) {
      const std::size_t end = i + 1 < draws_.size() ? draws_[i + 1].first : instanceCount_;
      if (const std::size_t count = draws_[i].run.count + end - draws_[i].first) issue(draws_[i], count, target);
    }
    for (GLuint index = 0; index < attributeCount; ++index) gl->DisableVertexAttribArray(index);
    driver_.check();
  }
  clearColor_.reset();
  draws_.clear();
  instanceCount_ = maskBytes_ = 0;
  parameters_.resize(1);
}

}  // namespace gesso::gpu
