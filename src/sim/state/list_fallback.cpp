#include "sim/state/list_fallback.hpp"

#include <gesso/sim/state/state.hpp>

#include "sim/state/part_walker.hpp"
#include "sim/state/schema.hpp"

namespace gesso::detail {
namespace {

/// Gives the same bytes for values that hold the same functions and resources, and none if they hold neither.
class Loans final : public PartWalker {
 public:
  std::string bytes;

 private:
  bool enter(StateView value) override {
    const StateType& type = *value.type;
    if (type.kind == TypeKind::Resource) {
      note(described<ResourceType>(type).identity(value.object));
    } else if (type.kind == TypeKind::Holder && actsAsCode(described<HolderType>(type))) {
      note(described<HolderType>(type).get(value.object));
    } else if (type.kind == TypeKind::Constant || (type.kind == TypeKind::Code && isCodeSet(type, value.object))) {
      // No two closures are known to be the same.
      const bool isPointer = type.kind == TypeKind::Code && !described<CodeType>(type).mayCapture;
      if (type.kind == TypeKind::Constant) bytes += 'c';
      if (isPointer) bytes.append(static_cast<const char*>(value.object), type.size);
      if (type.kind == TypeKind::Code && !isPointer) note(value.object);
    }
    return true;
  }
  void note(const void* address) {
    if (address) bytes.append(static_cast<const char*>(static_cast<const void*>(&address)), sizeof address);
  }
};

}  // namespace

ListFallback::ListFallback(const SequenceType& type, void* object, std::size_t savedCount)
    // The fields of a container of handles are loaded by now, and it matches its items by handle.
    : sameCount_(!type.room && type.count(object) == savedCount), keepsItems_(sameCount_) {
  const StateType& item = type.item();
  if (type.room || !type.resize || item.kind == TypeKind::Number || item.kind == TypeKind::Text) return;
  std::optional<std::string> first;
  bool lends = false;
  bool isFlat = false;
  forEachItem(type, object, Coverage::Saved, [&](void* each) {
    isFlat = isFlat || flatLayoutOf({each, &item}, Coverage::Saved);
    if (isFlat) return;
    Loans loans;
    loans.walk({each, &item});
    lends = lends || !loans.bytes.empty();
    if (!first) first = loans.bytes;
    lendAlike_ = lendAlike_ && loans.bytes == *first;
  });
  keepsItems_ = sameCount_ || lends;
  if (lendAlike_) return;
  forEachItem(type, object, Coverage::Saved,
              [&](void* each) { ++itemsOfHash_[hashes_.emplace_back(hash({each, &item}))]; });
}

bool ListFallback::mayLend(std::size_t index, StateView item) const {
  if (lendAlike_ || index >= hashes_.size()) return true;
  const auto equal = itemsOfHash_.find(hash(item));
  if (equal == itemsOfHash_.end()) return sameCount_;
  return equal->first == hashes_[index] && (sameCount_ || equal->second == 1);
}

}  // namespace gesso::detail
