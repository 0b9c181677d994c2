#pragma once

#include <gesso/base/assert.hpp>
#include <gesso/physics/handle.hpp>

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace gesso {

/// Reusable slots for objects that come and go. Adding and removing take constant time, and allocate only when the
/// pool has to grow. Objects never move in memory.
///
/// Anything may be added or removed during a loop over the pool. The loop visits each object that was there at its
/// start, once, unless that has been removed by its turn.
template <typename T>
class Pool {
  template <typename Owner>
  class Iterator;

 public:
  Pool() : Pool(10) {}
  /// With room for `ready` objects. `add()` makes copies of `prototype`.
  explicit Pool(int ready, T prototype = {}) : prototype_(std::move(prototype)) {
    GESSO_ASSERT(ready >= 0, "a Pool cannot start with a negative size");
    while (capacity_ < static_cast<std::uint32_t>(ready)) grow();
    clear();
  }

  /// Adds a fresh copy of the prototype, or of `object`.
  Handle<T> add() { return occupy(prototype_); }
  Handle<T> add(const T& object) { return occupy(object); }

  /// Returns false, and changes nothing, unless `handle` names an object.
  /// The object is not destroyed: its slot keeps it, and its memory, until the slot is used again.
  bool remove(Handle<T> handle) {
    if (!find(handle)) return false;
    release(handle.index);
    --size_;
    return true;
  }
  /// Removes each object for which `predicate(object)` is true.
  template <typename Predicate>
  void removeIf(Predicate&& predicate) {
    forEach([&](T& object, Handle<T> handle) {
      if (predicate(object)) remove(handle);
    });
  }
  /// Removes them all, and keeps the room.
  void clear() {
    size_ = 0;
    for (std::uint32_t index = capacity_; index > 0; --index) release(index - 1);
  }

  /// Null once the object has been removed.
  const T* find(Handle<T> handle) const {
    const bool live = handle && handle.index < capacity_ && slot(handle.index).generation == handle.generation;
    return live ? &slot(handle.index).object : nullptr;
  }
  T* find(Handle<T> handle) { return const_cast<T*>(std::as_const(*this).find(handle)); }

  /// How many objects it holds.
  int size() const { return static_cast<int>(size_); }
  /// Whether it holds none.
  bool empty() const { return size_ == 0; }
  /// How many more it takes before it grows.
  int freeCount() const { return static_cast<int>(capacity_ - size_); }

  /// Calls `visit(object, handle)` for each.
  template <typename Visit>
  void forEach(Visit&& visit) {
    for (auto each = begin(); each != end(); ++each) visit(*each, each.handle());
  }
  template <typename Visit>
  void forEach(Visit&& visit) const {
    for (auto each = begin(); each != end(); ++each) visit(*each, each.handle());
  }
  /// For a range-based loop over its objects.
  Iterator<Pool> begin() { return {this, 0}; }
  /// The end of that loop.
  Iterator<Pool> end() { return {this, past}; }
  /// For a range-based loop that only reads.
  Iterator<const Pool> begin() const { return {this, 0}; }
  /// The end of that loop.
  Iterator<const Pool> end() const { return {this, past}; }

 private:
  static constexpr std::uint32_t chunkSize = 32;
  static constexpr std::uint32_t past = 0x7fffffff;

  struct Slot {
    std::uint64_t generation = 0;  // 0 while free. They rise across the pool, so they also tell which came later.
    std::uint32_t nextFree = 0;
    T object{};
    GESSO_FIELDS(generation, nextFree, object)
  };

  template <typename Owner>
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using reference = std::conditional_t<std::is_const_v<Owner>, const T&, T&>;
    using pointer = std::remove_reference_t<reference>*;

    Iterator() = default;
    Iterator(Owner* pool, std::uint32_t index) : pool_(pool), newest_(pool->newest_), index_(index) { settle(); }

    reference operator*() const { return pool_->slot(index_).object; }
    pointer operator->() const { return &**this; }
    Handle<T> handle() const { return {index_, pool_->slot(index_).generation}; }
    Iterator& operator++() {
      ++index_;
      // A large pool does not fit in the cache, and its chunks lie anywhere in memory.
      if (index_ + chunkSize < pool_->capacity_) __builtin_prefetch(&pool_->slot(index_ + chunkSize));
      settle();
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, std::next(*this)); }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    void settle() {
      // A free slot's generation wraps round to the largest, so one test skips both it and the newly added.
      while (index_ < pool_->capacity_ && pool_->slot(index_).generation - 1 >= newest_) ++index_;
      if (index_ >= pool_->capacity_) index_ = past;
    }

    Owner* pool_ = nullptr;
    std::uint64_t newest_ = 0;
    std::uint32_t index_ = past;
  };

  Slot& slot(std::uint32_t index) { return chunks_[index / chunkSize][index % chunkSize]; }
  const Slot& slot(std::uint32_t index) const { return chunks_[index / chunkSize][index % chunkSize]; }

  void grow() {
    GESSO_ASSERT(capacity_ < past, "a Pool holds at most 2,147,483,647 objects");
    if (capacity_ % chunkSize == 0) chunks_.emplace_back(chunkSize, Slot{0, 0, prototype_});
    release(capacity_++);
  }
  void release(std::uint32_t index) {
    slot(index).generation = 0;
    slot(index).nextFree = std::exchange(firstFree_, index);
  }
  Handle<T> occupy(const T& object) {
    if (size_ == capacity_) grow();
    const std::uint32_t index = firstFree_;
    Slot& taken = slot(index);
    taken.object = object;
    taken.generation = ++newest_;
    firstFree_ = taken.nextFree;
    ++size_;
    return {index, newest_};
  }

  bool gessoSound() const {
    if (size_ > capacity_ || chunks_.size() != (std::uint64_t{capacity_} + chunkSize - 1) / chunkSize) return false;
    for (const std::vector<Slot>& chunk : chunks_) {
      if (chunk.size() != chunkSize) return false;
    }
    std::vector<bool> listed(capacity_);
    for (std::uint32_t count = size_, index = firstFree_; count < capacity_; ++count, index = slot(index).nextFree) {
      if (index >= capacity_ || listed[index]) return false;
      listed[index] = true;
    }
    for (std::uint32_t index = 0; index < capacity_; ++index) {
      if (listed[index] != (slot(index).generation == 0) || slot(index).generation > newest_) return false;
    }
    return true;
  }

  std::vector<std::vector<Slot>> chunks_;
  T prototype_;
  std::uint64_t newest_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t firstFree_ = 0;
  GESSO_FIELDS(chunks_, prototype_, newest_, capacity_, size_, firstFree_)
};

}  // namespace gesso
