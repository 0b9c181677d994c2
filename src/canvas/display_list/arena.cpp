#include "canvas/display_list/arena.hpp"

namespace gesso {
namespace {

constexpr std::size_t slack = 64;
constexpr std::size_t firstBlockSize = std::size_t{16} << 10;
constexpr std::size_t keptSize = std::size_t{96} << 20;

}  // namespace

void Arena::nextBlock(std::size_t atLeast) {
  if (blocksUsed_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[blocksUsed_];
  if (block.size < atLeast) {
    // Headroom, so that a request which grows a little each frame does not allocate each frame.
    block.size = std::max(atLeast + atLeast / 4, firstBlockSize << std::min<std::size_t>(blocksUsed_, 6));
    block.bytes.reset();
    block.bytes = std::make_unique_for_overwrite<std::byte[]>(block.size + slack);
  }
  ++blocksUsed_;
  size_ += block.size;
  next_ = block.bytes.get();
  end_ = next_ + block.size;
}

void Arena::clear() {
  std::size_t total = 0;
  std::erase_if(blocks_, [&](const Block& block) { return (total += block.size) > keptSize; });
  rewind();
}

std::size_t Arena::capacity() const {
  std::size_t total = 0;
  for (const Block& block : blocks_) total += block.size;
  return total;
}

void Arena::rewind() {
  blocksUsed_ = 0;
  size_ = 0;
  next_ = end_ = nullptr;
}

}  // namespace gesso
