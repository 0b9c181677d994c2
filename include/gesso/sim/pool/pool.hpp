#pragma once

#include <gesso/sim/core/compiler.hpp>
#include <gesso/sim/pool/slots.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace gesso {
namespace detail {

/// Whether `free` lists each slot of generation 0 once, and no generation is past `newest`.
bool slotsAgree(std::span<const std::uint64_t> generations, std::span<const std::uint32_t> free, std::uint64_t newest);
/// From save format 1, which held every slot.
void migratePool(SavedState& saved);

}  // namespace detail

/// Reusable slots for objects that come and go. Adding and removing take constant time, and allocate only when the
/// pool has to grow. Objects never move in memory.
///
///     const Handle<Bullet> shot = bullets.add({.speed = 900});
///     if (Bullet* bullet = bullets.find(shot)) bullet->speed /= 2;
///     bullets.removeIf([](const Bullet& bullet) { return bullet.speed < 10; });
///
/// Anything may be added or removed during a loop over the pool. The loop visits each object that was there at its
/// start, once, unless that has been removed by its turn.
template <typename T>
class Pool : detail::Slots<T> {
  template <typename Owner>
  class Iterator;

 public:
  Pool() : Pool(10) {}
  /// With room for `ready` objects. `add()` makes copies of `prototype`.
  explicit Pool(int ready, T prototype = {}) : prototype_(std::move(prototype)) {
    GESSO_ASSERT(ready >= 0, "a Pool cannot start with a negative size");
    while (capacity() < static_cast<std::uint32_t>(ready)) this->grow();
    clear();
  }

  /// Adds a fresh copy of the prototype, or of `object`.
  Handle<T> add() { return add(prototype_); }
  Handle<T> add(T object) {
    const Handle<T> handle = this->occupy(std::move(object));
    lend(handle.index);
    return handle;
  }

  /// Returns false, and changes nothing, unless `handle` names an object.
  /// The object is destroyed at once or, during a loop over the pool, when that ends.
  bool remove(Handle<T> handle) {
    if (!find(handle)) return false;
    drop(handle.index);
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
    free_.clear();
    for (std::uint32_t index = capacity(); index > 0; --index) drop(index - 1);
  }

  /// Null once the object has been removed.
  const T* find(Handle<T> handle) const {
    const bool live = handle && handle.index < capacity() && generations_[handle.index] == handle.generation;
    return live ? &slot(handle.index) : nullptr;
  }
  T* find(Handle<T> handle) {
    T* const found = const_cast<T*>(std::as_const(*this).find(handle));
    if (found) lend(handle.index);
    return found;
  }

  /// How many objects it holds.
  int size() const { return static_cast<int>(generations_.size() - free_.size()); }
  /// Whether it holds none.
  bool empty() const { return size() == 0; }
  /// How many more it takes before it grows.
  int freeCount() const { return static_cast<int>(free_.size()); }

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
  friend struct PoolAccess;
  using Slots = detail::Slots<T>;
  using Slots::capacity, Slots::chunkSize, Slots::slot;
  using Slots::chunks_, Slots::free_, Slots::generations_, Slots::loops_, Slots::newest_;

  static constexpr std::uint32_t past = Slots::mostSlots;

  template <typename Owner>
  class Iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using reference = std::conditional_t<std::is_const_v<Owner>, const T&, T&>;
    using pointer = std::remove_reference_t<reference>*;

    Iterator() = default;
    Iterator(Owner* pool, std::uint32_t index) : pool_(pool), newest_(pool->newest_), index_(index) {
      if constexpr (holdsLoop()) {
        if (index != past) hold_ = detail::LoopCount::Hold(pool->loops_);
      }
      settle();
    }
    Iterator(const Iterator&) = default;
    Iterator& operator=(const Iterator&) = default;
    ~Iterator() {
      if constexpr (holdsLoop()) {
        if (hold_.isLast()) pool_->destroyRemoved();
      }
    }

    reference operator*() const {
      if constexpr (!std::is_const_v<Owner>) pool_->lend(index_);
      return pool_->slot(index_);
    }
    pointer operator->() const { return &**this; }
    Handle<T> handle() const { return {index_, pool_->generations_[index_]}; }
    Iterator& operator++() {
      ++index_;
      // A large pool does not fit in the cache, and its chunks lie anywhere in memory.
      constexpr std::uint32_t lead = sizeof(T) > 128 ? 8 : chunkSize;
      if (index_ + lead < pool_->capacity()) detail::prefetchWhole(&pool_->slot(index_ + lead));
      settle();
      return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, std::next(*this)); }
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

   private:
    static constexpr bool holdsLoop() { return !std::is_const_v<Owner> && !std::is_trivially_destructible_v<T>; }
    void settle() {
      // A free slot's generation wraps round to the largest, so one test skips both it and the newly added.
      while (index_ < pool_->capacity() && pool_->generations_[index_] - 1 >= newest_) ++index_;
      if (index_ >= pool_->capacity()) index_ = past;
    }

    Owner* pool_ = nullptr;
    std::uint64_t newest_ = 0;
    std::uint32_t index_ = past;
    detail::LoopCount::Hold hold_;
  };

  void lend([[maybe_unused]] std::uint32_t index) {
    if constexpr (requires { detail::FieldAccess::indexed<T>(); }) {
      if (loans_.watched) [[unlikely]]
        loans_.note(index, capacity());
    }
  }
  void drop(std::uint32_t index) {
    this->release(index);
    // The body of a loop may go on to use what it has removed.
    if (loops_.any()) {
      removedInLoop_ = true;
    } else {
      this->destroy(index);
    }
  }
  void destroyRemoved() {
    if (!std::exchange(removedInLoop_, false)) return;
    for (const std::uint32_t index : free_) this->destroy(index);
  }

  static void migrate(SavedState& saved) { detail::migratePool(saved); }
  template <typename Visit>
  void gessoItems(Visit visit) {
    for (std::uint32_t first = 0, end = 0; first < capacity(); first = std::max(end, first + 1)) {
      const std::uint32_t chunkEnd = std::min(capacity(), (first / chunkSize + 1) * chunkSize);
      for (end = first; end < chunkEnd && generations_[end] != 0;) ++end;
      if (end > first) visit(&slot(first), end - first);
    }
  }
  bool gessoExpectItems(std::size_t count, bool keep) {
    if (!detail::slotsAgree(generations_, free_, newest_) || count != generations_.size() - free_.size()) return false;
    loans_.watched = false;
    while (chunks_.size() * chunkSize < capacity()) chunks_.emplace_back();
    for (std::uint32_t index = 0; index < chunks_.size() * chunkSize; ++index) {
      const std::uint64_t wanted = index < capacity() ? generations_[index] : 0;
      std::uint64_t& had = this->chunkOf(index).madeFor(index % chunkSize);
      if (wanted != 0 && (had == wanted || (keep && had != 0))) {
        had = wanted;
        continue;
      }
      this->destroy(index);
      if (wanted != 0) this->make(index, prototype_);
    }
    return true;
  }

  T prototype_;
  bool removedInLoop_ = false;
  mutable detail::Loans loans_;
  GESSO_FIELDS(prototype_, generations_, free_, newest_)
  GESSO_DETAIL_SCRATCH(chunks_, loops_, removedInLoop_, loans_)
  static constexpr const char* gessoUnhashed() { return "prototype_, generations_, free_, newest_"; }
};

}  // namespace gesso
