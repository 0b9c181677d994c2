#include "canvas/display_list/display_list.hpp"

namespace gesso {

void DisplayList::expect(std::size_t lines) {
  constexpr std::size_t bytesPerLine = 20;
  expectedLines_ += lines;
  heldBytes_ += lines * bytesPerLine;
}

std::uint32_t DisplayList::addShape(const PathShape& shape, std::size_t lines) {
  expect(lines);
  shapes_.push_back(shape);
  return static_cast<std::uint32_t>(shapes_.size() - 1);
}

void DisplayList::addBlurredShape(const BlurredShape& shape, std::size_t lines) {
  expect(lines);
  blurredShapes_.push_back(shape);
}

Mask DisplayList::allocateMask(int width, int height) {
  const int stride = paddedMaskSide(width);
  const std::size_t bytes = static_cast<std::size_t>(stride) * paddedMaskSide(height);
  return {arena_.allocate<std::uint8_t>(bytes, maxLanes), stride, width, height};
}

void DisplayList::clear() {
  commandCount_ = 0;
  shapes_.clear();
  blurredShapes_.clear();
  kept_.clear();
  recentlyKept_ = {};
  glyphs_ = {};
  heldBytes_ = 0;
  expectedLines_ = 0;
  arena_.clear();
}

}  // namespace gesso
