#include "canvas/image/surface.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>

namespace gesso {
namespace {

/// Opacity is known for cells of this side, which the tiles of a sheet are usually made of.
constexpr int opacityCell = 4;

int cellsUpTo(int pixels) { return (pixels + opacityCell - 1) / opacityCell; }

}  // namespace

static_assert(std::endian::native == std::endian::little, "pixels are read as little-endian words");

Surface::Surface(int width, int height) {
  const Result<void> size = checkImageSize(width, height);
  GESSO_ASSERT(size, size.error().message.c_str());
  constexpr std::size_t alignment = maxLanes * sizeof(Pixel);
  const std::ptrdiff_t stride = paddedStride(width);
  const std::size_t bytes =
      sizeof(Pixel) * stride * (height + 1);  // Smoothing reads one row more, and gives it no weight.
  std::size_t space = bytes + alignment;
  // calloc maps fresh pages for large sizes, so untouched parts of a big canvas cost nothing.
  memory_.reset(std::calloc(space, 1));
  GESSO_ASSERT(memory_, "out of memory for the pixels of an image or a canvas");
  void* start = memory_.get();
  pixels_ = {static_cast<Pixel*>(std::align(alignment, bytes, start, space)), stride, width, height};
}

Surface::Surface(const ImageData& pixels) : Surface(pixels.width(), pixels.height()) {
  const std::uint8_t* bytes = pixels.data().data();
  unsigned commonAlpha = 255;
  for (int y = 0; y < height(); ++y) {
    for (Pixel& pixel : std::span(pixels_.row(y), width())) {
      pixel = premultiply({bytes[0], bytes[1], bytes[2]}, bytes[3]);
      commonAlpha &= bytes[3];
      bytes += 4;
    }
  }
  opaque_ = commonAlpha == 255;
  if (!opaque_) surveyAlpha();
}

void Surface::surveyAlpha() {
  const std::size_t columns = cellsUpTo(width()) + 1;
  seeThroughCells_.resize(columns * (cellsUpTo(height()) + 1));
  for (int y = 0; y < height(); ++y) {
    std::uint32_t* cells = &seeThroughCells_[(y / opacityCell + 1) * columns + 1];
    for (int x = 0; x < width(); ++x) cells[x / opacityCell] |= alphaOf(*pixels_.at(x, y)) < 255;
  }
  for (auto row = seeThroughCells_.begin() + columns; row != seeThroughCells_.end(); row += columns) {
    std::partial_sum(row, row + columns, row);
    std::transform(row, row + columns, row - columns, row, std::plus());
  }
}

bool Surface::opaqueIn(int left, int top, int right, int bottom) const {
  if (seeThroughCells_.empty()) return opaque_;
  const std::size_t columns = cellsUpTo(width()) + 1;
  const auto across = [&](int row) {
    const std::uint32_t* sums = &seeThroughCells_[row * columns];
    return sums[cellsUpTo(right)] - sums[left / opacityCell];
  };
  return across(cellsUpTo(bottom)) == across(top / opacityCell);
}

Surface::Surface(const Surface& other) : Surface(other.width(), other.height()) {
  std::copy_n(other.pixels_.data, pixels_.stride * height(), pixels_.data);
}

std::uint64_t Surface::nextVersion() {
  static std::atomic<std::uint64_t> last;
  return ++last;
}

Plane<Pixel> Surface::editPixels() {
  version_ = nextVersion();
  opaque_ = false;
  seeThroughCells_ = {};
  halved_.reset();
  softened_ = {};
  silhouette_ = {};
  return pixels_;
}

const Surface& Surface::halved() const {
  const std::lock_guard lock(copiesMutex_);
  if (halved_) return *halved_;
  halved_ = std::make_unique<Surface>((width() + 1) / 2, (height() + 1) / 2);
  halved_->opaque_ = opaque_;
  for (int y = 0; y < halved_->height(); ++y) {
    const Pixel* upper = pixels_.row(2 * y);
    const Pixel* lower = pixels_.row(std::min(2 * y + 1, height() - 1));
    for (int x = 0; x < halved_->width(); ++x) {
      const int left = 2 * x;
      const int right = std::min(left + 1, width() - 1);
      const auto average = [&](int shift) {
        std::uint32_t sum = 0x00020002;
        for (const Pixel pixel : {upper[left], upper[right], lower[left], lower[right]})
          sum += pixel >> shift & 0x00ff00ff;
        return (sum >> 2 & 0x00ff00ff) << shift;
      };
      *halved_->pixels_.at(x, y) = average(0) | average(8);
    }
  }
  return *halved_;
}

const Surface& Surface::softened(int quarters) const {
  const Plane<const Pixel> half = halved().pixels();
  const std::lock_guard lock(copiesMutex_);
  std::unique_ptr<Surface>& made = softened_[quarters - 1];
  if (made) return *made;
  made = std::make_unique<Surface>(width(), height());
  made->opaque_ = opaque_;
  const auto neighbour = [](int at, int size) { return std::clamp(at / 2 + (at % 2 == 0 ? -1 : 1), 0, size - 1); };
  for (int y = 0; y < height(); ++y) {
    const Pixel* nearer = half.row(y / 2);
    const Pixel* further = half.row(neighbour(y, half.height));
    for (int x = 0; x < width(); ++x) {
      const int other = neighbour(x, half.width);
      const auto blend = [&](int shift) {
        const auto pair = [&](Pixel pixel) { return pixel >> shift & 0x00ff00ff; };
        const std::uint32_t enlarged =
            9 * pair(nearer[x / 2]) + 3 * (pair(nearer[other]) + pair(further[x / 2])) + pair(further[other]);
        return ((enlarged * quarters + 16 * (4 - quarters) * pair(*pixels_.at(x, y)) + 0x00200020) >> 6 & 0x00ff00ff)
               << shift;
      };
      *made->pixels_.at(x, y) = blend(0) | blend(8);
    }
  }
  return *made;
}

const Image& Surface::silhouette() const {
  const std::lock_guard lock(copiesMutex_);
  if (!silhouette_.empty()) return silhouette_;
  auto white = std::make_shared<Surface>(width(), height());
  for (int y = 0; y < height(); ++y) {
    for (int x = 0; x < width(); ++x) *white->pixels_.at(x, y) = (*pixels_.at(x, y) >> 24) * 0x01010101;
  }
  silhouette_ = ImageAccess::wrap(std::move(white));
  return silhouette_;
}

void unpremultiplyRow(std::span<const Pixel> pixels, std::uint8_t* bytes) {
  for (const Pixel pixel : pixels) {
    const Color color = unpremultiply(pixel);
    std::memcpy(bytes, &color, sizeof color);
    bytes += sizeof color;
  }
}

}  // namespace gesso
