#pragma once

#include "sim/state/restorer.hpp"

#include <unordered_map>

namespace gesso::detail {

/// The items that the fallback has in a list that is about to be loaded. They may lend what a save cannot hold, such as
/// a function, but a place in a list does not tell which item is which: some may have been erased or sorted since.
class ListFallback {
 public:
  ListFallback(const SequenceType& type, void* object, std::size_t savedCount);

  /// Whether the saved items are loaded over these, rather than over new ones.
  bool keepsItems() const { return keepsItems_; }
  /// Whether `item`, now loaded, may keep what it borrowed from the one that was at `index`.
  bool mayLend(std::size_t index, StateView item) const;

  static constexpr const char* doubtful =
      "it needs a function, or something that the game made, and the fallback's list has changed too much to tell "
      "which; keep an enum that says which";

 private:
  std::vector<std::uint64_t> hashes_;
  std::unordered_map<std::uint64_t, std::size_t> itemsOfHash_;
  bool sameCount_;
  bool keepsItems_;
  bool lendAlike_ = true;  ///< Whether every item has the same to lend.
};

}  // namespace gesso::detail
