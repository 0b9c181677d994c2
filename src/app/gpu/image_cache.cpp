#include "app/gpu/image_cache.hpp"

#include <bit>

namespace gesso::gpu {
namespace {

/// An odd number of cache lines, for drivers that store rows one after another.
constexpr int atlasSide = 2048 + 16;
constexpr int largestInAtlas = 1024;
constexpr int leastPassingSide = 1024;

std::int64_t bytesOf(int width, int height) { return std::int64_t{width} * height * 4; }

}  // namespace

std::optional<Box> ImageCache::Packer::take(int width, int height, const Texture& texture) {
  if (width > texture.width()) return std::nullopt;
  auto shelf = std::ranges::find_if(shelves_, [&](const Box& box) {
    return box.height() >= height && box.height() <= height + height / 4 + 8 && box.right + width <= texture.width();
  });
  if (shelf == shelves_.end()) {
    const int top = shelves_.empty() ? 0 : shelves_.back().bottom;
    if (top + height > texture.height()) return std::nullopt;
    shelf = shelves_.insert(shelf, {0, top, 0, std::min(top + (height + 7) / 8 * 8, texture.height())});
  }
  shelf->right += width;
  return Box{shelf->right - width, shelf->top, shelf->right, shelf->top + height};
}

ImageCache::Place ImageCache::lookUp(const Surface& surface) {
  auto found = entries_.find(&surface);
  if (found == entries_.end() || found->second.area.width() != surface.width() ||
      found->second.area.height() != surface.height()) {
    const Entry made = allocate(surface.width(), surface.height());
    if (!made.page) return {};
    found = entries_.insert_or_assign(&surface, made).first;
  }
  // A canvas that is redrawn keeps its place. No waiting draw wants the old pixels, as a list holds its images still.
  Entry& entry = found->second;
  if (std::exchange(entry.version, surface.version()) != surface.version()) {
    entry.page->texture.upload(entry.area, surface.pixels().data, surface.pixels().stride);
    ++driver_.counts.imageUploads;
  }
  entry.page->lastUse = submission_;
  latestVersion_ = surface.version();
  return latest_ = {&entry.page->texture, entry.area.left, entry.area.top};
}

ImageCache::Entry ImageCache::allocate(int width, int height) {
  const bool shared = std::max(width, height) <= largestInAtlas;
  for (Page& page : pages_) {
    const std::optional<Box> area =
        shared && page.shared ? page.packer.take(width, height, page.texture) : std::nullopt;
    if (area) return {0, &page, *area};
  }
  Texture texture = shared ? makeTexture(atlasSide, atlasSide) : makeTexture(width, height);
  if (!texture) return {};
  Page& page = pages_.emplace_back(Page{std::move(texture), shared});
  return {0, &page, *page.packer.take(width, height, page.texture)};
}

Texture ImageCache::makeTexture(int width, int height) {
  const std::int64_t bytes = bytesOf(width, height);
  while (driver_.counts.imageBytes + bytes > budget_ && !pages_.empty()) {
    if (!evictOldest()) return {};
  }
  for (;;) {
    Texture texture(driver_, Texture::Format::Pixels, width, height);
    if (texture) {
      driver_.counts.imageBytes += bytes;
      return texture;
    }
    // The GPU has less memory than the budget allows for.
    budget_ = std::min(budget_, driver_.counts.imageBytes);
    if (pages_.empty()) driver_.fail("is out of memory");
    if (driver_.failed() || !evictOldest()) return {};
  }
}

bool ImageCache::evictOldest() {
  const auto oldest = std::ranges::min_element(pages_, {}, &Page::lastUse);
  if (oldest->lastUse == submission_) return false;
  std::erase_if(entries_, [&](const auto& entry) { return entry.second.page == &*oldest; });
  driver_.counts.imageBytes -= bytesOf(oldest->texture.width(), oldest->texture.height());
  pages_.erase(oldest);
  return true;
}

ImageCache::Place ImageCache::addPassing(const Plane<const Pixel>& pixels) {
  Texture& texture = passing_.texture;
  std::optional<Box> area = passing_.packer.take(pixels.width, pixels.height, texture);
  if (!area) {
    if (passing_.lastUse == submission_) return {};
    const auto grown = [&](int side, int wanted) {
      const int rounded = static_cast<int>(std::bit_ceil<unsigned>(wanted));
      return std::min(std::max({side, rounded, leastPassingSide}), driver_.maxTextureSide());
    };
    const int width = grown(texture.width(), pixels.width);
    const int height = grown(texture.height(), pixels.height);
    driver_.counts.imageBytes -= bytesOf(texture.width(), texture.height());
    texture = {};
    texture = makeTexture(width, height);
    area = passing_.packer.take(pixels.width, pixels.height, texture);
    if (!area) return {};
  }
  passing_.lastUse = submission_;
  texture.upload(*area, pixels.data, pixels.stride);
  return {&texture, area->left, area->top};
}

void ImageCache::startSubmission() {
  ++submission_;
  latestVersion_ = 0;
  passing_.packer.clear();
}

}  // namespace gesso::gpu
