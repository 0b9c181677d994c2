#pragma once

// What follows from the description of a type: its fields by name, and where its numbers lie.

#include <gesso/sim/state/type.hpp>

#include <optional>
#include <string>
#include <vector>

namespace gesso::detail {

/// Values may lie this deep within each other, which keeps every walk within a browser's stack.
inline constexpr int maxStateDepth = 2000;
inline constexpr const char* tooDeep = "values lie over 2,000 deep within each other; keep a long chain in a vector";

template <typename Description>
const Description& described(const StateType& type) {
  return static_cast<const Description&>(type);
}

/// Works something out once for a type, on any thread. It is kept until the program ends.
template <typename Details, typename Make>
const Details& keptIn(std::atomic<const void*>& slot, Make make) {
  const void* kept = slot.load(std::memory_order_acquire);
  if (kept) return *static_cast<const Details*>(kept);
  auto made = std::make_unique<Details>(make());
  if (slot.compare_exchange_strong(kept, made.get(), std::memory_order_acq_rel)) return *made.release();
  return *static_cast<const Details*>(kept);
}

struct Field {
  std::string name;
  const StateType* type = nullptr;
  bool hashed = true;
  bool isBase = false;
  /// A later field to which format 1 gave the same name as to this one; 0 if there is none.
  std::size_t namesake = 0;
};

const std::vector<Field>& fieldsOf(const RecordType& type);

/// Where the fields of one object are.
class FieldPlaces {
 public:
  FieldPlaces(const RecordType& type, void* object);
  FieldPlaces(const FieldPlaces&) = delete;
  FieldPlaces& operator=(const FieldPlaces&) = delete;

  void* operator[](std::size_t field) const { return all_[field].address; }

 private:
  MemberPlace few_[6];
  std::vector<MemberPlace> many_;
  MemberPlace* all_ = few_;
};

/// Numbers of one type that lie side by side.
struct NumberRun {
  Scalar scalar;
  std::size_t offset;
  std::size_t count;
  /// In place of numbers, a resource or an `optional`. While that is empty, it is encoded as `count` zero bytes.
  const StateType* extra = nullptr;
};

/// All of a value that is only numbers at fixed places, which many objects can be walked by at once.
struct FlatLayout {
  std::vector<NumberRun> runs;
  std::size_t encodedBytes = 0;
};

enum class Coverage { Hashed, Saved };

struct RecordLayout {
  std::optional<FlatLayout> flat[2];  ///< By `Coverage`.
  /// Whether its fields are all that it holds.
  bool complete = true;
};

/// It takes an object to find where members are. The first time, any that a list forgets are named to the author.
const RecordLayout& layoutOf(const RecordType& type, void* object);

/// Null unless the value is flat.
const FlatLayout* flatLayoutOf(StateView value, Coverage coverage);

/// For an item of a list that is flat but for some extras, such as a body. Null for any other.
const FlatLayout* nearlyFlatLayoutOf(StateView item, Coverage coverage);
/// Whether no extra of those items holds anything.
bool extrasAreEmpty(const FlatLayout& layout, const char* first, std::size_t stride, std::size_t count);

/// The first type within `type` that is not state, or null.
const StateType* findOpaque(const StateType& type);

/// Whether it is a `shared_ptr` to a constant that cannot be loaded. Like a function, only a fallback supplies it.
bool actsAsCode(const HolderType& type);

/// Calls `visit(part)` for each type that `type` is made of.
void forEachPartType(const StateType& type, Callback<const StateType&> visit);

/// Calls `visit(item)` for each of a sequence's items, or for those that the hash covers.
void forEachItem(const SequenceType& type, void* object, Coverage coverage, Callback<void*> visit);
std::size_t countItems(const SequenceType& type, void* object, Coverage coverage);

}  // namespace gesso::detail
