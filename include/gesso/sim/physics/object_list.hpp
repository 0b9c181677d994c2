#pragma once

#include <gesso/sim/physics/object.hpp>
#include <gesso/sim/pool/slots.hpp>

#include <algorithm>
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

/// From save format 1, which held the objects in the entries.
void migrateObjectList(SavedState& saved);

}  // namespace detail

/// The objects of a scene, in the order they were added, which is the order `drawObjects` draws them in.
/// `T` is an `Object`, any type with an `update`, or a `std::variant` of such types. Its `alive` and `active` fields
/// are honoured if it has them.
///
/// Anything may be added or removed during a loop over it. What is added then is first visited next time.
template <typename T = Object>
class ObjectList : detail::Slots<T> {
  template <typename Owner>
  class Cursor;

 public:
  /// Puts it last, and so on top.
  Handle<T> add(T object) {
    const Handle<T> placed = this->occupy(std::move(object));
    order_.push_back({placed.generation, placed.index});
    ++size_;
    // Which slot it has depends on the list's history, and so stays out of the game's state.
    return {0, placed.generation};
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
    for (Entry& entry : order_) drop(entry);
    if (!loops_.any()) sweep();
  }

  /// Null once the object has been removed. The pointer is good until an `update` or a loop ends.
  const T* find(Handle<T> handle) const {
    const Entry* entry = entryFor(handle);
    return entry ? &slot(entry->slot) : nullptr;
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
          if (!object.active) return rest(object);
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
  using Slots = detail::Slots<T>;
  using Slots::capacity, Slots::slot;
  using Slots::chunks_, Slots::free_, Slots::generations_, Slots::loops_, Slots::newest_;

  struct Entry {
    std::uint64_t generation = 0;
    std::uint32_t slot = 0;
    bool removed = false;
    GESSO_FIELDS(generation, removed)
    GESSO_DETAIL_SCRATCH(slot)
  };

  template <typename Owner>
  class Cursor {
   public:
    explicit Cursor(Owner& list) : list_(list), count_(list.order_.size()) {
      if constexpr (!std::is_const_v<Owner>) hold_ = detail::LoopCount::Hold(list.loops_);
      settle();
    }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() {
      if constexpr (!std::is_const_v<Owner>) {
        if (hold_.isLast()) list_.sweep();
      }
    }

    std::conditional_t<std::is_const_v<Owner>, const T&, T&> operator*() const {
      return list_.slot(list_.order_[index_].slot);
    }
    Handle<T> handle() const { return {0, list_.order_[index_].generation}; }
    void operator++() {
      ++index_;
      settle();
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ >= std::min(count_, list_.order_.size()); }

   private:
    void settle() {
      while (*this != std::default_sentinel && !list_.present(list_.order_[index_])) ++index_;
    }

    Owner& list_;
    std::size_t count_;
    std::size_t index_ = 0;
    detail::LoopCount::Hold hold_;
  };

  /// Otherwise it would be drawn moving through its last step again and again.
  template <typename Held>
  static void rest(Held& object) {
    if constexpr (std::is_convertible_v<Held&, Object&>) static_cast<Object&>(object).update(0);
  }

  void sweep() {
    std::erase_if(order_, [&](const Entry& entry) {
      if (present(entry)) return false;
      this->release(entry.slot);
      this->destroy(entry.slot);
      return true;
    });
    size_ = static_cast<int>(order_.size());
  }

  bool present(const Entry& entry) const {
    return !entry.removed && detail::visitHeld(slot(entry.slot), [](const auto& object) -> bool {
      if constexpr (requires { object.alive; }) return object.alive;
      return true;
    });
  }
  const Entry* entryFor(Handle<T> handle) const {
    const auto entry = std::ranges::lower_bound(order_, handle.generation, {}, &Entry::generation);
    return entry != order_.end() && entry->generation == handle.generation && !entry->removed ? &*entry : nullptr;
  }
  void drop(Entry& entry) {
    if (!std::exchange(entry.removed, true)) --size_;
  }

  static void migrate(SavedState& saved) { detail::migrateObjectList(saved); }
  template <typename Visit>
  void gessoItems(Visit visit) {
    for (const Entry& entry : order_) {
      if (!entry.removed) visit(&slot(entry.slot), 1);
    }
  }
  /// `order_` has been loaded, but the slots still hold the fallback's objects.
  bool gessoExpectItems(std::size_t count, bool keep) {
    std::erase_if(order_, [](const Entry& entry) { return entry.removed; });
    size_ = static_cast<int>(order_.size());
    const bool rising =
        std::ranges::adjacent_find(order_, std::ranges::greater_equal(), &Entry::generation) == order_.end();
    if (count != order_.size() || !rising) return false;
    if (count > 0 && (order_.front().generation == 0 || order_.back().generation > newest_)) return false;

    std::vector<Entry> old;
    for (std::uint32_t index = 0; index < capacity(); ++index) {
      if (generations_[index] != 0) old.push_back({generations_[index], index});
    }
    std::ranges::sort(old, {}, &Entry::generation);
    for (std::size_t place = 0; place < count; ++place) {
      Entry& entry = order_[place];
      const auto match = keep ? old.begin() + static_cast<std::ptrdiff_t>(std::min(place, old.size()))
                              : std::ranges::lower_bound(old, entry.generation, {}, &Entry::generation);
      if (match != old.end() && (keep || match->generation == entry.generation)) {
        match->removed = true;
        entry.slot = match->slot;
        generations_[entry.slot] = entry.generation;
      } else if constexpr (requires { ::new T(); }) {
        entry.slot = this->claim(entry.generation);
        this->make(entry.slot);
      } else {
        return false;
      }
    }
    for (const Entry& entry : old) {
      if (entry.removed) continue;
      this->release(entry.slot);
      this->destroy(entry.slot);
    }
    return true;
  }

  std::vector<Entry> order_;  ///< By generation. One that is removed stays until a loop ends.
  int size_ = 0;
  GESSO_FIELDS(order_, newest_)
  GESSO_DETAIL_SCRATCH(chunks_, generations_, free_, loops_, size_)
  static constexpr const char* gessoUnhashed() { return "order_, newest_"; }
};

}  // namespace gesso
