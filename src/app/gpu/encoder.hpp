#pragma once

#include "app/gpu/image_cache.hpp"
#include "app/gpu/submission.hpp"

namespace gesso::gpu {

/// Turns the commands of display lists into instances, in painter's order.
class Encoder final : private raster::CoverageSink {
 public:
  /// An image with a side over `maxImageSide` is sampled on the CPU.
  Encoder(Driver& driver, std::int64_t imageBudgetBytes, int maxImageSide);

  void render(const DisplayList& list, raster::Renderer& frontEnd, const Target& target);

 private:
  struct StoredMask {
    const std::uint8_t* bytes = nullptr;
    std::uint32_t address = 0;
  };

  std::size_t takeCircles(std::span<const Command> commands);
  bool trySprite(const Command& command);
  void encode(const Command& command, const Box& box);
  void cover(const Box& box, const std::uint8_t* tile) override;
  void send();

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

  // Of the list being rendered.
  const DisplayList* list_ = nullptr;
  raster::Renderer* frontEnd_ = nullptr;
  const Target* target_ = nullptr;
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
