#pragma once

#include <gesso/physics/handle.hpp>
#include <gesso/physics/object.hpp>

#include <algorithm>
#include <deque>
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
/// Anything may be added or removed during `update` and `forEach`. What is added then is first visited next time.
template <typename T = Object>
class ObjectList {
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
  /// Removes them all.
  void clear() {
    for (Entry& entry : entries_) drop(entry);
    if (loops_ == 0) entries_.clear();
  }

  /// Null once the object has been removed. The pointer is good until an `update` or `forEach` ends.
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
    forEach([&](T& item) {
      detail::visitHeld(item, [&](auto& object) {
        if constexpr (requires { object.active; }) {
          if (!object.active) return;
        }
        object.update(arguments...);
      });
    });
  }

  /// Calls `visit(object)` for each that is alive, then drops the dead.
  template <typename Visit>
  void forEach(Visit&& visit) {
    ++loops_;
    for (std::size_t i = 0, count = entries_.size(); i < count; ++i) {
      if (present(entries_[i])) visit(entries_[i].object);
    }
    if (--loops_ > 0) return;
    std::erase_if(entries_, [](const Entry& entry) { return !present(entry); });
    size_ = static_cast<int>(entries_.size());
  }
  template <typename Visit>
  void forEach(Visit&& visit) const {
    for (const Entry& entry : entries_) {
      if (present(entry)) visit(entry.object);
    }
  }

 private:
  struct Entry {
    T object{};
    std::uint64_t generation = 0;
    bool removed = false;
    GESSO_FIELDS(object, generation, removed)
  };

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
