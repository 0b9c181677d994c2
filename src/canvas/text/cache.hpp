#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "sim/core/mutex.hpp"

namespace gesso::text {

/// The bytes of a plain value, as part of a key.
template <typename T>
std::string_view bytesOf(const T& value) {
  static_assert(std::has_unique_object_representations_v<T>, "padding would make equal values differ");
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Remembers shared values by a key of two parts, on any thread, in at most twice `budget` bytes. When the recent
/// entries pass the budget they become the old ones, and those of the old that were not used again are dropped.
template <typename Value>
class Cache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit Cache(std::size_t budget) : budget_(budget) {}

  /// Null unless it is there.
  Pointer find(std::string_view keyHead, std::string_view keyTail) {
    const std::lock_guard lock(mutex_);
    const Entry* entry = lookUp(keyHead, keyTail);
    return entry ? entry->value : nullptr;
  }

  /// On a miss, `make(bytes)` gives the value and adds its size to `bytes`. It runs unlocked. Null is remembered too.
  template <typename Make>
  Pointer get(std::string_view keyHead, std::string_view keyTail, const Make& make) {
    std::string key;
    {
      const std::lock_guard lock(mutex_);
      if (const Entry* entry = lookUp(keyHead, keyTail)) return entry->value;
      key = key_;
    }
    Entry entry{.bytes = entryOverhead + key.size()};
    entry.value = make(entry.bytes);
    if (entry.bytes > budget_) return entry.value;
    const std::lock_guard lock(mutex_);
    return keep(std::move(key), std::move(entry)).value;
  }

 private:
  static constexpr std::size_t entryOverhead = 128 + sizeof(Value);

  struct Entry {
    Pointer value{};
    std::size_t bytes = 0;
  };

  const Entry* lookUp(std::string_view keyHead, std::string_view keyTail) {
    key_.assign(keyHead).append(keyTail);
    if (const auto found = recent_.find(key_); found != recent_.end()) return &found->second;
    const auto old = old_.extract(key_);
    return old ? &keep(std::move(old.key()), std::move(old.mapped())) : nullptr;
  }

  const Entry& keep(std::string key, Entry&& entry) {
    if (used_ + entry.bytes > budget_) {
      old_.swap(recent_);
      recent_.clear();
      used_ = 0;
    }
    used_ += entry.bytes;
    return recent_.try_emplace(std::move(key), std::move(entry)).first->second;
  }

  detail::Mutex mutex_;
  std::string key_;  // Reused, so that a hit allocates nothing.
  std::unordered_map<std::string, Entry> recent_;
  std::unordered_map<std::string, Entry> old_;
  std::size_t budget_;
  std::size_t used_ = 0;
};

}  // namespace gesso::text
