#pragma once

// The storage of `Pool` and `ObjectList`.

#include <gesso/sim/core/assert.hpp>
#include <gesso/sim/pool/handle.hpp>

#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace gesso::detail {

/// Room for a few objects, which stay where they are when it is moved. Each is made for a generation above 0.
template <typename T>
class Chunk {
 public:
  static constexpr std::uint32_t size = 32;

  Chunk() = default;
  Chunk(const Chunk& other) : Chunk() { *this = other; }
  Chunk(Chunk&& other) noexcept
      : objects_(std::exchange(other.objects_, nullptr)), madeFor_(std::exchange(other.madeFor_, {})) {}
  Chunk& operator=(const Chunk& other) {
    for (std::uint32_t index = 0; index < size && this != &other; ++index) {
      destroy(index);
      if (other.madeFor_[index] != 0) make(index, other.madeFor_[index], other[index]);
    }
    return *this;
  }
  ~Chunk() {
    for (std::uint32_t index = 0; index < size; ++index) destroy(index);
    if (objects_) std::allocator<T>().deallocate(objects_, size);
  }

  T& operator[](std::uint32_t index) const { return objects_[index]; }
  /// 0 where there is no object. It may be changed to another that is above 0.
  std::uint64_t& madeFor(std::uint32_t index) { return madeFor_[index]; }

  template <typename... Arguments>
  void make(std::uint32_t index, std::uint64_t generation, Arguments&&... arguments) {
    std::construct_at(objects_ + index, std::forward<Arguments>(arguments)...);
    madeFor_[index] = generation;
  }
  void destroy(std::uint32_t index) {
    if (std::exchange(madeFor_[index], 0) != 0) std::destroy_at(objects_ + index);
  }

 private:
  T* objects_ = std::allocator<T>().allocate(size);
  std::array<std::uint64_t, size> madeFor_{};
};

/// Counts the loops over one container. Neither a copy nor an assignment takes them over.
class LoopCount {
 public:
  /// Held for the length of a loop. It may outlive the container, which the loop's body may have replaced.
  class Hold {
   public:
    Hold() = default;
    explicit Hold(LoopCount& count) {
      if (!count.exists_) count.exists_ = std::make_shared<bool>(true);
      exists_ = count.exists_;
    }
    /// Whether the container is still there, and has no other loop.
    bool isLast() const { return exists_ && *exists_ && exists_.use_count() == 2; }

   private:
    std::shared_ptr<bool> exists_;
  };

  LoopCount() = default;
  LoopCount(const LoopCount& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing.
  LoopCount& operator=(const LoopCount& /*other*/) noexcept { return *this; }
  ~LoopCount() {
    if (exists_) *exists_ = false;
  }

  bool any() const { return exists_.use_count() > 1; }

 private:
  std::shared_ptr<bool> exists_;
};

/// The slots that a pool has lent out to be changed, for an index of its objects. A copy is not watched.
struct Loans {
  Loans() = default;
  Loans(const Loans& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing.
  Loans& operator=(const Loans& /*other*/) noexcept {
    watched = false;
    return *this;
  }
  ~Loans() = default;

  void note(std::uint32_t slot, std::uint32_t capacity) {
    slots.push_back(slot);
    watched = slots.size() < 64 + std::size_t{2} * capacity;  // Beyond that, indexing anew is quicker.
  }

  bool watched = false;
  std::vector<std::uint32_t> slots;
};

/// Numbered slots for objects that never move in memory. A slot is used again once it is free.
template <typename T>
class Slots {
 protected:
  static constexpr std::uint32_t chunkSize = Chunk<T>::size;
  static constexpr std::uint32_t mostSlots = 0x7fffffff;

  std::uint32_t capacity() const { return static_cast<std::uint32_t>(generations_.size()); }
  T& slot(std::uint32_t index) const { return chunks_[index / chunkSize][index % chunkSize]; }
  Chunk<T>& chunkOf(std::uint32_t index) { return chunks_[index / chunkSize]; }

  void grow() {
    GESSO_ASSERT(capacity() < mostSlots, "a Pool or an ObjectList holds at most 2,147,483,647 objects");
    if (capacity() == chunks_.size() * chunkSize) chunks_.emplace_back();
    free_.push_back(capacity());
    generations_.push_back(0);
    free_.reserve(generations_.capacity());  // So that removing never allocates.
  }

  /// Gives a free slot, with no object in it, to `generation`.
  std::uint32_t claim(std::uint64_t generation) {
    if (free_.empty()) grow();
    const std::uint32_t index = free_.back();
    free_.pop_back();
    destroy(index);
    generations_[index] = generation;
    return index;
  }
  template <typename... Arguments>
  void make(std::uint32_t index, Arguments&&... arguments) {
    chunkOf(index).make(index % chunkSize, generations_[index], std::forward<Arguments>(arguments)...);
  }
  Handle<T> occupy(T&& object) {
    const std::uint32_t index = claim(++newest_);
    make(index, std::move(object));
    return {index, generations_[index]};
  }

  /// Frees the slot. Its object lasts until `destroy`, or until the slot is used again.
  void release(std::uint32_t index) {
    generations_[index] = 0;
    free_.push_back(index);
  }
  void destroy(std::uint32_t index) { chunkOf(index).destroy(index % chunkSize); }

  std::vector<Chunk<T>> chunks_;
  /// Of each slot; 0 while it is free. They rise across all slots, so they also tell which object came later.
  std::vector<std::uint64_t> generations_;
  std::vector<std::uint32_t> free_;  ///< The last is used next.
  std::uint64_t newest_ = 0;
  LoopCount loops_;
};

}  // namespace gesso::detail
