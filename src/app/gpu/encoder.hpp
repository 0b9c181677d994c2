#pragma once

#include "app/gpu/image_cache.hpp"
#include "app/gpu/shaders.hpp"
#include "app/gpu/submission.hpp"

namespace gesso::gpu {

/// Turns the commands of display lists into instances, in painter's order.
class Encoder final : private raster::CoverageSink {
 public:
  /// An image with a side over `maxImageSide` is sampled on the CPU.
  Encoder(Driver& driver, std::int64_t imageBudgetBytes, int maxImageSide);

  // In this order, with any number of targets for a list.

  /// `frontEnd` has prepared the list.
  void startList(const DisplayList& list, raster::Renderer& frontEnd);
  /// By the index of the layer. Each must be set before anything reads it.
  void useLayers(std::span<const LayerPlace> places) { layers_ = places; }
  void startTarget(Target& target, bool clear);
  /// From the coordinates of what follows to the target's.
  void moveBy(int x, int y);
  void draw(std::span<const Command> commands);
  void drawPass(const Layer& layer);
  void send();

 private:
  struct StoredMask {
    const std::uint8_t* bytes = nullptr;
    std::uint32_t address = 0;
  };

  struct KeptBatch {
    const void* address;
    std::weak_ptr<const void> owner;
    Object buffer;
  };

  void drawRun(const Command& command);
  bool tryWholeRun(const Command& command);
  std::optional<CompositeOperation> operationOfRun(const Command& command) const;
  std::optional<std::uint32_t> addCells(std::span<const SpriteCell> cells, Submission::Draw& draw);
  GLuint keepBatch(const std::shared_ptr<const void>& owner, std::span<const std::byte> sprites);

  void drawOne(const Command& command);
  bool trySprite(const Command& command);
  void encode(const Command& command, const Box& box);
  void cover(const Box& box, const std::uint8_t* tile) override;

  Pixel blendPlainly(const Command& command);
  std::array<std::uint16_t, 4> placed(const Box& box) const;
  std::array<float, 4> placed(const Edges& edges) const;
  bool isWash(const Command& command) const;
  void prepare(std::size_t maskBytes);
  ImageCache::Place placeTexels(const ImageSource& pixelSource);
  ImageSource sampleOnCpu(const ImageSource& pixelSource);
  void setImage(Instance& instance, const ImageSource& pixelSource, const ImageCache::Place& place);
  void setRamp(const GradientSource& pixelSource);
  void setClip(const StoredClip& clip);
  Instance& emit(const Box& box, Figure figure);

  Driver& driver_;
  ImageCache images_;
  Submission submission_;
  int maxImageSide_;
  std::vector<KeptBatch> batches_;  // By address.

  // Of the list being rendered.
  const DisplayList* list_ = nullptr;
  raster::Renderer* frontEnd_ = nullptr;
  std::span<const LayerPlace> layers_;
  Target* target_ = nullptr;
  bool untouched_ = false;  ///< Whether nothing has been drawn on the target yet.
  int shiftX_ = 0;
  int shiftY_ = 0;
  std::array<StoredMask, 8> clipMasks_;
  std::size_t clipMaskCount_ = 0;

  // Of the command being encoded.
  const Command* command_ = nullptr;
  Box box_;
  Instance model_{};  ///< All but the figure, for the corner of `box_`.

  raster::Renderer sampler_{1};
  DisplayList samplerList_;
  std::vector<Pixel> sampled_;
};

}  // namespace gesso::gpu
