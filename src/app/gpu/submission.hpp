#pragma once

#include <gesso/canvas/display_list/composite_operation.hpp>

#include "app/gpu/programs.hpp"
#include "app/gpu/targets.hpp"

namespace gesso::gpu {

/// Gathers instances into draw calls, with the masks and parameters that they refer to, and sends them all at once.
class Submission {
 public:
  static constexpr std::size_t maxMaskBytes = std::size_t{maskRow} * 4096;
  static constexpr std::size_t maxParameters = std::size_t{parameterRow} * 256;
  static constexpr std::size_t maxInstances = std::size_t{1} << 16;

  /// The compact instances of a run, which must last until they are sent.
  struct WholeRun {
    std::span<const std::byte> instances{};
    std::size_t count = 0;  ///< 0 for a draw call of ordinary instances.
    GLuint buffer = 0;      ///< If it holds them already.
    std::array<std::array<float, 4>, 5> uniforms{};
  };

  struct Draw {
    std::size_t first = 0;
    CompositeOperation operation = CompositeOperation::SourceOver;
    Features features = 0;
    Box backdrop{};
    std::array<const Texture*, slotCount> slots{};
    const Pass* pass = nullptr;
    WholeRun run{};

    /// Nothing if other textures have all the slots.
    std::optional<int> slotOf(const Texture& texture);
    bool isOrdinary() const { return backdrop.empty() && !pass && run.count == 0; }
  };

  explicit Submission(Driver& driver);

  /// Whether GL's own blending does this operation, with coverage folded into the source.
  static bool blends(CompositeOperation operation, bool overOpaque);

  bool hasRoom(std::size_t maskBytes, std::size_t parameters) const {
    return instanceCount_ < maxInstances && maskBytes_ + maskBytes <= maxMaskBytes &&
           parameters_.size() + parameters <= maxParameters;
  }

  /// Comes before all the instances.
  void clearTo(Pixel color) { clearColor_ = color; }
  /// What follows is blended by GL. `Copy` ignores coverage.
  void blendBy(CompositeOperation operation) {
    if (draws_.empty() || draws_.back().operation != operation || !draws_.back().isOrdinary()) startDraw(operation);
  }
  /// What follows lies in `area`, does not overlap itself, and is blended by the shader with a copy of that area.
  void blendOverCopy(CompositeOperation operation, const Box& area);
  /// What follows is worked out by `pass` from `input`, and not blended.
  void usePass(const Pass& pass, const Texture& input);
  /// Of a whole run.
  void addDraw(const Draw& draw) { draws_.emplace_back(draw).first = instanceCount_; }
  void require(Features features) { draws_.back().features |= features; }
  /// The slot that the next instances find `texture` in.
  int slotOf(const Texture& texture) { return draws_.back().slots[0] == &texture ? 0 : findSlot(texture); }

  // There must be room. Masks and parameters give their address.

  Instance& addInstance() { return instances_[instanceCount_++]; }
  std::uint32_t addMask(const std::uint8_t* bytes, std::ptrdiff_t stride, int width, int height);
  std::uint32_t addParameter(const Parameter& parameter) {
    parameters_.push_back(parameter);
    return static_cast<std::uint32_t>(parameters_.size() - 1);
  }

  /// Draws all that was gathered, and starts again.
  void send(const Target& target, const GlyphSheet::View& glyphs);

 private:
  void startDraw(CompositeOperation operation) { draws_.push_back({instanceCount_, operation}); }
  int findSlot(const Texture& texture);
  bool reserve(Texture& texture, Texture::Format format, int width, int height);
  void upload(const Target& target, const GlyphSheet::View& glyphs);
  void bindInstances(const Draw& draw);
  void issue(const Draw& draw, std::size_t count, const Target& target);

  Driver& driver_;
  Programs programs_;
  std::optional<Pixel> clearColor_;
  std::vector<Draw> draws_;
  std::unique_ptr<Instance[]> instances_ = std::make_unique_for_overwrite<Instance[]>(maxInstances);
  std::size_t instanceCount_ = 0;
  std::vector<std::uint8_t> masks_;
  std::size_t maskBytes_ = 0;
  std::vector<Parameter> parameters_{1};  // Address 0 means none.

  Object instanceBuffer_;
  Object runBuffer_;
  Texture maskTexture_;
  Texture parameterTexture_;
  Texture glyphTexture_;
  Texture backdrop_;
  std::uint64_t glyphSheet_ = 0;
  std::size_t glyphBytes_ = 0;
};

}  // namespace gesso::gpu
