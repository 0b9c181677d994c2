#pragma once

#include <list>
#include <unordered_map>

#include "app/gpu/driver.hpp"

namespace gesso::gpu {

/// Keeps images in textures: small ones packed into atlases, large ones alone. Past its budget, it drops the textures
/// that have gone unused for longest.
class ImageCache {
 public:
  /// Where an image's first texel is.
  struct Place {
    const Texture* texture = nullptr;  ///< Null if there is no room until `startSubmission`.
    int x = 0;
    int y = 0;
  };

  ImageCache(Driver& driver, std::int64_t budgetBytes) : driver_(driver), budget_(budgetBytes) {}

  /// Uploads the pixels, unless they are there already.
  Place find(const Surface& surface) { return surface.version() == latestVersion_ ? latest_ : lookUp(surface); }
  /// For pixels that are wanted only until the next submission.
  Place addPassing(const Plane<const Pixel>& pixels);
  /// Says that all that was drawn with the places given so far has gone to GL.
  void startSubmission();

 private:
  /// Hands out a texture's area in shelves, each for one height.
  class Packer {
   public:
    std::optional<Box> take(int width, int height, const Texture& texture);
    void clear() { shelves_.clear(); }

   private:
    std::vector<Box> shelves_;  // Each as far as it is filled.
  };

  struct Page {
    Texture texture;
    bool shared = false;
    Packer packer{};
    std::uint64_t lastUse = 0;
  };

  struct Entry {
    std::uint64_t version = 0;
    Page* page = nullptr;
    Box area;
  };

  Place lookUp(const Surface& surface);
  Entry allocate(int width, int height);
  Texture makeTexture(int width, int height);
  bool evictOldest();

  Driver& driver_;
  std::int64_t budget_;
  std::list<Page> pages_;
  std::unordered_map<const Surface*, Entry> entries_;  // A key may be gone, which its version shows.
  Page passing_;
  std::uint64_t submission_ = 1;
  std::uint64_t latestVersion_ = 0;
  Place latest_;
};

}  // namespace gesso::gpu
