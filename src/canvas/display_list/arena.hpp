#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace gesso {

/// Memory that is handed out piece by piece and taken back all at once, then reused.
/// Every piece is followed by at least a vector's worth of readable bytes.
class Arena {
 public:
  /// Not initialised.
  template <typename T>
  T* allocate(std::size_t count, std::size_t alignment = alignof(T)) {
    static_assert(std::is_trivially_destructible_v<T>);
    const std::size_t bytes = count * sizeof(T);
    if (bytes + alignment > static_cast<std::size_t>(end_ - next_)) nextBlock(bytes + alignment);
    std::byte* start = next_ + (-reinterpret_cast<std::uintptr_t>(next_) & (alignment - 1));
    next_ = start + bytes;
    return reinterpret_cast<T*>(start);
  }

  template <typename T>
  T* make(const T& value) {
    return std::construct_at(allocate<T>(1), value);
  }

  template <typename T>
  std::span<T> copy(std::span<const T> values) {
    T* start = allocate<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), start);
    return {start, values.size()};
  }

  /// Bytes in the blocks that are in use.
  std::size_t size() const { return size_; }
  /// Bytes in all the blocks.
  std::size_t capacity() const;
  /// Takes back every piece, and frees no memory.
  void rewind();
  /// The same, but an arena that has grown very large shrinks.
  void clear();

 private:
  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size = 0;
  };

  void nextBlock(std::size_t atLeast);

  std::vector<Block> blocks_;
  std::size_t blocksUsed_ = 0;
  std::size_t size_ = 0;
  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
};

}  // namespace gesso
