#pragma once

#include <cstring>
#include <memory>
#include <span>

#include "sim/core/hints.hpp"

namespace gesso {

/// A vector of plain values that are written in place. `push_back` would pass each through the stack, and reading back
/// as one what was stored in parts stalls.
template <typename T>
class Pile {
 public:
  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return values_[index]; }
  const T& operator[](std::size_t index) const { return values_[index]; }
  std::span<T> all() { return {values_.get(), size_}; }
  std::span<const T> all() const { return {values_.get(), size_}; }

  /// Not initialised. It lasts until the next is added.
  T& add() {
    if (size_ == capacity_) [[unlikely]]
      grow();
    return values_[size_++];
  }
  /// Room for `count` more, which `keep` then adds some of.
  T* room(std::size_t count) {
    while (size_ + count > capacity_) [[unlikely]]
      grow();
    return values_.get() + size_;
  }
  void keep(std::size_t count) { size_ += count; }
  const T& pop() { return values_[--size_]; }
  void shrinkTo(std::size_t size) { size_ = size; }

 private:
  static_assert(std::is_trivially_copyable_v<T>);

  GESSO_NEVER_INLINE void grow() {
    capacity_ = 2 * capacity_ + 16;
    auto larger = std::make_unique_for_overwrite<T[]>(capacity_);
    if (size_ > 0) std::memcpy(larger.get(), values_.get(), size_ * sizeof(T));
    values_ = std::move(larger);
  }

  std::unique_ptr<T[]> values_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace gesso
