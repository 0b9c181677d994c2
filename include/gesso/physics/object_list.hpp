#pragma once

#include <gesso/physics/handle.hpp>
#include <gesso/physics/object.hpp>

#include <algorithm>
#include <deque>
#include <iterator>
#include <utility>
#include <variant>

namespace gesso {
namespace detail {

/// Calls `visit` with `item`, or with what it holds if it is a variant.
template <typename Item, typename Visit>
decltype(auto) visitHeld(Item& item, Visit&& visit) {
  if constexpr (requires { item.valueless_by_exception(); }) {
    return std::visit(visit, item);
  } else {
    return visit(item);
  }
}

}  // namespace detail

/// The objects of a scene, in the order they were added, which is the order `drawObjects` draws them in.
/// `T` is an `Object`, any type with an `update`, or a `std::variant` of such types. Its `alive` and `active` fields
/// are honoured if it has them.
///
/// Anything may be added or removed during a loop over it. What is added then is first visited next time.
template <typename T = Object>
class ObjectList {
  template <typename Owner>
  class Cursor;

 public:
  /// Puts it last, and so on top.
  Handle<T> add(T object) {
    entries_.push_back({std::move(object), ++newest_, false});
    ++size_;
    return {0, newest_};
  }
  /// Returns false, and changes nothing, unless `handle` names an object.
  bool remove(Handle<T> handle) {
    const Entry* entry = entryFor(handle);
    if (entry) drop(const_cast<Entry&>(*entry));
    return entry != nullptr;
  }
  /// Removes each object for which `predicate(object)` is true.
  template <typename Predicate>
  void removeIf(Predicate&& predicate) {
    forEach([&](T& object, Handle<T> handle) {
      if (predicate(object)) remove(handle);
    });
  }

  /// Removes them all.
  void clear() {
    for (Entry& entry : entries_) drop(entry);
    if (loops_ == 0) entries_.clear();
  }

  /// Null once the object has been removed. The pointer is good until an `update` or a loop ends.
  const T* find(Handle<T> handle) const {
    const Entry* entry = entryFor(handle);
    return entry ? &entry->object : nullptr;
  }
  T* find(Handle<T> handle) { return const_cast<T*>(std::as_const(*this).find(handle)); }
  /// How many objects it holds.
  int size() const { return size_; }
  /// Whether it holds none.
  bool empty() const { return size_ == 0; }

  /// Calls `update(arguments...)` on each active object, then drops the dead.
  template <typename... Arguments>
  void update(Arguments&&... arguments) {
    for (T& item : *this) {
      detail::visitHeld(item, [&](auto& object) {
        if constexpr (requires { object.active; }) {
          if (!object.active) return;
        }
        object.update(arguments...);
      });
    }
  }

  /// Calls `visit(object, handle)` for each that is alive.
  template <typename Visit>
  void forEach(Visit&& visit) {
    for (auto each = begin(); each != end(); ++each) visit(*each, each.handle());
  }
  template <typename Visit>
  void forEach(Visit&& visit) const {
    for (auto each = begin(); each != end(); ++each) visit(*each, each.handle());
  }

  /// For a range-based loop over those that are alive. The dead are dropped when the outermost loop ends.
  Cursor<ObjectList> begin() { return Cursor<ObjectList>(*this); }
  /// For a range-based loop that only reads.
  Cursor<const ObjectList> begin() const { return Cursor<const ObjectList>(*this); }
  /// The end of either loop.
  std::default_sentinel_t end() const { return {}; }

 private:
  struct Entry {
    T object{};
    std::uint64_t generation = 0;
    bool removed = false;
    GESSO_FIELDS(object, generation, removed)
  };

  template <typename Owner>
  class Cursor {
   public:
    explicit Cursor(Owner& list) : list_(list), count_(list.entries_.size()) {
      if constexpr (!std::is_const_v<Owner>) ++list_.loops_;
      settle();
    }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() {
      if constexpr (!std::is_const_v<Owner>) list_.endLoop();
    }

    auto& operator*() const { return list_.entries_[index_].object; }
    Handle<T> handle() const { return {0, list_.entries_[index_].generation}; }
    void operator++() { ++index_, settle(); }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ >= std::min(count_, list_.entries_.size()); }

   private:
    void settle() {
      while (*this != std::default_sentinel && !present(list_.entries_[index_])) ++index_;
    }

    Owner& list_;
    std::size_t count_;
    std::size_t index_ = 0;
  };

  void endLoop() {
    if (loops_ > 0 && --loops_ > 0) return;  // It is 0 already if the list was assigned to in the loop.
    std::erase_if(entries_, [](const Entry& entry) { return !present(entry); });
    size_ = static_cast<int>(entries_.size());
  }

  static bool present(const Entry& entry) {
    return !entry.removed && detail::visitHeld(entry.object, [](const auto& object) -> bool {
      if constexpr (requires { object.alive; }) return object.alive;
      return true;
    });
  }
  const Entry* entryFor(Handle<T> handle) const {
    const auto entry = std::ranges::lower_bound(entries_, handle.generation, {}, &Entry::generation);
    return entry != entries_.end() && entry->generation == handle.generation && !entry->removed ? &*entry : nullptr;
  }
  bool gessoSound() const {
    return size_ == std::ranges::count(entries_, false, &Entry::removed) &&
           std::ranges::adjacent_find(entries_, std::ranges::greater_equal(), &Entry::generation) == entries_.end() &&
           (entries_.empty() || entries_.back().generation <= newest_);
  }

  void drop(Entry& entry) {
    if (!std::exchange(entry.removed, true)) --size_;
  }

  std::deque<Entry> entries_;  // Adding to a deque leaves the object that is being updated where it is.
  std::uint64_t newest_ = 0;
  int size_ = 0;
  int loops_ = 0;
  GESSO_FIELDS(entries_, newest_, size_)
};

}  // namespace gesso
